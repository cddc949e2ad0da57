import { unzlibSync } from 'fflate'
import { LIMITS } from '../../document/limits.ts'
import { FileFault } from '../file-fault.ts'
import {
  checkRecordLimits,
  checkVersion,
  damaged,
  type FbxRecord,
  type FbxValue,
  type NumberList,
  narrowed,
} from './records.ts'

const VERSION_AT = 23
const FIRST_VERSION_WITH_LONG_OFFSETS = 7500
/** FBX keeps doubles, and much else that a GLB does not. */
const MOST_UNPACKED_BYTES = 2 * LIMITS.fileBytes
/** The most that deflate can make of one byte. */
const MOST_INFLATION = 1032

const decoder = new TextDecoder()

export const readBinaryRecords = (bytes: Uint8Array): FbxRecord[] => new BinaryReader(bytes).records(bytes.length, 0)

class BinaryReader {
  private readonly bytes: Uint8Array
  private readonly view: DataView
  private readonly hasLongOffsets: boolean
  private at = VERSION_AT
  private recordCount = 0
  private unpackedBytes = 0

  constructor(bytes: Uint8Array) {
    this.bytes = bytes
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const version = this.word()
    checkVersion(version)
    this.hasLongOffsets = version >= FIRST_VERSION_WITH_LONG_OFFSETS
  }

  records(listEnd: number, depth: number): FbxRecord[] {
    const records: FbxRecord[] = []
    while (this.at < listEnd) {
      const [end, valueCount] = [this.offset(), this.offset(), this.offset()]
      const name = decoder.decode(this.take(this.bytes[this.pass(1)]))
      if (end === 0) break
      if (end > this.bytes.length) throw this.cutOff()
      checkRecordLimits(++this.recordCount + valueCount, depth)
      const values = Array.from({ length: valueCount }, () => this.value())
      if (this.at > end || end > listEnd) throw damaged('a record runs past its end')
      records.push({ name, values, children: this.records(end, depth + 1) })
      this.at = end
    }
    return records
  }

  private value(): FbxValue {
    const { view } = this
    switch (String.fromCharCode(this.bytes[this.pass(1)])) {
      case 'B':
      case 'C':
      case 'Z':
        return view.getInt8(this.pass(1))
      case 'Y':
        return view.getInt16(this.pass(2), true)
      case 'I':
        return view.getInt32(this.pass(4), true)
      case 'L':
        return narrowed(view.getBigInt64(this.pass(8), true))
      case 'F':
        return view.getFloat32(this.pass(4), true)
      case 'D':
        return view.getFloat64(this.pass(8), true)
      case 'S':
        return withClassFirst(decoder.decode(this.take(this.word())))
      case 'R':
        return this.take(this.word())
      default:
        return this.list(String.fromCharCode(this.bytes[this.at - 1]))
    }
  }

  private list(type: string): NumberList {
    if (type === 'd') return new Float64Array(this.unpack(8))
    if (type === 'f') return new Float32Array(this.unpack(4))
    if (type === 'i') return new Int32Array(this.unpack(4))
    if (type === 'l') return Float64Array.from(new BigInt64Array(this.unpack(8)), Number)
    if (type === 'b' || type === 'c') return new Uint8Array(this.unpack(1))
    throw damaged('a value in it is of no known type')
  }

  private unpack(bytesPerItem: number): ArrayBufferLike {
    const byteCount = this.word() * bytesPerItem
    const isDeflated = this.word() !== 0
    const stored = this.take(this.word())
    this.unpackedBytes += byteCount
    if (byteCount > stored.length * MOST_INFLATION) throw damaged('a list claims more numbers than it holds')
    if (this.unpackedBytes > MOST_UNPACKED_BYTES) {
      throw new FileFault(`it unpacks to more than the limit of ${MOST_UNPACKED_BYTES / 2 ** 20} MiB`)
    }
    // The spare byte shows when there is more than was claimed.
    const items = isDeflated ? inflated(stored, byteCount + 1) : stored
    if (items.length !== byteCount) throw damaged('a list is not as long as it claims')
    return new Uint8Array(items).buffer
  }

  private offset(): number {
    return this.hasLongOffsets ? Number(this.view.getBigUint64(this.pass(8), true)) : this.word()
  }

  private word(): number {
    return this.view.getUint32(this.pass(4), true)
  }

  private take(byteCount: number): Uint8Array {
    return this.bytes.subarray(this.pass(byteCount), this.at)
  }

  /** Moves past some bytes, and returns where they start. */
  private pass(byteCount: number): number {
    this.at += byteCount
    if (this.at > this.bytes.length) throw this.cutOff()
    return this.at - byteCount
  }

  private cutOff(): FileFault {
    return new FileFault(`it is cut off, after ${this.bytes.length} bytes`)
  }
}

function inflated(stored: Uint8Array, mostBytes: number): Uint8Array {
  try {
    return unzlibSync(stored, { out: new Uint8Array(mostBytes) })
  } catch {
    throw damaged('a compressed list cannot be unpacked')
  }
}

/** A binary file has `Hips\0\x01Model` where a text file has `Model::Hips`. */
const withClassFirst = (text: string): string => text.split('\0\x01').reverse().join('::')
