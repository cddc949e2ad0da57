import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The Blender named by BLENDER, or the one on the PATH. */
export function findBlender() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'blender'))
  return process.env.BLENDER || onPath.find(existsSync)
}
