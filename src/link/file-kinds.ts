import { LIMITS } from '../document/limits.ts'
import { EXPORT_FORMATS } from '../export/writers.ts'
import { FORMATS, type Format, SOUND_EXTENSIONS } from '../project/formats.ts'

/** A side file is never shown, but a model may name it. Nor is an export, which is of a format that is only written. */
export type FileKind =
  'project' | 'model' | 'motion' | 'layer' | 'pose' | 'sound' | 'image' | 'video' | 'side' | 'export'

const ofKind = (kind: FileKind, extensions: readonly string[]) =>
  extensions.map((extension) => ({ kind, ending: `.${extension}` }))

const kindOfFormat = ({ kind, isMotion }: Format): FileKind =>
  isMotion === 'always' ? 'motion' : kind === 'archive' ? 'model' : kind

/** The only files that the link lists, reads or writes. The first that fits a name is its kind. */
const KINDS = [
  ...ofKind('layer', ['motion.json']),
  ...ofKind('pose', ['pose.json']),
  ...[...FORMATS].flatMap(([extension, format]) => ofKind(kindOfFormat(format), [extension])),
  ...ofKind('video', ['mp4', 'webm']),
  ...ofKind('sound', SOUND_EXTENSIONS),
  ...ofKind('side', ['bin', 'ktx2', 'avif']),
  ...ofKind('export', EXPORT_FORMATS),
]

const typeOf = (path: string) => KINDS.find(({ ending }) => path.toLowerCase().endsWith(ending))

export const kindOf = (path: string): FileKind | undefined => typeOf(path)?.kind

/** "Wave.pose.json" is "Wave" and ".pose.json". */
export function splitEnding(path: string): [stem: string, ending: string] {
  const cut = path.length - (typeOf(path)?.ending.length ?? 0)
  return [path.slice(0, cut), path.slice(cut)]
}

/** The second of "Walk.glb", or of "Walk (5).glb", is "Walk (2).glb". */
export function numberedPath(path: string, number: number): string {
  const [stem, ending] = splitEnding(path)
  return `${stem.replace(/ \(\d+\)$/, '')} (${number})${ending}`
}

export const mostBytesOf = (path: string): number =>
  kindOf(path) === 'project' ? LIMITS.projectBytes : LIMITS.fileBytes
