import { encode } from 'fast-png'
import { remembered } from '../../math/remembered.ts'
import type { Gltf } from '../gltf/schema.ts'
import { readPicture } from '../image/read-picture.ts'
import { signatureOf } from '../signatures.ts'
import { field, int } from './binary.ts'
import type { FbxFile, ObjectId } from './fbx-file.ts'
import { properties, property } from './properties.ts'

const CLAMP_TO_EDGE = 33071

interface Textures {
  textures?: { source?: number; sampler?: number; extensions?: { EXT_texture_webp?: { source?: number } } }[]
  samplers?: { wrapS?: number; wrapT?: number }[]
}

interface Embedded {
  video: ObjectId
  fileName: string
}

/** Embeds each image once, as a PNG or a JPEG, since Maya, Unity and Unreal read no WebP. */
export class Images {
  readonly warnings = new Set<string>()
  private readonly file: FbxFile
  private readonly json: Gltf & Textures
  private readonly views: readonly Uint8Array[]
  private readonly embedded = new Map<number | undefined, Promise<Embedded | undefined>>()

  constructor(file: FbxFile, json: Gltf, views: readonly Uint8Array[]) {
    this.file = file
    this.json = json
    this.views = views
  }

  ofTexture(texture: number): Promise<Embedded | undefined> {
    const { source, extensions } = this.json.textures?.[texture] ?? {}
    const index = source ?? extensions?.EXT_texture_webp?.source ?? -1
    return remembered(this.embedded, index, () => this.embed(index))
  }

  /** Along U and along V. */
  clampsOf(texture: number): boolean[] {
    const { wrapS, wrapT } = this.json.samplers?.[this.json.textures?.[texture]?.sampler ?? -1] ?? {}
    return [wrapS, wrapT].map((wrap) => wrap === CLAMP_TO_EDGE)
  }

  private async embed(index: number): Promise<Embedded | undefined> {
    const { bufferView = -1, name }: { bufferView?: number; name?: unknown } = this.json.images?.[index] ?? {}
    const given: Uint8Array | undefined = this.views[bufferView]
    const type = given && signatureOf(given)?.imageType
    const bytes =
      given && (type === 'image/webp' ? await pngOf(given) : /png|jpeg/.test(type ?? '') ? given : undefined)
    if (!bytes) {
      this.warnings.add('A texture was left out, as it is not a PNG, JPEG or WebP image within the model.')
      return undefined
    }
    // Importers unpack images to disk under these names.
    const stem = `${name ?? ''}`
      .replace(/\.(png|jpe?g|webp)$/i, '')
      .replace(/[^\p{L}\p{N}-]+/gu, '_')
      .slice(0, 48)
    const fileName = `${stem || 'image'}_${index + 1}.${type === 'image/jpeg' ? 'jpg' : 'png'}`
    const video = this.file.add('Video', fileName, 'Clip', [
      field('Type', 'Clip'),
      properties(property.text('Path', fileName, 'XRefUrl')),
      field('UseMipMap', int(0)),
      field('Filename', fileName),
      field('RelativeFilename', fileName),
      field('Content', bytes),
    ])
    return { video, fileName }
  }
}

/** A damaged image gives nothing, as it shows nothing on the stage. */
async function pngOf(webp: Uint8Array): Promise<Uint8Array | undefined> {
  const picture = await readPicture(webp).catch(() => undefined)
  return picture?.rgba && encode({ width: picture.width, height: picture.height, data: picture.rgba })
}
