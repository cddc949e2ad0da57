import { assetIdsOf } from '../document/assets.ts'
import { fromSaved } from '../document/saved-document.ts'
import type { StoredProject } from '../formats/project-file.ts'
import { allOf, changing, reading, type StoredVersion } from './database.ts'
import { withAssets } from './project-store.ts'
import { thinVersions } from './thin-versions.ts'

/** The latest first. */
export async function listVersions(id: string): Promise<StoredVersion[]> {
  return (await (await reading()).objectStore('versions').getAll(allOf(id))).reverse()
}

export async function readVersion(id: string, revision: number): Promise<StoredProject> {
  const transaction = await reading()
  const saved = await transaction.objectStore('versionDocuments').get([id, revision])
  if (!saved) throw new Error('That version is no longer in this browser.')
  return withAssets(transaction, { id, name: 'That version' }, saved)
}

/** Erases the versions that are not chosen, and the assets that nothing needs. It works when storage is full. */
export function tidyVersions(id: string, choose = thinVersions): Promise<void> {
  return changing(async (transaction) => {
    const [saved, base, versions, assetKeys] = await Promise.all([
      transaction.objectStore('documents').get(id),
      transaction.objectStore('takeBases').get(id),
      transaction.objectStore('versions').getAll(allOf(id)),
      transaction.objectStore('assets').getAllKeys(allOf(id)),
    ])
    const inUse = [saved, base].flatMap((each) => (each ? assetIdsOf(fromSaved(each, 'The project')) : []))
    const kept = choose(versions, inUse, Date.now())
    const needed = new Set([...inUse, ...kept.flatMap(({ assetBytes }) => [...assetBytes.keys()])])
    const dropped = versions.filter((version) => !kept.includes(version))
    await Promise.all([
      ...dropped.map(({ revision }) => transaction.objectStore('versions').delete([id, revision])),
      ...dropped.map(({ revision }) => transaction.objectStore('versionDocuments').delete([id, revision])),
      ...assetKeys
        .filter(([, asset]) => !needed.has(asset))
        .map((key) => transaction.objectStore('assets').delete(key)),
    ])
  })
}
