// Every format that comes in. Each is converted to a GLB, by code that is loaded only when it is needed.
import { LIMITS } from '../document/limits.ts'
import { extensionOf, stemOf } from '../formats/file-name.ts'
import { packGltf } from '../formats/gltf/pack-gltf.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'

type Converter = (
  fileName: string,
  bytes: Uint8Array,
  readSideFile: SideFileReader,
) => Promise<{ glb: Uint8Array; warnings: readonly string[] }>

export interface Format {
  /** An image beside a model is one of its side files. Images alone are the parts of one actor. */
  kind: 'model' | 'image' | 'archive' | 'project'
  mostBytes?: number
  /** A file that is `often` a motion may come with a mesh. One of any other format that has a mesh is a character. */
  isMotion?: 'always' | 'often'
  /** Its rest pose has been stood on the floor of its motion. */
  isCapture?: boolean
  convert?: Converter
}

const gltf: Format = {
  kind: 'model',
  async convert(fileName, bytes, readSideFile) {
    return { glb: await packGltf(fileName, bytes, readSideFile), warnings: [] }
  },
}

const bvh: Format = {
  kind: 'model',
  isMotion: 'always',
  isCapture: true,
  mostBytes: LIMITS.bvhBytes,
  async convert(fileName, bytes) {
    const { bvhToGlb } = await import('../formats/bvh/bvh-to-glb.ts')
    const { standMotion } = await import('./stand-motion.ts')
    const { glb, warnings } = bvhToGlb(stemOf(fileName).slice(0, LIMITS.nameLength), bytes)
    return { glb: await standMotion(fileName, glb), warnings }
  },
}

const fbx: Format = {
  kind: 'model',
  isMotion: 'often',
  async convert(_, bytes, readSideFile) {
    const { fbxToGlb } = await import('../formats/fbx/fbx-to-glb.ts')
    return fbxToGlb(bytes, readSideFile)
  },
}

const image: Format = {
  kind: 'image',
  async convert(fileName, bytes) {
    const { imageToGlb } = await import('../formats/image/image-to-glb.ts')
    return { glb: await imageToGlb(stemOf(fileName), bytes), warnings: [] }
  },
}

/** By extension, in lower case. */
export const FORMATS: ReadonlyMap<string, Format> = new Map<string, Format>([
  ['glb', gltf],
  ['gltf', gltf],
  ['vrm', gltf],
  ['vrma', { ...gltf, isMotion: 'always' }],
  ['fbx', fbx],
  ['bvh', bvh],
  ['png', image],
  ['jpg', image],
  ['jpeg', image],
  ['webp', image],
  ['zip', { kind: 'archive' }],
  ['bunraku', { kind: 'project', mostBytes: LIMITS.projectBytes }],
])

export const EXTENSIONS_READ = `.${[...FORMATS.keys()].join(', .')}`

/** They are kept as they are, and only a browser decodes them. */
export const SOUND_EXTENSIONS = 'wav mp3 ogg oga opus flac m4a aac aif aiff caf weba webm wma'.split(' ')

export const formatOf = (path: string): Format | undefined => FORMATS.get(extensionOf(path))
