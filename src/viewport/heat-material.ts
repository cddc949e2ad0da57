// The heat map is worked out from the skin's own weights as it is drawn, in place of the material that it has.
import { Color, type Material, MeshMatcapMaterial, type MeshStandardMaterial } from 'three'
import { remembered } from '../math/remembered.ts'
import { HEAT_RAMP } from '../panels/weights-panel.ts'

const LAST_STOP = HEAT_RAMP.length - 1
/** Even the least weight is set this far up the ramp, so that a stray one shows. */
const LEAST_HEAT = 0.06

const VERTEX = /* glsl */ `
  uniform float heatSlot;
  uniform float slotCount;
  varying float heat;
  void main() {
    heat = dot(skinWeight, vec4(equal(floor(mod(skinIndex + 0.5, slotCount)), vec4(heatSlot))));`

const FRAGMENT_HEAD = /* glsl */ `
  uniform vec3 heatRamp[${HEAT_RAMP.length}];
  uniform bool isFlat;
  varying float heat;
  void main() {`

const FRAGMENT_END = /* glsl */ `
  float along = mix(${LEAST_HEAT} * smoothstep(0.0, 0.005, heat), 1.0, clamp(heat, 0.0, 1.0)) * ${LAST_STOP}.0;
  int stop = min(int(along), ${LAST_STOP - 1});
  float light = 0.3 + 0.75 * max(dot(normal, normalize(viewDir + vec3(0.3, 0.5, 0.0))), 0.0);
  float picture = 0.55 + 0.6 * sqrt(dot(diffuseColor.rgb, vec3(0.3, 0.6, 0.1)));
  outgoingLight = mix(heatRamp[stop], heatRamp[stop + 1], along - float(stop)) * (isFlat ? picture : light);
  #include <opaque_fragment>`

export class HeatMaterial extends MeshMatcapMaterial {
  readonly heatSlot = { value: -1 }
  /** Merged skins have their slots one after another. */
  readonly slotCount = { value: 1 }
  /** A flat image has no form to find one's way by, so its picture shades it. */
  readonly isFlat = { value: false }

  override onBeforeCompile(shader: Parameters<Material['onBeforeCompile']>[0]): void {
    const { heatSlot, slotCount, isFlat } = this
    const heatRamp = { value: HEAT_RAMP.map((colour) => new Color(colour)) }
    Object.assign(shader.uniforms, { heatSlot, slotCount, isFlat, heatRamp })
    shader.vertexShader = shader.vertexShader.replace('void main() {', VERTEX)
    shader.fragmentShader = shader.fragmentShader
      .replace('void main() {', FRAGMENT_HEAD)
      .replace('#include <opaque_fragment>', FRAGMENT_END)
  }
}

const known = new WeakMap<Material, HeatMaterial>()

/** It has the same outline, and lasts as long as the material that it stands in for, so no stroke compiles a shader. */
export function heatMaterialFor(
  source: Material & Partial<Pick<MeshStandardMaterial, 'map' | 'flatShading'>>,
): HeatMaterial {
  return remembered(known, source, () => {
    const { map = null, flatShading = false, side, alphaTest, transparent, depthWrite, forceSinglePass } = source
    const outline = { side, alphaTest, transparent, depthWrite, forceSinglePass }
    const heat = new HeatMaterial({ map, flatShading, ...outline, toneMapped: false })
    source.addEventListener('dispose', () => heat.dispose())
    return heat
  })
}
