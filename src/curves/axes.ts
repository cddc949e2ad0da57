// Keys as a curve editor shows them: a number for each axis, with a rotation as three angles in degrees.
import { quat } from 'gl-matrix'
import { anglesNear } from '../math/angles.ts'
import { newQuat } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { slopesAtKey } from './key-curve.ts'
import type { Key } from './keys.ts'

/** Short enough that a turn over it is as good as straight. */
const MOMENT_SECONDS = 1e-5

/** Angles are about Z, then X, then Y, so that a turn on the spot is one curve. They are those nearest to `near`. */
export function axesOf(value: readonly number[], near: readonly number[] = [0, 0, 0]): number[] {
  if (value.length !== 4) return [...value]
  const [x, y, z, w] = quat.normalize(newQuat(), value as number[])
  const [aboutZ, aboutX, aboutY] = anglesNear([near[2], near[0], near[1]], [z, x, y, w])
  return [aboutX, aboutY, aboutZ]
}

/** For every key, with no jump of a whole turn from one to the next. */
export function axesOfKeys(keys: readonly Key[]): number[][] {
  const all: number[][] = []
  for (const { value } of keys) all.push(axesOf(value, all.at(-1)))
  return all
}

/** Change a second along each axis, at a key whose own `axes` are given. */
export function axisSlopesAt(keys: readonly Key[], index: number, axes: readonly number[]): number[] {
  const { value } = keys[index]
  const slope = slopesAtKey(keys, index)
  if (value.length !== 4) return slope
  const axesAfter = (seconds: number): number[] =>
    axesOf(
      value.map((number, i) => number + slope[i] * seconds),
      axes,
    )
  return rateOf(axesAfter)
}

/** The key with those axes, and with a slope of its own if `slopes` are given. */
export function withAxes(key: Key, axes: readonly number[], slopes?: readonly number[]): Key {
  if (key.value.length !== 4) return { ...key, value: [...axes], ...(slopes && { slope: [...slopes] }) }
  const turnAfter = (seconds: number): number[] => {
    const [x, y, z] = axes.map((degrees, i) => degrees + (slopes?.[i] ?? 0) * seconds) as Vec3
    return [...quat.fromEuler(newQuat(), x, y, z, 'yxz')]
  }
  return { ...key, value: turnAfter(0), ...(slopes && { slope: rateOf(turnAfter) }) }
}

function rateOf(numbersAfter: (seconds: number) => number[]): number[] {
  const before = numbersAfter(-MOMENT_SECONDS)
  return numbersAfter(MOMENT_SECONDS).map((after, i) => (after - before[i]) / (2 * MOMENT_SECONDS))
}
