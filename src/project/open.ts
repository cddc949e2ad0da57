import { clipWithCycle } from '../commands/context.ts'
import { Assets, assetsUsedBy } from '../document/assets.ts'
import type { AssetId } from '../document/document.ts'
import { checkIntegrity } from '../document/integrity.ts'
import { extensionOf } from '../formats/file-name.ts'
import { readProjectFile, type StoredProject } from '../formats/project-file.ts'
import { documentOfModel } from './import-model.ts'
import { OpenProject } from './open-project.ts'
import { checkFile, readModelFile } from './read-file.ts'

export async function openFile(fileName: string, bytes: Uint8Array): Promise<OpenProject> {
  checkFile(fileName, bytes)
  if (extensionOf(fileName) === 'bunraku') return openStored(readProjectFile(fileName, bytes), fileName)
  const assets = new Assets()
  return new OpenProject(documentOfModel(await readModelFile(fileName, bytes), assets), assets)
}

export async function openStored({ document, bytesOf }: StoredProject, title: string): Promise<OpenProject> {
  const assets = new Assets()
  const bytes = (id: AssetId): Uint8Array => {
    const found = bytesOf(id)
    if (!found) throw new Error('A model or a take is missing from it.')
    return found
  }
  try {
    const { models, samples } = assetsUsedBy(document)
    for (const id of models) {
      const { glb, model } = await readModelFile('its model.glb', bytes(id))
      assets.addModel(glb, model, id)
    }
    for (const id of samples) {
      if (bytes(id).length % Float32Array.BYTES_PER_ELEMENT !== 0) throw new Error('A take is cut off.')
      assets.addSamples(new Float32Array(new Uint8Array(bytes(id)).buffer), id)
    }
    checkIntegrity(document, assets)
    if (clipWithCycle(document, assets)) throw new Error('It has a cycle: something follows what it moves itself.')
  } catch (cause) {
    throw new Error(`${title} is damaged. ${(cause as Error).message}`, { cause })
  }
  return new OpenProject(document, assets)
}
