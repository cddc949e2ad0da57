// glTF's materials as FBX's Phong ones, which every importer knows.
import { remembered } from '../../math/remembered.ts'
import { type Material, materialSchema, moveOf, type TextureUse, uvSetOf } from '../gltf/material-schema.ts'
import type { Gltf } from '../gltf/schema.ts'
import { uniqueNames } from '../unique-names.ts'
import { field, int } from './binary.ts'
import { type FbxFile, nameWithClass, type ObjectId } from './fbx-file.ts'
import type { Images } from './images.ts'
import { properties, property } from './properties.ts'

export const uvSetName = (set: number): string => `map${set + 1}`

export class Materials {
  readonly warnings = new Set<string>()
  private readonly file: FbxFile
  private readonly images: Images
  /** The last is for primitives that have none. */
  private readonly materials: Material[]
  private readonly added = new Map<number, Promise<ObjectId>>()

  constructor(file: FbxFile, { materials = [] }: Gltf, images: Images) {
    this.file = file
    this.images = images
    const parsed = [...materials, {}].map((material) => materialSchema.parse(material))
    const names = uniqueNames(parsed.map(({ name }) => name))
    this.materials = parsed.map((material, i) => ({ ...material, name: names[i] }))
  }

  idOf(index = this.materials.length - 1): Promise<ObjectId> {
    return remembered(this.added, index, () => this.add(this.materials[index]))
  }

  /** FBX counts V from the bottom. Engines ignore a texture's own transform, so it is put into the UVs. */
  placeUvs(uvs: Float64Array, set: number, index = this.materials.length - 1): Float64Array {
    const material = this.materials[index]
    const uses = usesOf(material).flatMap(([, use]) => (uvSetOf(use) === set ? use : []))
    if (new Set(uses.map((use) => JSON.stringify(moveOf(use)))).size > 1)
      this.warnings.add(`The textures of ${material.name} are tiled or moved in different ways. All follow the first.`)
    const { offset, scale, rotation } = moveOf(uses[0])
    const [cosine, sine] = [Math.cos(rotation), Math.sin(rotation)]
    for (let at = 0; at < uvs.length; at += 2) {
      const [u, v] = [uvs[at] * scale[0], uvs[at + 1] * scale[1]]
      uvs[at] = offset[0] + cosine * u + sine * v
      uvs[at + 1] = 1 - (offset[1] - sine * u + cosine * v)
    }
    return uvs
  }

  private async add(material: Material): Promise<ObjectId> {
    const { file } = this
    const { baseColorFactor = [1, 1, 1, 1], roughnessFactor = 1 } = material.pbrMetallicRoughness ?? {}
    const opacity = material.alphaMode === 'BLEND' ? baseColorFactor[3] : 1
    const shininess = (10 * (1 - roughnessFactor)) ** 2
    const id = file.add('Material', material.name, '', [
      field('Version', int(102)),
      field('ShadingModel', 'phong'),
      field('MultiLayer', int(0)),
      properties(
        property.colour('DiffuseColor', baseColorFactor.slice(0, 3)),
        property.number('DiffuseFactor', 1),
        property.colour('AmbientColor', [0, 0, 0]),
        property.colour('EmissiveColor', material.emissiveFactor),
        property.number('EmissiveFactor', 1),
        property.number('SpecularFactor', 0.25),
        property.number('ShininessExponent', shininess),
        property.double('Shininess', shininess),
        property.number('ReflectionFactor', 0),
        // Importers disagree over which of these three holds it.
        property.colour('TransparentColor', Array(3).fill(opacity < 1 ? 1 : 0)),
        property.number('TransparencyFactor', 1 - opacity),
        property.double('Opacity', opacity),
      ),
    ])
    for (const [slot, use] of usesOf(material)) {
      const texture = await this.addTexture(`${material.name}_${slot}`, use)
      if (texture) file.connect(texture, id, slot)
    }
    return id
  }

  private async addTexture(name: string, use: TextureUse): Promise<ObjectId | undefined> {
    const image = await this.images.ofTexture(use.index)
    if (!image) return undefined
    const [isClampedU, isClampedV] = this.images.clampsOf(use.index)
    const texture = this.file.add('Texture', name, '', [
      field('Type', 'TextureVideoClip'),
      field('Version', int(202)),
      field('TextureName', nameWithClass(name, 'Texture')),
      properties(
        property.text('UVSet', uvSetName(uvSetOf(use))),
        property.flag('UseMaterial', true),
        property.choice('WrapModeU', +isClampedU),
        property.choice('WrapModeV', +isClampedV),
      ),
      field('Media', nameWithClass(image.fileName, 'Video')),
      field('FileName', image.fileName),
      field('RelativeFilename', image.fileName),
    ])
    this.file.connect(image.video, texture)
    return texture
  }
}

/** Each of a material's textures, by the property that takes it. */
function usesOf({ pbrMetallicRoughness, normalTexture, emissiveTexture, alphaMode }: Material): [string, TextureUse][] {
  const colour = pbrMetallicRoughness?.baseColorTexture
  const uses = {
    DiffuseColor: colour,
    TransparentColor: alphaMode === 'OPAQUE' ? undefined : colour,
    NormalMap: normalTexture,
    EmissiveColor: emissiveTexture,
  }
  return Object.entries(uses).filter((entry): entry is [string, TextureUse] => entry[1] !== undefined)
}
