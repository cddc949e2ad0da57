import { clamp } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import { type FbxObject, inputsOf, type Properties } from './objects.ts'
import type { Textures } from './textures.ts'

/** The properties that take each kind of texture: FBX's own, then those of Maya's and 3ds Max's physical materials. */
const TEXTURE_SLOTS = {
  colour: /^DiffuseColor$|\|(baseColor|TEX_color_map|base_color_map)$/,
  normal: /^NormalMap$|\|(normalCamera|TEX_normal_map|norm_map)$/,
  glow: /^EmissiveColor$|\|(emissionColor|TEX_emissive_map|emit_color_map)$/,
  opacity: /^Transparen(tColor|cyFactor)$|\|(opacity|opacity_map|cutout_map)$/,
}
const WHITE: Vec3 = [1, 1, 1]
const GREY: Vec3 = [0.8, 0.8, 0.8]
const NEARLY_BLACK = 0.2

const share = (value: number): number => clamp(value || 0, 0, 1)

/** Adds each material to the GLB when it is first used. */
export class Materials {
  private readonly builder: GltfBuilder
  private readonly textures: Textures
  private readonly textured = new Map<FbxObject | undefined, number>()
  private readonly plain = new Map<FbxObject | undefined, number>()

  constructor(builder: GltfBuilder, textures: Textures) {
    this.builder = builder
    this.textures = textures
  }

  /** A mesh with no UVs may not have textures. One with no material gets a matt one, as glTF's default is metal. */
  async indexOf(material: FbxObject | undefined, hasUvs: boolean): Promise<number> {
    const made = hasUvs ? this.textured : this.plain
    const known = made.get(material)
    if (known !== undefined) return known
    const matt = { pbrMetallicRoughness: { baseColorFactor: [...GREY, 1], metallicFactor: 0 } }
    const index = this.builder.add('materials', material ? await this.jsonOf(material, hasUvs) : matt)
    made.set(material, index)
    return index
  }

  private async jsonOf(material: FbxObject, hasUvs: boolean): Promise<object> {
    const { name, properties } = material
    const use = async (slot: RegExp): Promise<object | undefined> => {
      const texture = hasUvs ? textureIn(material, slot) : undefined
      return texture && this.textures.referenceTo(texture)
    }
    const baseColorTexture = await use(TEXTURE_SLOTS.colour)
    const emissiveTexture = await use(TEXTURE_SLOTS.glow)
    // The colour under a texture is never seen, and is often left black.
    const given = properties.vector('Maya|baseColor') ?? properties.vector('DiffuseColor') ?? GREY
    const colour = textureIn(material, TEXTURE_SLOTS.colour) && Math.max(...given) < NEARLY_BLACK ? GREY : given
    const glow = emissiveTexture ? WHITE : (properties.vector('EmissiveColor') ?? [0, 0, 0])
    const opacity = opacityOf(properties)
    const isCutOut = baseColorTexture !== undefined && textureIn(material, TEXTURE_SLOTS.opacity) !== undefined
    return {
      name,
      pbrMetallicRoughness: {
        baseColorFactor: [...(baseColorTexture ? WHITE : colour).map(share), isCutOut ? 1 : opacity],
        baseColorTexture,
        metallicFactor: 0,
        roughnessFactor: share(1 - Math.sqrt(properties.number('ShininessExponent') ?? 0) / 10),
      },
      normalTexture: await use(TEXTURE_SLOTS.normal),
      emissiveFactor: glow.map((value) => share(value * (properties.number('EmissiveFactor') ?? 1))),
      emissiveTexture,
      // Exporters join a body's image to its opacity whether or not it has holes, and a blended body sorts badly.
      alphaMode: isCutOut ? 'MASK' : opacity < 1 ? 'BLEND' : 'OPAQUE',
      // FBX does not say, and hair and cloth are often single sheets.
      doubleSided: true,
    }
  }
}

function textureIn({ inputs }: FbxObject, slot: RegExp): FbxObject | undefined {
  const sources = inputs.filter(({ property }) => slot.test(property)).map(({ source }) => source)
  return sources.flatMap((source) => (source.type === 'Texture' ? source : inputsOf(source, 'Texture')))[0]
}

/** Tools disagree over which of three properties holds it. One that is wholly clear is taken for their mistake. */
function opacityOf(properties: Properties): number {
  const clearness = (properties.number('TransparencyFactor') ?? 0) * (properties.vector('TransparentColor')?.[0] ?? 1)
  return share(properties.number('Opacity') ?? 1 - clearness) || 1
}
