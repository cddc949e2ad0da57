// A node's place as a position, a turn and one scale. These compose faster than matrices, and give a turn outright.
import type { Quat } from './types.ts'

const SCALE_AT = 7
/** Files hold single precision, in which a scale of one is often out by its last bit or two. */
const SCALE_ROUNDING = 3e-7

/** What is known of a node in the scene. It is EVEN if no scale down to it is uneven or mirrors. */
export const MATRIX = 1
export const POSITION = 2
export const TURN = 4
export const EVEN = 8

/** Where a node is in the scene. V8 reads named numbers far faster than a flat array at an offset. */
export class Frame {
  x = Number.NaN
  y = Number.NaN
  z = Number.NaN
  turnX = Number.NaN
  turnY = Number.NaN
  turnZ = Number.NaN
  turnW = Number.NaN
  /** The same every way. */
  scale = Number.NaN
  /** Which of the flags above hold. */
  known = 0
  /** At the top, the frame itself. */
  readonly parent: Frame
  /** Where its local transform starts in `locals`. */
  readonly localAt: number

  constructor(parent: Frame | undefined, localAt: number) {
    this.parent = parent ?? this
    this.localAt = localAt
  }

  setTurn(turn: Readonly<Quat>): void {
    this.turnX = turn[0]
    this.turnY = turn[1]
    this.turnZ = turn[2]
    this.turnW = turn[3]
  }

  setPosition(numbers: ArrayLike<number>, at: number): void {
    this.x = numbers[at]
    this.y = numbers[at + 1]
    this.z = numbers[at + 2]
  }
}

/** Whether a local transform scales every way alike, and mirrors nothing. */
export function isEvenlyScaled(locals: Float64Array, at: number): boolean {
  const x = locals[at + SCALE_AT]
  const rounding = x * SCALE_ROUNDING
  return Math.abs(locals[at + SCALE_AT + 1] - x) < rounding && Math.abs(locals[at + SCALE_AT + 2] - x) < rounding
}

/** Works out a frame from those above it. It answers false, and gives up, at a scale that is uneven. */
export function composeFrame(out: Frame, locals: Float64Array): boolean {
  const { parent, localAt: at } = out
  if (!(parent.known & EVEN) && (parent.known & POSITION || !composeFrame(parent, locals))) return false
  if (!isEvenlyScaled(locals, at)) return false
  const { turnX: ax, turnY: ay, turnZ: az, turnW: aw, scale } = parent
  const x = locals[at] * scale
  const y = locals[at + 1] * scale
  const z = locals[at + 2] * scale
  const acrossX = 2 * (ay * z - az * y)
  const acrossY = 2 * (az * x - ax * z)
  const acrossZ = 2 * (ax * y - ay * x)
  out.x = parent.x + x + aw * acrossX + (ay * acrossZ - az * acrossY)
  out.y = parent.y + y + aw * acrossY + (az * acrossX - ax * acrossZ)
  out.z = parent.z + z + aw * acrossZ + (ax * acrossY - ay * acrossX)

  const bx = locals[at + 3]
  const by = locals[at + 4]
  const bz = locals[at + 5]
  const bw = locals[at + 6]
  out.turnX = ax * bw + aw * bx + (ay * bz - az * by)
  out.turnY = ay * bw + aw * by + (az * bx - ax * bz)
  out.turnZ = az * bw + aw * bz + (ax * by - ay * bx)
  out.turnW = aw * bw - ax * bx - (ay * by + az * bz)
  out.scale = scale * locals[at + SCALE_AT]
  out.known |= POSITION | TURN | EVEN
  return true
}

/** Turns a local rotation by a turn that is given in the scene, and need not be of unit length. */
export function turnLocalBy({ parent, localAt: at }: Frame, locals: Float64Array, turn: Readonly<Quat>): void {
  const { turnX: px, turnY: py, turnZ: pz, turnW: pw } = parent

  // In the parent's axes it is the same angle, about an axis that is turned back by the parent's turn.
  const acrossX = 2 * (pz * turn[1] - py * turn[2])
  const acrossY = 2 * (px * turn[2] - pz * turn[0])
  const acrossZ = 2 * (py * turn[0] - px * turn[1])
  const ax = turn[0] + pw * acrossX + (pz * acrossY - py * acrossZ)
  const ay = turn[1] + pw * acrossY + (px * acrossZ - pz * acrossX)
  const az = turn[2] + pw * acrossZ + (py * acrossX - px * acrossY)
  const aw = turn[3]

  const bx = locals[at + 3]
  const by = locals[at + 4]
  const bz = locals[at + 5]
  const bw = locals[at + 6]
  const x = ax * bw + aw * bx + (ay * bz - az * by)
  const y = ay * bw + aw * by + (az * bx - ax * bz)
  const z = az * bw + aw * bz + (ax * by - ay * bx)
  const w = aw * bw - ax * bx - (ay * by + az * bz)
  const scale = 1 / Math.sqrt(x * x + y * y + (z * z + w * w))
  locals[at + 3] = x * scale
  locals[at + 4] = y * scale
  locals[at + 5] = z * scale
  locals[at + 6] = w * scale
}

/** Sets a local rotation such that its parent's turn times it is `wanted`. */
export function setLocalTurn({ parent, localAt: at }: Frame, locals: Float64Array, wanted: Readonly<Quat>): void {
  const { turnX: px, turnY: py, turnZ: pz, turnW: pw } = parent
  const x = pw * wanted[0] - px * wanted[3] + (pz * wanted[1] - py * wanted[2])
  const y = pw * wanted[1] - py * wanted[3] + (px * wanted[2] - pz * wanted[0])
  const z = pw * wanted[2] - pz * wanted[3] + (py * wanted[0] - px * wanted[1])
  const w = pw * wanted[3] + px * wanted[0] + (py * wanted[1] + pz * wanted[2])
  const scale = 1 / Math.sqrt(x * x + y * y + (z * z + w * w))
  locals[at + 3] = x * scale
  locals[at + 4] = y * scale
  locals[at + 5] = z * scale
  locals[at + 6] = w * scale
}

/** The turn that, applied after `from`, gives the frame's. */
export function turnSince(out: Quat, from: Readonly<Quat>, { turnX, turnY, turnZ, turnW }: Frame): Quat {
  const x = from[0]
  const y = from[1]
  const z = from[2]
  const w = from[3]
  out[0] = turnX * w - turnW * x + (turnZ * y - turnY * z)
  out[1] = turnY * w - turnW * y + (turnX * z - turnZ * x)
  out[2] = turnZ * w - turnW * z + (turnY * x - turnX * y)
  out[3] = turnW * w + turnX * x + (turnY * y + turnZ * z)
  return out
}
