import { LIMITS } from '../document/limits.ts'

/** The only files that the link lists, reads or writes. A side file is never shown, but a model may name it. */
const ENDINGS = {
  project: ['.bunraku'],
  model: ['.glb', '.gltf', '.vrm', '.fbx', '.zip'],
  motion: ['.bvh', '.vrma'],
  layer: ['.motion.json'],
  pose: ['.pose.json'],
  sound: ['.wav', '.mp3', '.ogg', '.oga', '.opus', '.flac', '.m4a', '.aac', '.aif', '.aiff'],
  image: ['.png', '.jpg', '.jpeg', '.webp'],
  video: ['.mp4', '.webm'],
  side: ['.bin', '.ktx2', '.avif'],
} as const

export type FileKind = keyof typeof ENDINGS

const KINDS = Object.entries(ENDINGS).flatMap(([kind, endings]) =>
  endings.map((ending) => ({ kind: kind as FileKind, ending })),
)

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
