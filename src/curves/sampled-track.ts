/** Time-stamped values, as a file or a recording gives them. Nothing assumes a frame rate. */
export interface SampledTrack {
  /** In seconds, never falling. There is at least one. */
  times: Float32Array
  /** `width` numbers a sample. A cubic sample has three times as many: slope in, value, slope out. */
  values: Float32Array
  /** A width of four is a rotation. */
  width: number
  interpolation: 'linear' | 'step' | 'cubic'
}

interface Numbers {
  [index: number]: number
}

/** The numbers of the sampling in hand. As arguments, they would be allocated. */
const moment = { trackTime: Number.NaN, secondsBetween: Number.NaN, share: Number.NaN }
const FROM_ZERO = { start: 0 }

/**
 * Writes the track's value at a time. It holds its first value before its first sample, and its last after its last.
 * Its times count from the start of `span`.
 */
export function sampleTrack(track: SampledTrack, time: number, out: Numbers, outAt: number, span = FROM_ZERO): void {
  const { times, values, width, interpolation } = track
  moment.trackTime = time - span.start
  const sample = sampleOfMoment(times)
  const isBetween = sample < times.length - 1 && moment.trackTime > times[sample] && interpolation !== 'step'
  if (!isBetween) {
    const at = (interpolation === 'cubic' ? sample * 3 + 1 : sample) * width
    for (let i = 0; i < width; i++) out[outAt + i] = values[at + i]
  } else {
    moment.secondsBetween = times[sample + 1] - times[sample]
    moment.share = (moment.trackTime - times[sample]) / moment.secondsBetween
    const at = sample * width
    if (interpolation === 'cubic') blendCubic(values, at * 3 + width, width, out, outAt)
    else if (width === 4) blendRotations(values, at, out, outAt)
    else
      for (let i = 0; i < width; i++)
        out[outAt + i] = values[at + i] + (values[at + width + i] - values[at + i]) * moment.share
  }
  if (width === 4) normalizeRotation(out, outAt)
}

/** The cubic between two values with the given slopes, each in change over the whole span. */
export function hermite(from: number, fromSlope: number, to: number, toSlope: number, share: number): number {
  const rest = 1 - share
  return from + (to - from) * share * share * (3 - 2 * share) + share * rest * (fromSlope * rest - toSlope * share)
}

export function sampleAtOrBefore(times: Float32Array, time: number): number {
  moment.trackTime = time
  return sampleOfMoment(times)
}

function sampleOfMoment(times: Float32Array): number {
  // Times are stored in single precision: a stepped sample must still take effect at the time that it was meant for.
  const storedTime = Math.fround(moment.trackTime)
  const last = times.length - 1
  if (last === 0 || storedTime >= times[last]) return last
  if (storedTime < times[1]) return 0
  // Most tracks are evenly spaced, so a guess finds the sample at once, however long the track.
  const guess = Math.floor(((storedTime - times[0]) / (times[last] - times[0])) * last)
  if (times[guess] <= storedTime && storedTime < times[guess + 1]) return guess
  // At a sample's own time, rounding may leave it one short.
  if (times[guess + 1] <= storedTime && storedTime < times[guess + 2]) return guess + 1
  return firstAfter(times, storedTime) - 1
}

/** The index of the first of some rising times that is after `time`, or their count. */
export function firstAfter(times: ArrayLike<number>, time: number): number {
  let low = -1
  let high = times.length
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (times[middle] <= time) low = middle
    else high = middle
  }
  return high
}

function blendCubic(values: Float32Array, valueAt: number, width: number, out: Numbers, outAt: number): void {
  const { share, secondsBetween: seconds } = moment
  for (let i = 0; i < width; i++) {
    const at = valueAt + i
    const slopeOut = values[at + width] * seconds
    const nextSlopeIn = values[at + 2 * width] * seconds
    out[outAt + i] = hermite(values[at], slopeOut, values[at + 3 * width], nextSlopeIn, share)
  }
}

/** Below about 2° of turn, a straight blend differs from the arc by less than single precision can hold. */
export const STRAIGHT_BLEND_COSINE = 0.99985

function blendRotations(values: Float32Array, at: number, out: Numbers, outAt: number): void {
  const { share } = moment
  let cosine = 0
  let fromSquared = 0
  let toSquared = 0
  for (let i = at; i < at + 4; i++) {
    cosine += values[i] * values[i + 4]
    fromSquared += values[i] * values[i]
    toSquared += values[i + 4] * values[i + 4]
  }
  // A file's rotations are not always of unit length.
  const fromLength = Math.sqrt(fromSquared) || 1
  const toLength = Math.sqrt(toSquared) || 1
  cosine /= fromLength * toLength
  let fromWeight = 1 - share
  let toWeight = share
  if (Math.abs(cosine) < STRAIGHT_BLEND_COSINE) {
    const arc = Math.acos(Math.abs(cosine))
    fromWeight = Math.sin(fromWeight * arc)
    toWeight = Math.sin(toWeight * arc)
  }
  fromWeight /= fromLength
  toWeight /= cosine < 0 ? -toLength : toLength
  for (let i = 0; i < 4; i++) out[outAt + i] = values[at + i] * fromWeight + values[at + 4 + i] * toWeight
}

function normalizeRotation(out: Numbers, at: number): void {
  const length = Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2)
  if (length === 0) out[at + 3] = 1
  else for (let i = 0; i < 4; i++) out[at + i] /= length
}
