// Left handles are round and right ones are square, so that sides do not differ by colour alone.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  OctahedronGeometry,
  ShaderMaterial,
  SphereGeometry,
  TorusGeometry,
} from 'three'
import type { Control, ControlRole } from '../rig/controls.ts'

const sphere = new SphereGeometry(1, 20, 14)
const cube = new BoxGeometry(1.55, 1.55, 1.55)
const diamond = new OctahedronGeometry(1.35)
/** Pointing along +X, as a ring's spoke does. */
const arrowhead = new ConeGeometry(1, 2.2, 3).rotateY(Math.PI).rotateZ(-Math.PI / 2)

const KNOBS: Partial<Record<ControlRole, { left: BufferGeometry; right: BufferGeometry; size: number }>> = {
  root: { left: arrowhead, right: arrowhead, size: 1 },
  hips: { left: diamond, right: diamond, size: 1 },
  target: { left: sphere, right: cube, size: 1 },
  goal: { left: new ConeGeometry(1, 2, 20), right: new ConeGeometry(1.2, 2, 4), size: 0.85 },
  angle: { left: sphere, right: cube, size: 0.55 },
}

/** Of about unit radius, and how big it is drawn beside a target's. */
export function knobOf({ role, chain }: Control): { geometry: BufferGeometry; size: number } {
  const knob = KNOBS[role] ?? { left: diamond, right: diamond, size: 0.7 }
  return { geometry: knob[chain?.side === 'right' ? 'right' : 'left'], size: knob.size }
}

const HAIR = 1e-4
const ARC_RADIANS = 0.9
/** Unit circles about Z with no thickness: `ringMaterial` gives them one that does not grow with the radius. */
export const WHOLE_RING = new TorusGeometry(1, HAIR, 6, 72)
export const RING_ARC = new TorusGeometry(1, HAIR, 6, 12, ARC_RADIANS).rotateZ(-ARC_RADIANS / 2)
/** From the origin to one along Y. */
export const ROD = new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0)

export function ringMaterial(colour: string): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { colour: { value: new Color(colour) }, opacity: { value: 1 }, thickness: { value: 0.01 } },
    vertexShader: `uniform float thickness;
      void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + normal * thickness, 1.0); }`,
    fragmentShader: `uniform vec3 colour;
      uniform float opacity;
      void main() {
        gl_FragColor = vec4(colour, opacity);
        #include <colorspace_fragment>
      }`,
    transparent: true,
    depthWrite: false,
  })
}
