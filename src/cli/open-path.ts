import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Command } from '../commands/run.ts'
import { LIMITS } from '../document/limits.ts'
import { type GivenFile, isClutter, MOST_FILES, sideFileReader } from '../formats/archive/given-files.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { openChosen } from '../project/open.ts'
import type { OpenProject } from '../project/open-project.ts'
import { readInput, readNeighbour, statInput } from './files.ts'

export type Overrides = Omit<Extract<Command, { do: 'orient' }>, 'do'>

/** Opens a file with the side files beside it, or a folder that holds one model. */
export async function openPath(path: string, { unit, up, forward, actor }: Overrides): Promise<OpenProject> {
  const project = await openAsGuessed(path)
  if ((unit ?? up ?? forward) !== undefined) project.run([{ do: 'orient', actor, unit, up, forward }])
  return project
}

export async function fileAt(path: string): Promise<GivenFile> {
  const { size } = await statInput(path)
  return { path: basename(path), size, read: () => readInput(path, LIMITS.projectBytes) }
}

async function openAsGuessed(path: string): Promise<OpenProject> {
  if (!(await statInput(path)).isDirectory()) return openChosen(chooseFiles([await fileAt(path)]), neighboursOf(path))
  const files = await filesUnder(path)
  const chosen = chooseFiles(files)
  return openChosen(chosen, sideFileReader(chosen[0].path, files))
}

/** The folder is searched only when a file is not where the model says. */
export function neighboursOf(modelPath: string): SideFileReader {
  let searching: Promise<SideFileReader> | undefined
  return async (path) => {
    const named = await readNeighbour(modelPath, path, LIMITS.fileBytes)
    if (named) return named
    searching ??= filesUnder(dirname(modelPath)).then((files) => sideFileReader(basename(modelPath), files))
    return (await searching)(path)
  }
}

/** The nearest first, until the limit is passed. Links are not followed, as they may lead out of the folder. */
export async function filesUnder(top: string): Promise<GivenFile[]> {
  const files: GivenFile[] = []
  const folders = ['']
  for (const folder of folders) {
    for (const entry of await readdir(join(top, folder), { withFileTypes: true }).catch(() => [])) {
      if (files.length > MOST_FILES) return files
      const path = join(folder, entry.name)
      if (isClutter(path)) continue
      if (entry.isDirectory() && folders.length < MOST_FILES) folders.push(path)
      if (!entry.isFile()) continue
      const { size } = await stat(join(top, path))
      files.push({ path, size, read: () => readInput(join(top, path), LIMITS.projectBytes) })
    }
  }
  return files
}
