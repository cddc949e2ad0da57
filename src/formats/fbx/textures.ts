import { strToU8 } from 'fflate'
import { quoted } from '../file-fault.ts'
import type { SideFileReader } from '../gltf/resources.ts'
import { signatureOf } from '../signatures.ts'
import type { Conversion } from './conversion.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { childOf, textIn, textOf } from './records.ts'

const WEBP = 'image/webp'
const IMAGE_TYPES = new Set(['image/png', 'image/jpeg', WEBP])
const USABLE_ENDING = /\.(png|jpe?g|webp)$/i
const [REPEAT, CLAMP_TO_EDGE] = [10497, 33071]

interface Image {
  source: number
  isWebp: boolean
}

/** Adds each image to the GLB once, from within the FBX or from beside it. */
export class Textures {
  private readonly conversion: Conversion
  private readonly readSideFile: SideFileReader
  /** Of the videos that name one file, only one holds its bytes. */
  private readonly embeddedByPath = new Map<string, FbxObject>()
  private readonly images = new Map<string | FbxObject, Image | undefined>()

  constructor(conversion: Conversion, objects: readonly FbxObject[], readSideFile: SideFileReader) {
    this.conversion = conversion
    this.readSideFile = readSideFile
    for (const video of objects.filter(holdsImage))
      for (const path of pathsOf(video)) this.embeddedByPath.set(path, video)
  }

  /** What a glTF material holds to use a texture. An image that cannot be had gives nothing, and a warning. */
  async referenceTo(texture: FbxObject): Promise<object | undefined> {
    const image = await this.imageOf(texture)
    if (!image) return undefined
    const { builder } = this.conversion
    const { properties } = texture
    const [wrapS, wrapT] = ['WrapModeU', 'WrapModeV'].map((name) => (properties.number(name) ? CLAMP_TO_EDGE : REPEAT))
    const { source, isWebp } = image
    const index = builder.add('textures', {
      sampler: builder.add('samplers', { wrapS, wrapT }),
      ...(isWebp ? this.extended('EXT_texture_webp', { source }, true) : { source }),
    })
    const [u, v] = properties.vector('Translation') ?? [0, 0]
    const [width, height] = properties.vector('Scaling') ?? [1, 1]
    const isMoved = (u !== 0 || v !== 0 || width !== 1 || height !== 1) && Number.isFinite(u + v + width + height)
    const move = { offset: [u, 1 - height - v], scale: [width, height] }
    return { index, ...(isMoved && this.extended('KHR_texture_transform', move, false)) }
  }

  private extended(extension: string, body: object, isRequired: boolean): object {
    this.conversion.builder.declare(extension, isRequired)
    return { extensions: { [extension]: body } }
  }

  private async imageOf(texture: FbxObject): Promise<Image | undefined> {
    const videos = inputsOf(texture, 'Video')
    const paths = [texture, ...videos].flatMap(pathsOf)
    const embedded = videos.find(holdsImage) ?? paths.map((path) => this.embeddedByPath.get(path)).find(Boolean)
    const key = embedded ?? paths[0]
    if (key !== undefined && !this.images.has(key)) {
      const bytes = embedded
        ? contentOf(embedded)
        : ((await this.findBeside(paths.flatMap(standInsFor))) ?? (await this.findBeside(paths)))
      this.images.set(key, this.addImage(bytes, fileNameOf(paths[0] ?? texture.name)))
    }
    return this.images.get(key)
  }

  /** The paths are those of the author's machine, so the file's name is also tried in the usual folders. */
  private async findBeside(paths: readonly string[]): Promise<Uint8Array | undefined> {
    const relative = paths.filter((path) => !/^(\/|\w+:)/.test(path))
    const usual = ['', 'textures/', 'Textures/'].flatMap((folder) => paths.map((path) => folder + fileNameOf(path)))
    for (const path of new Set([...relative, ...usual])) {
      const bytes = await this.readSideFile(path)
      if (bytes) return bytes
    }
    return undefined
  }

  private addImage(bytes: Uint8Array | undefined, name: string): Image | undefined {
    const { builder, warnings } = this.conversion
    const type = bytes && signatureOf(bytes)?.imageType
    if (bytes && type && IMAGE_TYPES.has(type)) return { source: builder.addImage(bytes, name), isWebp: type === WEBP }
    const isUsable = !bytes && USABLE_ENDING.test(name)
    const cause = isUsable
      ? 'did not come with the model. Open both files together, or export the FBX with its media embedded'
      : 'is not a PNG, JPEG or WebP image'
    warnings.add(`A texture is not shown: ${quoted(name)} ${cause}.`)
    return undefined
  }
}

const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** A TGA or a PSD is of no use here, but a copy that was saved beside it is. */
const standInsFor = (path: string): string[] =>
  USABLE_ENDING.test(path) ? [] : ['.png', '.jpg', '.jpeg', '.webp'].map((ending) => path.replace(/\.\w+$/, ending))

/** Paths that name only a folder are left out. */
function pathsOf({ record }: FbxObject): string[] {
  const paths = ['RelativeFilename', 'FileName', 'Filename'].map((name) => textIn(record, name).replaceAll('\\', '/'))
  return paths.map((path) => path.replace(/^\.\//, '')).filter((path) => /\.\w+$/.test(path))
}

function holdsImage({ type, record }: FbxObject): boolean {
  const content = type === 'Video' ? childOf(record, 'Content')?.values[0] : undefined
  return (typeof content === 'string' || typeof content === 'object') && content.length > 0
}

/** A text file has base64, in pieces that may each be padded. What is not base64 gives no image. */
function contentOf({ record }: FbxObject): Uint8Array {
  const values = childOf(record, 'Content')?.values ?? []
  if (values[0] instanceof Uint8Array) return values[0]
  try {
    return strToU8(
      values
        .map(textOf)
        .join('')
        .split(/=+/)
        .map((piece) => atob(piece))
        .join(''),
      true,
    )
  } catch {
    return new Uint8Array()
  }
}
