import { quat } from 'gl-matrix'
import { expect, test } from 'vitest'
import { Steadier } from '../../src/curves/steadier.ts'
import { rmsAboutMean, trembling } from '../support/trembling.js'

const STILL = { offset: [0, 0, 0], turn: [0, 0, 0, 1] }
const DEGREES_PER_QUATERNION_UNIT = 360 / Math.PI

function steadied(frames, hertz = 90) {
  const steadier = new Steadier()
  steadier.restartAt(STILL.offset, STILL.turn)
  return frames.map(({ offset, turn }) => {
    steadier.follow(offset, turn, 1 / hertz)
    return { offset: [...steadier.position], turn: [...steadier.rotation] }
  })
}

const millimetresOf = (frames) => rmsAboutMean(frames.map(({ offset }) => offset)) * 1000
const degreesOf = (frames) => rmsAboutMean(frames.map(({ turn }) => turn)) * DEGREES_PER_QUATERNION_UNIT

/** A second in which the hand goes 30 cm and turns 90°, taking 0.4 s over it, as smoothly as people do. */
function quickReach(hertz) {
  return Array.from({ length: hertz }, (_, frame) => {
    const t = Math.min(frame / hertz / 0.4, 1)
    const share = t ** 3 * (10 - 15 * t + 6 * t * t)
    return { offset: [0.3 * share, 0, 0], turn: quat.fromEuler([], 0, 90 * share, 0) }
  })
}

/** In milliseconds. */
function timeOfPassing(values, level, hertz) {
  const after = values.findIndex((value) => value >= level)
  return ((after - (values[after] - level) / (values[after] - values[after - 1])) / hertz) * 1000
}

test('trembling of 1.5 mm and 1° is cut to under a third', () => {
  const raw = trembling(900)
  const steady = steadied(raw)
  expect(millimetresOf(raw)).toBeCloseTo(1.5, 1)
  expect(degreesOf(raw)).toBeCloseTo(1, 1)
  expect(millimetresOf(steady)).toBeLessThan(0.5)
  expect(degreesOf(steady)).toBeLessThan(0.33)
})

test('a regular tremor of 9 Hz is cut to under a third', () => {
  const raw = Array.from({ length: 900 }, (_, frame) => {
    const swing = Math.SQRT2 * Math.sin((2 * Math.PI * 9 * frame) / 90)
    return { offset: [0.0015 * swing, 0, 0], turn: quat.fromEuler([], swing, 0, 0) }
  })
  expect(millimetresOf(steadied(raw))).toBeLessThan(0.5)
  expect(degreesOf(steadied(raw))).toBeLessThan(0.33)
})

test.each([45, 72, 90, 120])('a quick reach at %i Hz is hardly delayed, and ends where the hand does', (hertz) => {
  const raw = quickReach(hertz)
  const steady = steadied(raw, hertz)
  const lagOf = (read) => {
    const halfway = read(raw.at(-1)) / 2
    return timeOfPassing(steady.map(read), halfway, hertz) - timeOfPassing(raw.map(read), halfway, hertz)
  }
  expect(lagOf(({ offset }) => offset[0])).toBeLessThan(5)
  expect(lagOf(({ turn }) => turn[1])).toBeLessThan(11)
  expect(Math.max(...raw.map(({ offset }, frame) => offset[0] - steady[frame].offset[0]))).toBeLessThan(0.012)
  expect(Math.max(...steady.map(({ offset }) => offset[0]))).toBeLessThanOrEqual(0.3)
  expect(steady.at(-1).offset[0]).toBeCloseTo(0.3, 4)
})

test('a quaternion that changes sign is the same turn', () => {
  const raw = trembling(200)
  const flipped = raw.map(({ offset, turn }, frame) => ({ offset, turn: frame % 2 ? turn.map((x) => -x) : turn }))
  expect(Math.abs(quat.dot(steadied(flipped).at(-1).turn, steadied(raw).at(-1).turn))).toBeCloseTo(1, 9)
})

test('a frame that takes no time changes nothing', () => {
  expect(steadied(trembling(1), Number.POSITIVE_INFINITY)).toEqual([STILL])
})
