import { type Assets, assetsUsedBy } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import type { readModel } from '../formats/gltf/read-model.ts'
import type { AssetBytes } from './parcels.ts'

/** Adds those of `arrived` that the document uses and `assets` lacks. The server has checked them. */
export async function addAssets(
  assets: Assets,
  document: ProjectDocument,
  arrived: AssetBytes,
  read: typeof readModel,
): Promise<void> {
  const { models, sounds } = assetsUsedBy(document)
  for (const [id, bytes] of [...arrived].filter(([id]) => !assets.reserve(id))) {
    if (models.includes(id)) assets.addModel(bytes, (await read('its model.glb', bytes)).model, id)
    else if (sounds.includes(id)) assets.addSound(bytes, id)
    else assets.addSamples(new Float32Array(bytes.buffer), id)
  }
  assets.claimFor(document)
}
