// What differs between two values of plain data. A field that is undefined counts as absent, as it does in JSON.
import { z } from 'zod'

export type Patch =
  | { is: unknown }
  /** Null removes a field. */
  | { fields: [name: string, patch: Patch | null][] }
  /** The first `head` and the last `tail` items stay. Each patch between is of the item in its place, and null keeps it. */
  | { head: number; items: (Patch | null)[]; tail: number }

export type Fields = Record<string, unknown>

export const patchSchema: z.ZodType<Patch> = z.lazy(() =>
  z.union([
    z.strictObject({ fields: z.array(z.tuple([z.string(), patchSchema.nullable()])) }),
    z.strictObject({ head: z.int().min(0), items: z.array(patchSchema.nullable()), tail: z.int().min(0) }),
    z.strictObject({ is: z.unknown() }),
  ]),
)

export const hasFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const fieldNamesOf = (...values: Fields[]): string[] => [...new Set(values.flatMap(Object.keys))]

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isSame(item, b[i]))
  return hasFields(a) && hasFields(b) && fieldNamesOf(a, b).every((name) => isSame(a[name], b[name]))
}

/** Null where they are the same. */
export function patchBetween(from: unknown, to: unknown): Patch | null {
  if (isSame(from, to)) return null
  if (hasFields(from) && hasFields(to)) {
    const names = fieldNamesOf(from, to).filter((name) => !isSame(from[name], to[name]))
    return { fields: names.map((name) => [name, to[name] === undefined ? null : patchBetween(from[name], to[name])]) }
  }
  if (!Array.isArray(from) || !Array.isArray(to) || !to.some(hasFields)) return { is: to }
  const shortest = Math.min(from.length, to.length)
  let [head, tail] = [0, 0]
  while (head < shortest && isSame(from[head], to[head])) head++
  while (head + tail < shortest && isSame(from.at(-1 - tail), to.at(-1 - tail))) tail++
  return { head, items: to.slice(head, to.length - tail).map((item, i) => patchBetween(from[head + i], item)), tail }
}

/** It shares with `value` all that the patch leaves alone. */
export function patched<Value>(value: Value, patch: Patch | null): Value {
  if (patch === null) return value
  if ('is' in patch) return patch.is as Value
  if ('fields' in patch && hasFields(value)) {
    const fields = new Map(Object.entries(value))
    for (const [name, inner] of patch.fields) {
      if (inner) fields.set(name, patched(fields.get(name), inner))
      else fields.delete(name)
    }
    return Object.fromEntries(fields) as Value
  }
  if ('items' in patch && Array.isArray(value) && patch.head + patch.tail <= value.length) {
    const between = patch.items.map((inner, i) => patched(value[patch.head + i], inner))
    return [...value.slice(0, patch.head), ...between, ...value.slice(value.length - patch.tail)] as Value
  }
  throw new Error('The change does not fit the project.')
}
