// The person's own poses and motion layers, which belong to no project.
import type { MotionLayer } from '../document/motion-layer.ts'
import type { SavedPose } from '../document/saved-pose.ts'
import { database } from './database.ts'

interface Libraries {
  poses: SavedPose
  motionLayers: MotionLayer
}

/** What a newer Bunraku has stored is left out, and so left alone. What has no version is of the first. */
export async function readLibrary<Name extends keyof Libraries>(name: Name): Promise<Map<string, Libraries[Name]>> {
  const { store } = (await database()).transaction<keyof Libraries>(name)
  const [ids, things] = await Promise.all([store.getAllKeys(), store.getAll()])
  const entries = ids.map(
    (id, i) => [id, { ...things[i], version: things[i].version ?? 1 } as Libraries[Name]] as const,
  )
  return new Map(entries.filter(([, { version }]) => version === 1))
}

/** Only what differs is written, so that the changes of another tab are left alone. */
export async function writeLibrary<Name extends keyof Libraries>(
  name: Name,
  before: ReadonlyMap<string, Libraries[Name]>,
  after: ReadonlyMap<string, Libraries[Name]>,
): Promise<void> {
  const { store, done } = (await database()).transaction<keyof Libraries, 'readwrite'>(name, 'readwrite', {
    durability: 'strict',
  })
  await Promise.all([
    ...[...after].filter(([id, thing]) => before.get(id) !== thing).map(([id, thing]) => store.put(thing, id)),
    ...[...before.keys()].filter((id) => !after.has(id)).map((id) => store.delete(id)),
    done,
  ])
}
