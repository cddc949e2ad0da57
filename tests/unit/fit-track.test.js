import { Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { fitTrack } from '../../src/curves/fit-track.ts'
import { sampleKeys } from '../../src/curves/key-curve.ts'

const timesOf = (seconds) => Array.from({ length: seconds * 72 + 1 }, (_, frame) => frame / 72)
const keysFor = (times, curve, tolerance) =>
  fitTrack({ times, values: times.flatMap(curve), width: curve(0).length }, tolerance)
const played = (keys, time) => {
  const value = []
  sampleKeys(keys, time, value)
  return value
}
const worst = (times, miss) => Math.max(...times.map(miss))

test('a path gets few keys, and fewer at a wider tolerance, and stays within it', () => {
  const times = timesOf(8)
  const path = (time) => [0.3 * Math.sin(2 * time), 0.1 * Math.cos(3 * time), 0.2 * time]
  const counts = [0.0002, 0.002, 0.02].map((tolerance) => {
    const keys = keysFor(times, path, tolerance)
    const miss = (time) => new Vector3(...played(keys, time)).distanceTo(new Vector3(...path(time)))
    expect(worst(times, miss)).toBeLessThanOrEqual(tolerance)
    return keys.length
  })
  expect(counts).toEqual(counts.toSorted((a, b) => b - a))
  expect(counts[1]).toBeLessThan(20)
})

test('several whole turns are followed within an angle, whatever the signs of the quaternions', () => {
  const times = timesOf(4)
  const turn = (time) => new Quaternion().setFromAxisAngle(new Vector3(1, 2, time).normalize(), 5 * time)
  const signed = (time, frame) =>
    turn(time)
      .toArray()
      .map((number) => (frame % 3 ? number : -number))
  const keys = keysFor(times, signed, 0.01)
  expect(worst(times, (time) => new Quaternion(...played(keys, time)).angleTo(turn(time)))).toBeLessThanOrEqual(0.01)
  expect(keys.length).toBeLessThan(30)
})

test('a loop keeps its ends and their speed', () => {
  const keys = keysFor(timesOf(1), (time) => [Math.sin(2 * Math.PI * time)], 0.02)
  expect([keys[0].time, keys.at(-1).time]).toEqual([0, 1])
  expect(keys.at(-1).value[0]).toBeCloseTo(keys[0].value[0], 9)
  expect(keys.at(-1).slope[0]).toBeCloseTo(keys[0].slope[0], 6)
})

test('one sample is one key, a hold is two, and a jump is kept', () => {
  expect(keysFor([1], () => [3], 0.001)).toEqual([{ time: 1, value: [3], tween: 'smooth', slope: [0] }])
  expect(keysFor(timesOf(5), () => [3], 0.001)).toHaveLength(2)
  const times = [...timesOf(2), 0.9999].sort((a, b) => a - b)
  const keys = keysFor(times, (time) => [time < 1 ? time : time + 5], 0.001)
  expect(keys.map(({ time }) => time)).toEqual([0, 0.9999, 1, 2])
})
