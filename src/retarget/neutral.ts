// A capture's rest pose is often no pose to stand in: its feet are rolled, or it is just its first frame.
import { quat, vec3 } from 'gl-matrix'
import {
  angleBetween,
  NO_TURN,
  newQuat,
  newVec3,
  shortestTurn,
  turnFromAxes,
  unitAcross,
  unrotate,
  Y_AXIS,
} from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { centreOf, direction, unit } from '../math/vectors.ts'
import type { Body } from './body.ts'
import type { Performance } from './performance.ts'

/** A standing leg's shin leans no farther than this. */
const STANDING_RADIANS = 35 * RADIANS_PER_DEGREE
/** The share of its standing frames, those with the lowest ankle, in which a foot is taken to be flat. */
const FLAT_SHARE = 0.3
const MOST_FLAT_FRAMES = 30
/** A foot that seems flat at more than this from its rest is on its toes throughout. */
const MOST_FOOT_RADIANS = 45 * RADIANS_PER_DEGREE
/** A trunk that rests within this of upright is only standing in its own way. */
const OWN_POSTURE_RADIANS = 15 * RADIANS_PER_DEGREE

interface FootTrace {
  /** The foot, and its toes if it has any. */
  nodes: readonly number[]
  ankles: readonly Vec3[]
  knees: readonly Vec3[]
  stillness: readonly number[]
}

/** Takes a foot to be level as it is when it is stood on. */
export function flattenFoot(
  performance: Performance,
  body: Body,
  { nodes, ankles, knees, stillness }: FootTrace,
): void {
  const standing = [...ankles.keys()]
    .filter((frame) => stillness[frame] > 0.5)
    .filter((frame) => angleBetween(direction(ankles[frame], knees[frame]), Y_AXIS) < STANDING_RADIANS)
    .sort((a, b) => ankles[a][1] - ankles[b][1])
  const flat = standing.slice(0, Math.ceil(FLAT_SHARE * standing.length))
  if (flat.length === 0) return
  const frames = flat.filter((_, i) => i % Math.ceil(flat.length / MOST_FLAT_FRAMES) === 0)
  for (const node of nodes) {
    const ups = frames.map((frame) => unrotate(newVec3(), Y_AXIS, body.turnOf(node, performance.poseAt(frame))))
    const upAtRest = unit(centreOf(ups))
    if (angleBetween(upAtRest, Y_AXIS) < MOST_FOOT_RADIANS)
      body.correctNeutral(node, shortestTurn(newQuat(), upAtRest, Y_AXIS))
  }
}

/** Takes a trunk that rests bent or twisted to be neutral when it is upright, with hips and shoulders square. */
export function straightenTrunk(body: Body, trunk: readonly number[], above: readonly number[]): void {
  const [hips, shoulders] = ['Leg', 'Arm'].map((limb) =>
    ['right', 'left'].flatMap((side) => body.chainNamed(side + limb) ?? []).map(({ joints }) => body.atRest(joints[0])),
  )
  if (hips.length < 2 || shoulders.length < 2) return
  const byLimbs = direction(centreOf(hips), centreOf(shoulders))
  const bySpine = direction(body.atRest(trunk[0]), body.atRest(above.at(-1) ?? trunk[trunk.length - 1]))
  // Thighs that are set well forward of an upright spine are no stoop.
  const up = bySpine[1] > Math.max(byLimbs[1], Math.cos(OWN_POSTURE_RADIANS)) ? bySpine : byLimbs
  const [low, high] = [hips, shoulders].map(([right, left]): Readonly<Quat> => {
    const turn = turnFromAxes(newQuat(), unitAcross(newVec3(), direction(right, left), up), up)
    return 2 * Math.asin(vec3.length(turn)) > OWN_POSTURE_RADIANS ? (quat.conjugate(turn, turn) as Quat) : NO_TURN
  })
  for (const node of above) body.correctNeutral(node, high)
  for (const [i, node] of trunk.entries())
    body.correctNeutral(node, quat.slerp(newQuat(), low, high, i / Math.max(trunk.length - 1, 1)) as Quat)
}
