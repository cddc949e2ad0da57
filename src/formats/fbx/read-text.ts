import { FileFault, quoted } from '../file-fault.ts'
import { checkRecordLimits, checkVersion, damaged, type FbxRecord, type FbxValue, narrowed } from './records.ts'

/** A comment, a list such as `*2 { a: 1,2 }`, a string, a brace, or a word, which a colon makes a record's name. */
const TOKEN = /;[^\r\n]*|\*(\d+)\s*\{([^}]*)(\}?)|"([^"]*)"?|([{}])|([^\s,{}";:]+)(:?)/g
const ESCAPES: Record<string, string> = { '&quot;': '"', '&cr;': '\r', '&lf;': '\n' }

const cutOff = (): FileFault => new FileFault('it is cut off, in the middle of a record')

export function readTextRecords(text: string): FbxRecord[] {
  const top: FbxRecord = { name: '', values: [], children: [] }
  const outer: FbxRecord[] = []
  let parent = top
  let record = top
  let recordCount = 0
  for (const [, claimedCount, list, listEnd, string, brace, word, colon] of text.matchAll(TOKEN)) {
    if (colon) {
      record = { name: word, values: [], children: [] }
      parent.children.push(record)
      recordCount++
    } else if (brace === '{') {
      outer.push(parent)
      parent = record
    } else if (brace === '}') {
      if (outer.length === 0) throw damaged('it closes a brace that was never opened')
      parent = outer.pop() ?? top
    } else if (claimedCount) {
      if (!listEnd) throw cutOff()
      record.values.push(listOf(record.name, Number(claimedCount), list))
    } else if (string !== undefined) record.values.push(string.replace(/&(quot|cr|lf);/g, (code) => ESCAPES[code]))
    else if (word) {
      record.values.push(numberOf(word))
      if (record.name === 'FBXVersion' && /^\d{4}$/.test(word)) checkVersion(Number(word))
    }
    checkRecordLimits(recordCount + record.values.length, outer.length)
  }
  if (outer.length > 0) throw cutOff()
  return top.children
}

function numberOf(word: string): FbxValue {
  if (/^-?\d{16,20}$/.test(word)) return narrowed(BigInt(word))
  return Number(word)
}

function listOf(name: string, claimedCount: number, body: string): Float64Array {
  const items = body.slice(body.indexOf(':') + 1).trim()
  const numbers = Float64Array.from(items ? items.replace(/,$/, '').split(',') : [], Number)
  if (numbers.length === claimedCount) return numbers
  throw damaged(`its list ${quoted(name)} claims ${claimedCount} numbers and holds ${numbers.length}`)
}
