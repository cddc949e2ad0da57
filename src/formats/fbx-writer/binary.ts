// The binary form of FBX 7.4. Each value has a type of its own, which Autodesk's reader does not convert.

import { strToU8, zlibSync } from 'fflate'
import { bytesOf } from '../../math/typed-arrays.ts'

type List = Float64Array | Float32Array | Int32Array | BigInt64Array
/** A number is a double, a bigint has 64 bits, and bytes are stored as they are. */
export type Value = number | bigint | boolean | string | Uint8Array | List | { int: number }

export interface Entry {
  name: string
  values: readonly Value[]
  /** A list is closed by a null record even when it is empty. Autodesk's reader skips an object that has none. */
  children?: readonly Entry[]
}

export const int = (value: number): Value => ({ int: value })
export const field = (name: string, ...values: Value[]): Entry => ({ name, values })
export const block = (name: string, values: Value[], children: readonly Entry[]): Entry => ({ name, values, children })

const bytesOfHex = (hex: string): Uint8Array => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16))

export const FBX_VERSION = 7400
/** Autodesk's reader derives the file's id and its footer's from the creation time, so the three change together. */
export const STAMP = {
  creationTime: '1970-01-01 10:00:00:000',
  fileId: bytesOfHex('28b32aebb624ccc2bfc8b02aa92bfcf1'),
  footerId: bytesOfHex('fabcab09d0c8d466b176fb831cf7267e'),
}
const FIRST_BYTES = strToU8('Kaydara FBX Binary  \0\x1a\0')
const LAST_BYTES = bytesOfHex('f85a8c6adef5d97eece90ce3758f290b')
const NULL_RECORD = new Uint8Array(13)
const MOST_PLAIN_LIST_BYTES = 512
/** Offsets have 32 bits, which some readers take as signed. */
const MOST_FILE_BYTES = 2 ** 31 - 1

export function binaryFbx(entries: readonly Entry[]): Uint8Array {
  const out = new Output()
  out.bytes(FIRST_BYTES)
  out.words(FBX_VERSION)
  writeList(out, entries)
  out.bytes(STAMP.footerId)
  out.bytes(new Uint8Array(16 - (out.length % 16)))
  out.words(0, FBX_VERSION)
  out.bytes(new Uint8Array(120))
  out.bytes(LAST_BYTES)
  return out.finish()
}

function writeList(out: Output, entries: readonly Entry[]): void {
  for (const { name, values, children } of entries) {
    const start = out.length
    out.words(0, values.length, 0)
    out.text(String.fromCharCode(name.length) + name)
    const valuesAt = out.length
    for (const value of values) writeValue(out, value)
    out.setWord(start + 8, out.length - valuesAt)
    if (children) writeList(out, children)
    out.setWord(start, out.length)
  }
  out.bytes(NULL_RECORD)
}

function writeValue(out: Output, value: Value): void {
  if (typeof value === 'boolean') out.text(value ? 'C\x01' : 'C\0')
  else if (typeof value === 'number') out.tagged('D', Float64Array.of(value))
  else if (typeof value === 'bigint') out.tagged('L', BigInt64Array.of(value))
  else if (typeof value === 'string') writeSized(out, 'S', strToU8(value))
  else if (value instanceof Uint8Array) writeSized(out, 'R', value)
  else if ('int' in value) out.tagged('I', Int32Array.of(value.int))
  else writeNumbers(out, value)
}

function writeSized(out: Output, type: string, bytes: Uint8Array): void {
  out.tagged(type, Uint32Array.of(bytes.length))
  out.bytes(bytes)
}

function writeNumbers(out: Output, list: List): void {
  const type = 'dfil'[[Float64Array, Float32Array, Int32Array, BigInt64Array].findIndex((kind) => list instanceof kind)]
  const isDeflated = list.byteLength > MOST_PLAIN_LIST_BYTES
  const stored = isDeflated ? zlibSync(bytesOf(list), { level: 3 }) : bytesOf(list)
  out.tagged(type, Uint32Array.of(list.length, +isDeflated, stored.length))
  out.bytes(stored)
}

class Output {
  length = 0
  private buffer = new Uint8Array(2 ** 16)

  bytes(bytes: Uint8Array): void {
    this.reserve(bytes.length).set(bytes, this.length)
    this.length += bytes.length
  }

  /** ASCII alone. */
  text(text: string): void {
    const buffer = this.reserve(text.length)
    for (let i = 0; i < text.length; i++) buffer[this.length++] = text.charCodeAt(i)
  }

  tagged(type: string, numbers: ArrayBufferView): void {
    this.text(type)
    this.bytes(bytesOf(numbers))
  }

  words(...words: number[]): void {
    this.bytes(bytesOf(Uint32Array.from(words)))
  }

  setWord(at: number, word: number): void {
    this.buffer.set(bytesOf(Uint32Array.of(word)), at)
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, this.length)
  }

  private reserve(byteCount: number): Uint8Array {
    const end = this.length + byteCount
    if (end > MOST_FILE_BYTES) throw new Error('Export: an FBX holds at most 2 GiB. Export fewer clips, or use GLB.')
    if (end > this.buffer.length) {
      const larger = new Uint8Array(Math.min(2 * end, MOST_FILE_BYTES))
      larger.set(this.buffer)
      this.buffer = larger
    }
    return this.buffer
  }
}
