import type { FbxObject } from './objects.ts'
import { damaged, type NumberList, numbersIn } from './records.ts'

/** Bits of a key's flags. */
const [HELD, CUBIC, HOLDS_NEXT, AUTOMATIC, CLAMPED, RIGHT_WEIGHTED, NEXT_WEIGHTED] = [
  0x2, 0x8, 0x100, 0x100, 0x5000, 0x1000000, 0x2000000,
]
const SLOPES_GIVEN = 0x400
const USUAL_WEIGHT = 1 / 3

/** How a curve gets from one key to the next. */
interface Span {
  flags: number
  startSlope: number
  endSlope: number
  /** How far along the span each tangent reaches. */
  startWeight: number
  endWeight: number
}

const STRAIGHT: Span = { flags: 0, startSlope: 0, endSlope: 0, startWeight: USUAL_WEIGHT, endWeight: USUAL_WEIGHT }

/** One animated number. */
export class Curve {
  /** In seconds. */
  readonly times: Float64Array
  private readonly values: Float64Array
  private readonly spans: Span[]

  constructor({ record }: FbxObject, ticksPerSecond: number) {
    this.times = Float64Array.from(numbersIn(record, 'KeyTime'), (ticks) => ticks / ticksPerSecond)
    this.values = Float64Array.from(numbersIn(record, 'KeyValueFloat'))
    const { times, values } = this
    if (times.length !== values.length) throw damaged(`a curve has ${times.length} times for ${values.length} values`)
    if (times.some((time, key) => !Number.isFinite(time) || time < times[key - 1])) {
      throw damaged('the keys of a curve are out of order')
    }
    const runs = ['KeyAttrFlags', 'KeyAttrDataFloat', 'KeyAttrRefCount'].map((name) => numbersIn(record, name))
    this.spans = spansOf(times.length, runs[0], runs[1], runs[2])
  }

  /** Reads a step from 179° to -179° as 2°. Keys further apart than that were meant as a spin. */
  takeShortTurns(): void {
    const given = this.values.slice()
    let offset = 0
    for (let key = 1; key < given.length; key++) {
      const step = given[key] - given[key - 1]
      const isWrapped = Math.max(Math.abs(given[key]), Math.abs(given[key - 1])) <= 180
      if (isWrapped && Math.abs(step) > 270 && Math.abs(step) < 360) {
        offset -= 360 * Math.sign(step)
        if (this.spans[key - 1].flags & CUBIC) this.spans[key - 1] = STRAIGHT
      }
      this.values[key] += offset
    }
  }

  /** What the curve does just after a time. */
  shapeAfter(time: number): 'flat' | 'held' | 'straight' | 'curved' {
    const key = this.keyAt(time)
    if (key < 0 || key === this.times.length - 1) return 'flat'
    const { flags } = this.spans[key]
    const isLevel = this.values[key] === this.values[key + 1]
    if (flags & CUBIC && !(isLevel && this.slopesOf(key).every((slope) => slope === 0))) return 'curved'
    if (isLevel) return 'flat'
    return flags & HELD ? 'held' : 'straight'
  }

  valueAt(time: number): number {
    const { times, values } = this
    const key = this.keyAt(time)
    if (key < 0 || key === times.length - 1 || time === times[key]) return values[Math.max(key, 0)]
    const { flags, startWeight, endWeight } = this.spans[key]
    const [from, to, seconds] = [values[key], values[key + 1], times[key + 1] - times[key]]
    const share = (time - times[key]) / seconds
    if (flags & HELD) return flags & HOLDS_NEXT ? to : from
    if (!(flags & CUBIC)) return from + (to - from) * share
    const [startSlope, endSlope] = this.slopesOf(key)
    let along = share
    if (startWeight !== USUAL_WEIGHT || endWeight !== USUAL_WEIGHT) {
      along = 0.5
      for (let step = 0.25; step > 1e-7; step /= 2) {
        along += bezier(0, startWeight, 1 - endWeight, 1, along) < share ? step : -step
      }
    }
    return bezier(from, from + startSlope * startWeight * seconds, to - endSlope * endWeight * seconds, to, along)
  }

  private slopesOf(key: number): number[] {
    const { flags, startSlope, endSlope } = this.spans[key]
    const isAutomatic = flags & AUTOMATIC && !(flags & SLOPES_GIVEN)
    return isAutomatic ? [key, key + 1].map((each) => this.automaticSlope(each, flags)) : [startSlope, endSlope]
  }

  private automaticSlope(key: number, flags: number): number {
    const { times, values } = this
    const slopeBetween = (from: number, to: number): number => (values[to] - values[from]) / (times[to] - times[from])
    const [before, after] = [slopeBetween(key - 1, key), slopeBetween(key, key + 1)]
    const slope = slopeBetween(key - 1, key + 1)
    if (!Number.isFinite(before + after)) return 0
    if (!(flags & CLAMPED)) return slope
    const steepest = before * after > 0 ? 3 * Math.min(Math.abs(before), Math.abs(after)) : 0
    return Math.sign(slope) * Math.min(Math.abs(slope), steepest)
  }

  /** The last key at or before a time, or -1. */
  private keyAt(time: number): number {
    let [low, high] = [-1, this.times.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (this.times[middle] <= time) low = middle
      else high = middle
    }
    return low
  }
}

function bezier(a: number, b: number, c: number, d: number, along: number): number {
  const rest = 1 - along
  return rest ** 3 * a + 3 * rest * along * (rest * b + along * c) + along ** 3 * d
}

/** Runs of keys share their flags and four numbers: two slopes, two weights packed into one, and a velocity. */
function spansOf(keyCount: number, flagsByRun: NumberList, data: NumberList, runLengths: NumberList): Span[] {
  // A text file gives the bits of each float, as an integer.
  const isBits = !(data instanceof Float32Array) && data.every(Number.isInteger)
  const { buffer } = isBits ? new Int32Array(data) : new Float32Array(data)
  const [floats, halves] = [new Float32Array(buffer), new Uint16Array(buffer)]
  const spans = new Array<Span>(keyCount).fill(STRAIGHT)
  let key = 0
  for (const [run, flags] of flagsByRun.entries()) {
    const weightOf = (bit: number, half: number): number => (flags & bit ? halves[run * 8 + half] / 1e4 : USUAL_WEIGHT)
    const span = {
      flags,
      startSlope: floats[run * 4] || 0,
      endSlope: floats[run * 4 + 1] || 0,
      startWeight: weightOf(RIGHT_WEIGHTED, 4),
      endWeight: weightOf(NEXT_WEIGHTED, 5),
    }
    const end = key + Math.max(runLengths[run] ?? keyCount, 0)
    spans.fill(span, key, end)
    key = end
  }
  return spans
}
