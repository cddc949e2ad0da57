import { clipWithCycle } from '../commands/context.ts'
import { Assets, assetsUsedBy } from '../document/assets.ts'
import type { AssetId } from '../document/document.ts'
import { checkIntegrity } from '../document/integrity.ts'
import { type GivenFile, sideFileReader } from '../formats/archive/given-files.ts'
import { baseNameOf } from '../formats/file-name.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { readProjectFile, type StoredProject } from '../formats/project-file.ts'
import { chooseFiles } from './choose-files.ts'
import { formatOf } from './formats.ts'
import { documentOfModel, type ModelFile } from './import-model.ts'
import { OpenProject } from './open-project.ts'
import { givenFiles, readModelFiles } from './read-file.ts'
import type { SideFiles } from './types.ts'
import { withOtherParts } from './with-parts.ts'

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

export function projectOfModels([first, ...others]: readonly ModelFile[]): OpenProject {
  const assets = new Assets()
  return new OpenProject(withOtherParts(documentOfModel(first, assets), others, assets), assets)
}

export function openProjectFile(fileName: string, bytes: Uint8Array, read = readModel): Promise<OpenProject> {
  return openStored(readProjectFile(fileName, bytes), fileName, read)
}

/** `read` may do its work on another thread. */
export async function openStored(
  { document, bytesOf }: StoredProject,
  title: string,
  read = readModel,
): Promise<OpenProject> {
  const assets = new Assets()
  const bytes = (id: AssetId): Uint8Array => {
    const found = bytesOf(id)
    if (!found) throw new Error('A model or a take is missing from it.')
    return found
  }
  try {
    const { models, samples, sounds } = assetsUsedBy(document)
    for (const id of models) {
      const { glb, model } = await read('its model.glb', bytes(id))
      assets.addModel(glb, model, id)
    }
    for (const id of samples) {
      if (bytes(id).length % Float32Array.BYTES_PER_ELEMENT !== 0) throw new Error('A take is cut off.')
      assets.addSamples(new Float32Array(new Uint8Array(bytes(id)).buffer), id)
    }
    for (const id of sounds) {
      const sound = bytesOf(id)
      if (!sound) throw new Error('A sound is missing from it.')
      assets.addSound(sound, id)
    }
    checkIntegrity(document, assets)
    if (clipWithCycle(document, assets)) throw new Error('It has a cycle: something follows what it moves itself.')
  } catch (cause) {
    throw new Error(`${title} is damaged. ${(cause as Error).message}`, { cause })
  }
  return new OpenProject(document, assets)
}
