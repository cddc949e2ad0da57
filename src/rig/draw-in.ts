import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { BoneLine } from './bone-line.ts'
import { turnOfVector } from './turn-vector.ts'

const STEPS = 12
/** Each step covers this much of the way left, so the steps shrink as the string does. */
const STEP_SHARE = 0.4
/** Keeps the turns small when every joint lies on the string, and so has no leverage. As a share of the reach. */
const LEAST_LEVER = 0.02

const chord = newVec3()
const lever = newVec3()
const start = newVec3()
const bone = newVec3()
const carried = newQuat()
const turn = newQuat()

/**
 * Brings a curved line's tip nearer its root, as a string draws a bow: each joint bends by its distance from the string.
 * FABRIK alone would crease the line over so long a way.
 */
export function drawIn(line: BoneLine, metres: number): void {
  const { points, boneCount, root } = line
  const span = line.span - metres
  for (let step = 0; step < STEPS; step++) {
    line.chord(chord)
    let leverage = (LEAST_LEVER * line.reach) ** 2
    for (let i = 1; i < boneCount; i++) leverage += vec3.squaredLength(leverAt(points[i], root))

    const tension = (STEP_SHARE * (line.span - span)) / leverage
    quat.identity(carried)
    vec3.copy(start, points[1])
    for (let i = 1; i < boneCount; i++) {
      quat.multiply(carried, carried, turnOfVector(turn, leverAt(start, root), tension))
      vec3.transformQuat(bone, vec3.subtract(bone, points[i + 1], start), carried)
      vec3.copy(start, points[i + 1])
      vec3.add(points[i + 1], points[i], bone)
    }
  }
}

function leverAt(point: Readonly<Vec3>, root: Readonly<Vec3>): Vec3 {
  return vec3.cross(lever, vec3.subtract(lever, point, root), chord) as Vec3
}
