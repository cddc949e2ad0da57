import type { MotionLayer } from '../document/motion-layer.ts'
import { database } from './database.ts'

export type LayersById = ReadonlyMap<string, MotionLayer>

export async function readStoredLayers(): Promise<LayersById> {
  const { store } = (await database()).transaction('motionLayers')
  const [ids, layers] = await Promise.all([store.getAllKeys(), store.getAll()])
  return new Map(ids.map((id, i) => [id, layers[i]]))
}

/** Only what differs is written, so that the layers of another tab are left alone. */
export async function writeStoredLayers(before: LayersById, after: LayersById): Promise<void> {
  const { store, done } = (await database()).transaction('motionLayers', 'readwrite')
  await Promise.all([
    ...[...after].filter(([id, layer]) => before.get(id) !== layer).map(([id, layer]) => store.put(layer, id)),
    ...[...before.keys()].filter((id) => !after.has(id)).map((id) => store.delete(id)),
    done,
  ])
}
