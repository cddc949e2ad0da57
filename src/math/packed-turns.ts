// Quaternions in flat arrays, as a frame needs them. Offsets into `locals` are those of a whole local transform.
import { LOCAL_PARTS } from './affine.ts'
import type { Quat } from './types.ts'

const ROTATION = LOCAL_PARTS.rotation.offset
const SCALE = LOCAL_PARTS.scale.offset
/** Files hold single precision, in which a scale of one is often out by its last bit or two. */
const SCALE_ROUNDING = 3e-7

const inParent = new Float64Array(4)

/** Whether a local transform scales every way alike, and mirrors nothing. */
export function isEvenlyScaled(locals: Float64Array, at: number): boolean {
  const x = locals[at + SCALE]
  const rounding = x * SCALE_ROUNDING
  return Math.abs(locals[at + SCALE + 1] - x) < rounding && Math.abs(locals[at + SCALE + 2] - x) < rounding
}

/** Writes a parent's turn times a local rotation. */
export function composeTurn(
  turns: Float64Array,
  outAt: number,
  parentAt: number,
  locals: Float64Array,
  at: number,
): void {
  multiply(turns, outAt, turns, parentAt, locals, at + ROTATION)
}

/** Turns a local rotation by a turn that is given in the space where its parent has a turn of `turns`. */
export function turnLocalBy(
  locals: Float64Array,
  at: number,
  turn: Readonly<Quat>,
  turns: Float64Array,
  parentAt: number,
): void {
  undoParent(turn, turns, parentAt)
  multiply(inParent, 0, inParent, 0, turns, parentAt)
  multiply(locals, at + ROTATION, inParent, 0, locals, at + ROTATION)
  normalizeRotation(locals, at + ROTATION)
}

/** Sets a local rotation such that its parent's turn times it is `wanted`. */
export function setLocalTurn(
  locals: Float64Array,
  at: number,
  wanted: Readonly<Quat>,
  turns: Float64Array,
  parentAt: number,
): void {
  undoParent(wanted, turns, parentAt)
  for (let i = 0; i < 4; i++) locals[at + ROTATION + i] = inParent[i]
  normalizeRotation(locals, at + ROTATION)
}

function undoParent(turn: Readonly<Quat>, turns: Float64Array, parentAt: number): void {
  const ax = -turns[parentAt]
  const ay = -turns[parentAt + 1]
  const az = -turns[parentAt + 2]
  const aw = turns[parentAt + 3]
  inParent[0] = ax * turn[3] + aw * turn[0] + ay * turn[2] - az * turn[1]
  inParent[1] = ay * turn[3] + aw * turn[1] + az * turn[0] - ax * turn[2]
  inParent[2] = az * turn[3] + aw * turn[2] + ax * turn[1] - ay * turn[0]
  inParent[3] = aw * turn[3] - ax * turn[0] - ay * turn[1] - az * turn[2]
}

function multiply(out: Float64Array, outAt: number, a: Float64Array, aAt: number, b: Float64Array, bAt: number): void {
  const ax = a[aAt]
  const ay = a[aAt + 1]
  const az = a[aAt + 2]
  const aw = a[aAt + 3]
  const bx = b[bAt]
  const by = b[bAt + 1]
  const bz = b[bAt + 2]
  const bw = b[bAt + 3]
  out[outAt] = ax * bw + aw * bx + ay * bz - az * by
  out[outAt + 1] = ay * bw + aw * by + az * bx - ax * bz
  out[outAt + 2] = az * bw + aw * bz + ax * by - ay * bx
  out[outAt + 3] = aw * bw - ax * bx - ay * by - az * bz
}

function normalizeRotation(out: Float64Array, at: number): void {
  const scale = 1 / Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2)
  for (let i = 0; i < 4; i++) out[at + i] *= scale
}
