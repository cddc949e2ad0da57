import type { AssetId } from '../document/document.ts'
import type { StoredVersion } from './database.ts'

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const ALWAYS_KEPT = 5
const MOST_VERSIONS = 40
/** Of the assets that the project itself no longer uses. */
const MOST_BYTES = 200e6

/** Of the versions in one stretch of time, the last is kept. The stretches grow with age. */
function stretchOf(savedAt: number, now: number): string {
  const age = now - savedAt
  const length = age < HOUR_MS ? HOUR_MS / 12 : age < DAY_MS ? HOUR_MS : age < 14 * DAY_MS ? DAY_MS : 14 * DAY_MS
  return `${length} ${Math.floor(savedAt / length)}`
}

/** The versions to keep, the latest first. That one is kept whatever its size. */
export function thinVersions(
  versions: readonly StoredVersion[],
  inUse: readonly AssetId[],
  now: number,
): StoredVersion[] {
  const [stretches, counted] = [new Set<string>(), new Set(inUse)]
  const kept: StoredVersion[] = []
  let bytes = 0
  for (const version of versions.toSorted((a, b) => b.revision - a.revision)) {
    const stretch = stretchOf(version.savedAt, now)
    if (stretches.has(stretch) && kept.length >= ALWAYS_KEPT && !version.isBeforeRestore) continue
    const own = [...version.assetBytes].filter(([asset]) => !counted.has(asset))
    const ownBytes = own.reduce((sum, [, size]) => sum + size, 0)
    if (kept.length > 0 && ownBytes > 0 && bytes + ownBytes > MOST_BYTES) continue
    bytes += ownBytes
    for (const [asset] of own) counted.add(asset)
    stretches.add(stretch)
    if (kept.push(version) === MOST_VERSIONS) break
  }
  return kept
}
