import { LOCAL_PARTS, type LocalPart, localPartAt } from '../math/affine.ts'
import type { NodeTrack } from '../rig/model.ts'

/** Changes smaller than this share of a value are the evaluator's rounding, not motion. */
const NOISE = 3e-7

/** One part of one node during a bake: its latest sample, and the keys that were kept. */
export class BakedTrack {
  readonly node: number
  readonly part: LocalPart
  readonly width: number
  /** Where the part lies among a pose's local transforms. */
  readonly localAt: number
  keyCount = 0
  hasLeftRest = false
  /** With how many of the window's samples it has moved on. */
  moveCount = 0
  private readonly latest: Float64Array
  private readonly noiseFloor: number
  private times: Float32Array = new Float32Array(2)
  private values: Float32Array

  /** `unitSize` is a typical size for the part's values, against which noise is judged. */
  constructor(node: number, part: LocalPart, restLocals: Float64Array, unitSize: number) {
    this.node = node
    this.part = part
    this.width = LOCAL_PARTS[part].width
    this.localAt = localPartAt(node, part)
    this.latest = restLocals.slice(this.localAt, this.localAt + this.width)
    this.noiseFloor = NOISE * unitSize
    this.values = new Float32Array(2 * this.width)
  }

  /** Copies the part out of a pose as a file would hold it, and says whether it has moved since the last sample. */
  takeSample(locals: Float64Array, out: Float64Array, outPoseAt: number): boolean {
    const { latest, localAt, width } = this
    let cosine = 0
    if (width === 4) for (let i = 0; i < 4; i++) cosine += latest[i] * locals[localAt + i]
    const sign = cosine < 0 ? -1 : 1
    let hasMoved = false
    for (let i = 0; i < width; i++) {
      const value = sign * locals[localAt + i]
      if (!Number.isFinite(Math.fround(value))) throw new Error('The clip cannot be baked: a pose in it is not finite.')
      hasMoved ||= Math.abs(value - latest[i]) > Math.max(this.noiseFloor, NOISE * Math.abs(value))
    }
    if (hasMoved) for (let i = 0; i < width; i++) latest[i] = Math.fround(sign * locals[localAt + i])
    for (let i = 0; i < width; i++) out[outPoseAt + localAt + i] = latest[i]
    this.hasLeftRest ||= hasMoved
    return hasMoved
  }

  /** Keys come in order of time. A run of equal keys keeps only its ends. */
  addKey(time: number, locals: ArrayLike<number>, poseAt: number): void {
    const { width, keyCount } = this
    if (keyCount > 0 && this.times[keyCount - 1] === time) return
    const at = poseAt + this.localAt
    let extendsRun = keyCount >= 2
    for (let i = 0; i < 2 * width && extendsRun; i++) {
      extendsRun = this.values[(keyCount - 2) * width + i] === Math.fround(locals[at + (i % width)])
    }
    if (!extendsRun) this.keyCount++
    if (this.keyCount > this.times.length) [this.times, this.values] = [doubled(this.times), doubled(this.values)]
    const key = this.keyCount - 1
    this.times[key] = time
    for (let i = 0; i < width; i++) this.values[key * width + i] = locals[at + i]
  }

  toNodeTrack(): NodeTrack {
    const { node, part, width, keyCount } = this
    const [times, values] = [this.times.slice(0, keyCount), this.values.slice(0, keyCount * width)]
    return { node, part, width, times, values, interpolation: 'linear' }
  }
}

function doubled(numbers: Float32Array): Float32Array {
  const larger = new Float32Array(2 * numbers.length)
  larger.set(numbers)
  return larger
}
