// Puts together two changes to one document, where they touch different things.
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { documentSchema } from '../document/document-schema.ts'
import { checkIntegrity } from '../document/integrity.ts'
import { clipWithCycle } from '../evaluate/cycles.ts'
import { type Fields, fieldNamesOf, hasFields, isSame } from './patch.ts'

/** The fields that tell an item of a list from its neighbours, wherever it moves. */
const IDENTITY = ['name', 'actor', 'chain', 'kind', 'control', 'channel', 'time', 'times', 'from']

/** Which clip is shown is each device's own affair. */
export const isSameWork = (a: ProjectDocument, b: ProjectDocument): boolean =>
  isSame({ ...a, currentClip: '' }, { ...b, currentClip: '' })

/** It shows the clip that `mine` does. Null where both changed one thing, or the two changes make no sound project. */
export function mergeDocuments(
  base: ProjectDocument,
  mine: ProjectDocument,
  theirs: ProjectDocument,
  assets: Assets,
): ProjectDocument | null {
  if (isSameWork(base, theirs)) return mine
  if (isSameWork(base, mine)) return showingClipOf(mine, theirs)
  if (renumbersJoints(base, mine) || renumbersJoints(base, theirs)) return null
  try {
    const merged = showingClipOf(
      mine,
      merge(base, { ...mine, currentClip: base.currentClip }, theirs) as ProjectDocument,
    )
    documentSchema.parse(merged)
    checkIntegrity(merged, assets)
    if (clipWithCycle(merged, assets)) return null
    // History may keep it as a step to go back to, without ever showing it.
    assets.claimFor(merged)
    return merged
  } catch {
    return null
  }
}

export function showingClipOf(viewed: ProjectDocument, document: ProjectDocument): ProjectDocument {
  const names = document.clips.map(({ name }) => name)
  const currentClip = [viewed.currentClip, document.currentClip].find((name) => names.includes(name)) ?? names[0]
  return currentClip === document.currentClip ? document : { ...document, currentClip }
}

/** The other change may name a joint by the number that it had before. */
function renumbersJoints(before: ProjectDocument, after: ProjectDocument): boolean {
  const numbering = ({ model, build }: ProjectDocument['actors'][number]) => [model, build?.map(({ id }) => id)]
  return after.actors.some((actor) =>
    before.actors.some((old) => old.name === actor.name && !isSame(numbering(old), numbering(actor))),
  )
}

function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSame(base, theirs) || isSame(mine, theirs)) return mine
  if (isSame(base, mine)) return theirs
  if (Array.isArray(mine) && Array.isArray(theirs)) return mergeLists(Array.isArray(base) ? base : [], mine, theirs)
  if (hasFields(mine) && hasFields(theirs)) {
    const old = hasFields(base) ? base : {}
    const fields = fieldNamesOf(mine, theirs).map((name) => [name, merge(old[name], mine[name], theirs[name])])
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined))
  }
  return expect(hasFields(base) && (mine === undefined || theirs === undefined) && addedTo(base, mine ?? theirs))
}

/** A part, a layer or a track is only a holder. If one side removes it, it stays for what the other has put in it. */
function addedTo(base: Fields, changed: unknown): Fields | undefined {
  if (!('layers' in base || 'blend' in base || 'keys' in base)) return undefined
  const lists = Object.keys(base).filter((name) => Array.isArray(base[name]) && name !== 'mask')
  const kept = merge(base, { ...base, ...Object.fromEntries(lists.map((name) => [name, []])) }, changed) as Fields
  return lists.some((name) => (kept[name] as unknown[]).length > 0) ? kept : undefined
}

function mergeLists(...lists: unknown[][]): unknown[] {
  const [base, mine, theirs] = lists.map(byIdentity)
  const isReordered = (list: Map<string, Fields>): boolean =>
    !isSame(
      [...list.keys()].filter((key) => base.has(key)),
      [...base.keys()].filter((key) => list.has(key)),
    )
  expect(!isReordered(mine) || !isReordered(theirs))
  const [order, others] = (isReordered(mine) ? [mine, theirs] : [theirs, mine]).map((list) => [...list.keys()])
  const placed = new Set(order)
  let next = order.length
  for (const key of others.toReversed()) {
    if (placed.has(key)) next = order.indexOf(key)
    else order.splice(next, 0, key)
  }
  const items = order.flatMap((key) => merge(base.get(key), mine.get(key), theirs.get(key)) ?? []) as Fields[]
  const timeOf = ({ time, from }: Fields): number => Number(time ?? from ?? 0)
  // Each side may have removed some of a track's keys, and both together all of them.
  return items.filter(({ keys }) => !isSame(keys, [])).sort((a, b) => timeOf(a) - timeOf(b))
}

function byIdentity(list: unknown[]): Map<string, Fields> {
  const keyed = new Map(
    list.filter(hasFields).map((item) => [JSON.stringify(IDENTITY.map((name) => item[name])), item]),
  )
  // Such a list, as of a position's numbers or of edits in order, is one value.
  expect(keyed.size === list.length && !keyed.has(JSON.stringify(IDENTITY.map(() => null))))
  return keyed
}

function expect<Value>(value: Value | false | undefined): Value {
  if (!value) throw new Error('Both have changed the same thing.')
  return value
}
