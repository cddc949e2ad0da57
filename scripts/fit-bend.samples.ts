// Captured limbs, set on a T-posed puppet, and how far the bend model misses each.
import { quat, vec3 } from 'gl-matrix'
import {
  across,
  angleAbout,
  directionBetween,
  newQuat,
  newVec3,
  rotateAbout,
  turnBetween,
  turnFromAxes,
} from '../src/math/geometry.ts'
import { clamp, smoothstep, wrapRadians } from '../src/math/scalar.ts'
import type { Quat, Vec3 } from '../src/math/types.ts'
import { liftClavicle } from '../src/rig/clavicle.ts'
import type { Limb } from '../src/rig/limb.ts'
import { followEndTurn, headingAlong, type LimbKind, naturalBend } from '../src/rig/natural-bend.ts'
import { PoseBuffer } from '../src/rig/pose-buffer.ts'
import { subtreeEndsOf } from '../src/rig/skeleton.ts'

export interface Sample {
  subject: string
  kind: LimbKind
  axis: Vec3
  extension: number
  /** The person's own bend, and how far their joint stands off the axis, in limb lengths. */
  bend: Vec3
  radius: number
  /** How the lower bone would carry the end with that bend. */
  carriedTurn: Quat
  endTurn: Quat | null
  /** How much of the rest pose's own bend is left at this target. */
  restShare: number
}

/** Left limbs of unit length, with their first joint on the origin. */
const REST: Record<LimbKind['type'], { axis: Vec3; bend: Vec3 }> = {
  arm: { axis: [1, 0, 0], bend: [0, 0, -1] },
  leg: { axis: [0, -1, 0], bend: [0, 0, 1] },
}
const UPPER_LENGTH = 0.52
const CLAVICLE_LENGTH = 0.27
/** As in the evaluator, in limb lengths. */
const REST_BEND_RANGE = 0.9
const NO_TURN = newQuat()

const parents = Int32Array.of(-1, 0, 1, 2)
const offsets = [-CLAVICLE_LENGTH, CLAVICLE_LENGTH, UPPER_LENGTH, 1 - UPPER_LENGTH]
const restLocals = Float64Array.from(offsets.flatMap((x) => [x, 0, 0, ...NO_TURN, 1, 1, 1]))
const armPose = new PoseBuffer(
  { names: [], parents, subtreeEnds: subtreeEndsOf(parents), restLocals, joints: [] },
  { position: newVec3(), rotation: NO_TURN, scale: 1 },
)

function shoulderFor(target: Vec3): Vec3 {
  armPose.reset()
  const limb: Limb = { upper: 1, lower: 2, end: 3, hingeInUpper: [0, -1, 0] }
  liftClavicle({ node: 0, limb, side: 'left', strength: 1 }, target, NO_TURN, armPose)
  return armPose.positionOf(1, newVec3())
}

export function sampleOf(
  subject: string,
  type: LimbKind['type'],
  middle: Vec3,
  end: Vec3,
  endTurn: Quat | null,
): Sample {
  const [axis, bend, rest] = [newVec3(), newVec3(), REST[type]]
  const extension = directionBetween(axis, type === 'arm' ? shoulderFor(end) : newVec3(), end)
  const radius = vec3.length(across(bend, middle, vec3.normalize(bend, end) as Vec3))
  vec3.normalize(bend, across(bend, bend, axis))

  const [span, lower] = [Math.min(extension, 1), 1 - UPPER_LENGTH]
  const lowerOffAxis = Math.acos(clamp((span ** 2 + lower ** 2 - UPPER_LENGTH ** 2) / (2 * span * lower), -1, 1))
  const hinge = vec3.cross(newVec3(), bend, axis) as Vec3
  const restFrame = turnFromAxes(newQuat(), rest.axis, vec3.cross(newVec3(), rest.bend, rest.axis) as Vec3)
  const frame = turnFromAxes(newQuat(), rotateAbout(newVec3(), axis, hinge, lowerOffAxis), hinge)
  const carriedTurn = turnBetween(frame, restFrame, frame)
  const restShare = 1 - smoothstep(0, REST_BEND_RANGE, vec3.distance(end, rest.axis))
  return { subject, kind: { type, side: 'left' }, axis, extension, bend, radius, carriedTurn, endTurn, restShare }
}

/** Right limbs are mirrored into left ones. */
export function samplesIn(csv: string): Sample[] {
  const [, ...lines] = csv.trim().split('\n')
  return lines.map((line, i) => {
    const [subject, chain, ...fields] = line.split(',')
    const numbers = fields.map(Number)
    if (numbers.length !== 10 || !numbers.every(Number.isFinite)) throw new Error(`Line ${i + 2} is not a limb.`)
    const mirror = chain.startsWith('left') ? 1 : -1
    const pointAt = (at: number): Vec3 => [mirror * numbers[at], numbers[at + 1], numbers[at + 2]]
    const turn = quat.normalize(newQuat(), [numbers[6], mirror * numbers[7], mirror * numbers[8], numbers[9]]) as Quat
    return sampleOf(subject, chain.endsWith('Arm') ? 'arm' : 'leg', pointAt(0), pointAt(3), turn)
  })
}

const modelBend = newVec3()
const carried = newQuat()

/** From the person's bend to the model's, in radians about the axis. */
export function missOf({ kind, axis, extension, bend, carriedTurn, endTurn, restShare }: Sample): number {
  const rest = REST[kind.type]
  const heading = headingAlong(axis, extension)
  const own =
    restShare && angleAbout(naturalBend(modelBend, kind, headingAlong(rest.axis, 1), NO_TURN), rest.bend, rest.axis)
  const miss = angleAbout(bend, naturalBend(modelBend, kind, heading, NO_TURN), axis) + own * restShare
  if (!endTurn) return wrapRadians(miss)
  rotateAbout(modelBend, bend, axis, miss)
  quat.multiply(carried, quat.setAxisAngle(carried, axis, miss), carriedTurn)
  followEndTurn(heading, kind, modelBend, carried, endTurn)
  return wrapRadians(miss + heading.followRadians)
}
