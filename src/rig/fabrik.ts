// Forward and backward reaching, after Aristidou and Lasenby (2011).
import { quat, vec3 } from 'gl-matrix'
import { angleBetween, directionBetween, newQuat, newVec3, unitAcross } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { BoneLine } from './bone-line.ts'

const LANDED_METRES = 1e-8
const MOST_PASSES = 12
const MOST_HINGES = 200

const root = newVec3()
const target = newVec3()
const gap = newVec3()
const inner: Vec3 = [0, 1, 0]
const outer: Vec3 = [0, 1, 0]
const normal = newVec3()
const turn = newQuat()

/** Lands the tip at `span` along `axis` from the root. The span is one that the line can make. */
export function landTip(line: BoneLine, axis: Readonly<Vec3>, span: number): void {
  vec3.scaleAndAdd(target, vec3.copy(root, line.root), axis, span)
  for (let pass = 0; pass < MOST_PASSES && vec3.distance(line.tip, target) > LANDED_METRES; pass++) reachBothWays(line)
  // FABRIK crawls when the bones are nearly in line, stretched or folded, so the last of the gap is closed exactly.
  const hingeCount = line.boneCount - 1
  for (let i = 0; hingeCount > 0 && i < MOST_HINGES && Math.abs(line.span - span) > LANDED_METRES; i++) {
    hingeToSpan(line, 1 + (((hingeCount >> 1) + i) % hingeCount), span)
  }
  line.aimAlong(axis)
}

function reachBothWays({ points, lengths, boneCount, reach, tip }: BoneLine): void {
  // Every point takes its share of the gap. Were the tip alone moved, the last few bones would hook.
  vec3.subtract(gap, target, tip)
  let travelled = 0
  for (let bone = 0; bone < boneCount; bone++) {
    travelled += lengths[bone]
    vec3.scaleAndAdd(points[bone + 1], points[bone + 1], gap, travelled / reach)
  }
  for (let bone = boneCount - 1; bone >= 0; bone--) follow(points[bone], points[bone + 1], lengths[bone])
  vec3.copy(points[0], root)
  for (let bone = 0; bone < boneCount; bone++) follow(points[bone + 1], points[bone], lengths[bone])
}

function follow(point: Vec3, leader: Readonly<Vec3>, length: number): void {
  directionBetween(vec3.set(outer, 0, 1, 0) as Vec3, leader, point)
  vec3.scaleAndAdd(point, leader, outer, length)
}

/** Takes the line for two rigid parts that meet at a point, and opens or shuts them toward the span. */
function hingeToSpan(line: BoneLine, pivot: number, span: number): void {
  const innerLength = directionBetween(inner, line.root, line.points[pivot])
  const outerLength = directionBetween(outer, line.points[pivot], line.tip)
  if (Math.min(innerLength, outerLength) < LANDED_METRES) return
  const flexCosine = (span ** 2 - innerLength ** 2 - outerLength ** 2) / (2 * innerLength * outerLength)
  const radians = Math.acos(clamp(flexCosine, -1, 1)) - angleBetween(inner, outer)
  unitAcross(normal, vec3.cross(normal, inner, outer) as Vec3, inner)
  line.turnAbout(pivot, quat.setAxisAngle(turn, normal, radians) as Quat)
}
