import { FileFault } from '../file-fault.ts'

export type NumberList = Float64Array | Float32Array | Int32Array | Uint8Array
/** An id may be too large for a number, and is then a bigint. */
export type FbxValue = number | bigint | string | NumberList

/** Both forms of FBX, binary and text, are a tree of these. */
export interface FbxRecord {
  name: string
  values: FbxValue[]
  children: FbxRecord[]
}

const MOST_RECORDS = 5_000_000
/** Real files nest five or six deep. */
const MOST_RECORD_DEPTH = 32
const NO_NUMBERS = new Float64Array()

export const damaged = (cause: string): FileFault => new FileFault(`it is damaged: ${cause}`)

export function checkRecordLimits(count: number, depth: number): void {
  if (count > MOST_RECORDS) throw new FileFault(`it has more records than the limit of ${MOST_RECORDS}`)
  if (depth > MOST_RECORD_DEPTH) throw damaged(`its records are nested more than ${MOST_RECORD_DEPTH} deep`)
}

export function checkVersion(version: number): void {
  if (version >= 7000) return
  const name = (version / 1000).toFixed(1)
  throw new FileFault(`it is FBX ${name}, which is too old to read. Export it again as FBX 2011 or later`)
}

export const narrowed = (integer: bigint): number | bigint =>
  Number.isSafeInteger(Number(integer)) ? Number(integer) : integer

export const childOf = (record: FbxRecord | undefined, name: string): FbxRecord | undefined =>
  record?.children.find((child) => child.name === name)

export const childrenOf = (record: FbxRecord | undefined, name: string): FbxRecord[] =>
  record?.children.filter((child) => child.name === name) ?? []

export const textOf = (value: FbxValue | undefined): string => (typeof value === 'string' ? value : '')

export const textIn = (record: FbxRecord | undefined, name: string): string => textOf(childOf(record, name)?.values[0])

export function numberIn(record: FbxRecord | undefined, name: string): number | undefined {
  const value = childOf(record, name)?.values[0]
  return typeof value === 'number' ? value : undefined
}

export function numbersIn(record: FbxRecord | undefined, name: string): NumberList {
  const value = childOf(record, name)?.values[0]
  return typeof value === 'object' ? value : NO_NUMBERS
}
