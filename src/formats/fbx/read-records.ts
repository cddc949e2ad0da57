import { FileFault } from '../file-fault.ts'
import { checkByteCount } from '../gltf/container.ts'
import { signatureOf } from '../signatures.ts'
import { readBinaryRecords } from './read-binary.ts'
import { readTextRecords } from './read-text.ts'
import { childOf, type FbxRecord } from './records.ts'

const HEAD_BYTES = 4096

/** The whole file as one record. The bytes decide whether it is binary or text. */
export function readRecords(bytes: Uint8Array): FbxRecord {
  if (bytes.length === 0) throw new FileFault('it is empty')
  checkByteCount(bytes.length)
  const file = { name: '', values: [], children: topRecordsOf(bytes) }
  const lacking = ['Objects', 'Connections'].find((name) => !childOf(file, name))
  if (lacking) throw new FileFault(`it is cut off or damaged: it has no ${lacking} section`)
  return file
}

function topRecordsOf(bytes: Uint8Array): FbxRecord[] {
  const decoder = new TextDecoder()
  const head = decoder.decode(bytes.subarray(0, HEAD_BYTES))
  if (head.startsWith('Kaydara FBX Binary')) return readBinaryRecords(bytes)
  if (/^\s*; FBX/.test(head) || /^[ \t]*FBXHeaderExtension:/m.test(head)) return readTextRecords(decoder.decode(bytes))
  const kind = signatureOf(bytes)?.kind
  throw new FileFault(kind ? `it is ${kind}, not an FBX model` : 'it is not an FBX model')
}
