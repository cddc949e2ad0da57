import { Assets } from '../document/assets.ts'
import { type GivenFile, sideFileReader } from '../formats/archive/given-files.ts'
import { baseNameOf } from '../formats/file-name.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { readProjectFile, type StoredProject } from '../formats/project-file.ts'
import { chooseFiles } from './choose-files.ts'
import { formatOf } from './formats.ts'
import { documentOfModel, type ModelFile } from './import-model.ts'
import { OpenProject } from './open-project.ts'
import { readAssets } from './read-assets.ts'
import { givenFiles, readModelFiles } from './read-file.ts'
import type { SideFiles } from './types.ts'
import { withActorOf } from './with-parts.ts'

export async function openFile(fileName: string, bytes: Uint8Array, sideFiles?: SideFiles): Promise<OpenProject> {
  const [main, ...others] = givenFiles(fileName, bytes, sideFiles)
  return openChosen(chooseFiles([main]), sideFileReader(baseNameOf(fileName), others))
}

/** Opens what `chooseFiles` chose, on this thread. */
export async function openChosen(chosen: readonly GivenFile[], readSideFile: SideFileReader): Promise<OpenProject> {
  const [{ path, read }] = chosen
  if (formatOf(path)?.kind === 'project') return openProjectFile(baseNameOf(path), await read())
  return projectOfModels(await readModelFiles(chosen, readSideFile))
}

export function projectOfModels(files: readonly ModelFile[]): OpenProject {
  const assets = new Assets()
  return new OpenProject(
    withActorOf(files, (first) => documentOfModel(first, assets), assets),
    assets,
  )
}

export function openProjectFile(fileName: string, bytes: Uint8Array, read = readModel): Promise<OpenProject> {
  return openStored(readProjectFile(fileName, bytes), fileName, read)
}

/** `read` may do its work on another thread. */
export async function openStored(stored: StoredProject, title: string, read = readModel): Promise<OpenProject> {
  return new OpenProject(stored.document, await readAssets(stored, title, read))
}
