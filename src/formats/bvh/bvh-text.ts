import { FileFault, quoted } from '../file-fault.ts'

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

/** A BVH's text and a place in it. Spacing and line ends count for nothing, except in finding the end of a name. */
export class BvhText {
  readonly text: string
  at = 0

  constructor(bytes: Uint8Array) {
    this.text = new TextDecoder().decode(bytes)
  }

  /** Moves past a sticky pattern, if it comes next. */
  take(pattern: RegExp): RegExpExecArray | null {
    this.match(/\s*/y)
    return this.match(pattern)
  }

  expect(pattern: RegExp, what: string): RegExpExecArray {
    const found = this.take(pattern)
    if (found) return found
    if (this.at >= this.text.length) throw new FileFault(`it is cut off where ${what} should come`)
    throw this.fault(`has ${quoted(this.take(/\S+/y)?.[0] ?? '')} where ${what} should be`)
  }

  number(): number {
    return this.numberOf(this.expect(/[^\s{}]+/y, 'a number')[0])
  }

  numberOf(word: string): number {
    const value = Number(word)
    if (DECIMAL.test(word) && Number.isFinite(Math.fround(value))) return value
    const advice = /^-?\d+,\d+$/.test(word) ? '. Save it with decimal points, not commas' : ''
    throw this.fault(`has ${quoted(word)} where a number should be${advice}`)
  }

  /** A fault of the line that was last read from. */
  fault(problem: string): FileFault {
    let line = 1
    for (const _ of this.text.slice(0, this.at).matchAll(/\r\n?|\n/g)) line++
    return new FileFault(`line ${line} ${problem}`)
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.text)
    if (found) this.at = pattern.lastIndex
    return found
  }
}
