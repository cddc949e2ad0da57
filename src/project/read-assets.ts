import { Assets, assetsUsedBy } from '../document/assets.ts'
import type { AssetId } from '../document/document.ts'
import { checkIntegrity } from '../document/integrity.ts'
import { clipWithCycle } from '../evaluate/cycles.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import type { StoredProject } from '../formats/project-file.ts'

/** The assets of a stored project, once it is known to be whole. Any that `assets` has already are not read again. */
export async function readAssets(
  { document, bytesOf }: StoredProject,
  title: string,
  read = readModel,
  assets = new Assets(),
): Promise<Assets> {
  const isNew = (id: AssetId): boolean => !assets.reserve(id)
  const bytes = (id: AssetId): Uint8Array => {
    const found = bytesOf(id)
    if (!found) throw new Error('A model or a take is missing from it.')
    return found
  }
  try {
    const { models, samples, sounds } = assetsUsedBy(document)
    for (const id of models.filter(isNew)) {
      const { glb, model } = await read('its model.glb', bytes(id))
      assets.addModel(glb, model, id)
    }
    for (const id of samples.filter(isNew)) {
      if (bytes(id).length % Float32Array.BYTES_PER_ELEMENT !== 0) throw new Error('A take is cut off.')
      assets.addSamples(new Float32Array(new Uint8Array(bytes(id)).buffer), id)
    }
    for (const id of sounds.filter(isNew)) {
      const sound = bytesOf(id)
      if (!sound) throw new Error('A sound is missing from it.')
      assets.addSound(sound, id)
    }
    checkIntegrity(document, assets)
    if (clipWithCycle(document, assets)) throw new Error('It has a cycle: something follows what it moves itself.')
  } catch (cause) {
    throw new Error(`${title} is damaged. ${(cause as Error).message}`, { cause })
  }
  return assets
}
