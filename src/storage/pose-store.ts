import type { SavedPose } from '../document/saved-pose.ts'
import { database } from './database.ts'

export async function readStoredPoses(): Promise<Map<string, SavedPose>> {
  const { store } = (await database()).transaction('poses')
  const [ids, poses] = await Promise.all([store.getAllKeys(), store.getAll()])
  return new Map(ids.map((id, i) => [id, poses[i]]))
}

/** With no pose, the stored one is deleted. */
export async function writeStoredPose(id: string, pose: SavedPose | null): Promise<void> {
  const stored = await database()
  await (pose ? stored.put('poses', pose, id) : stored.delete('poses', id))
}
