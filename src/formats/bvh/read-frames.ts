import { LIMITS } from '../../document/limits.ts'
import { FileFault } from '../file-fault.ts'
import type { BvhText } from './bvh-text.ts'

const MOST_FRAMES_PER_SECOND = 10_000

export interface BvhFrames {
  count: number
  secondsEach: number
  columnCount: number
  /** Frame after frame. */
  values: Float32Array
  warnings: string[]
}

/** Reads the MOTION. The frames that are there are trusted over the count that is stated. */
export function readFrames(text: BvhText, columnCount: number): BvhFrames {
  text.expect(/motion\b/iy, 'MOTION')
  text.expect(/frames\s*:?/iy, '"Frames:"')
  const statedCount = text.number()
  text.expect(/frame\s*time\s*:?/iy, '"Frame Time:"')
  const secondsEach = text.number()
  if (columnCount === 0) return { count: 0, secondsEach, columnCount, values: new Float32Array(), warnings: [] }

  const values = readValues(text, columnCount, statedCount)
  const count = Math.floor(values.length / columnCount)
  if (count > 1 && !(secondsEach >= 1 / MOST_FRAMES_PER_SECOND)) {
    throw new FileFault(`its Frame Time is ${secondsEach}, and must be at least ${1 / MOST_FRAMES_PER_SECOND} seconds`)
  }
  if ((count - 1) * secondsEach > LIMITS.clipSeconds) {
    throw new FileFault(`its Frame Time makes it last longer than the limit of ${LIMITS.clipSeconds} seconds`)
  }
  if (count === 0 && statedCount > 0) throw new FileFault(`it is cut off before the first of its ${statedCount} frames`)
  const warnings: string[] = []
  if (count !== statedCount) warnings.push(`The file says that it has ${statedCount} frames, but it has ${count}.`)
  if (values.length % columnCount > 0) warnings.push('The last frame is cut off, and was left out.')
  return { count, secondsEach, columnCount, values, warnings }
}

/** A frame is a line. Lines may break elsewhere only if the numbers come to exactly the frames stated. */
function readValues(text: BvhText, columnCount: number, statedCount: number): Float32Array {
  // A number and its space take at least two letters.
  const values = new Float32Array(Math.ceil((text.text.length - text.at) / 2))
  let length = 0
  let odd: { count: number; at: number; end: number } | undefined
  for (let line = text.take(/.+/y); line; line = text.take(/.+/y)) {
    const start = length
    for (const [word] of line[0].matchAll(/\S+/g)) values[length++] = text.numberOf(word)
    if (length - start !== columnCount) odd ??= { count: length - start, at: text.at, end: length }
  }
  const isCutOff = odd?.end === length && odd.count < columnCount
  if (odd && !isCutOff && length !== statedCount * columnCount) {
    text.at = odd.at
    throw text.fault(`has ${odd.count} numbers, but the joints have ${columnCount} channels`)
  }
  return values.subarray(0, length)
}
