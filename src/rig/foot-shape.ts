import { vec3 } from 'gl-matrix'
import { newVec3, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { centreOf, farthestAlong } from '../math/vectors.ts'
import type { Extremity, Spot } from './extremity.ts'
import { isWithin } from './skeleton.ts'

/** In body heights: how near the floor a foot's skin, or failing that its lowest joint, is when it stands on it. */
const STANDING_SKIN = 0.015
const STANDING_JOINT = 0.08
/** In body heights: how far a foot that is only a joint is taken to reach forward. */
const BARE_REACH = 0.1
/** Shares of the foot's size. Skin higher than the tread is instep or hock. */
const TREAD_HEIGHT = 0.2
const LEAST_HALF_WIDTH = 0.13
/** Shares of the reach from the ankle to the toe tip. */
const GUESSED_HEEL = 0.25
const NEAREST_TOE = 0.2
/** A foot that seems to point farther from straight ahead than this cosine is a hoof or a claw. */
const MOST_SPLAYED = 0.5
/** The outline's width in rows from the heel to the toe tip, as shares of the widest. */
const ROW_WIDTHS = [0.7, 0.85, 1, 1, 0.7]

/** Where a foot or a hand touches and what it rolls about, at rest, from its end joint and in scene axes. */
export interface SoleShape {
  contacts: Vec3[]
  /** From the sole into the foot, or from the palm into the hand. */
  up: Readonly<Vec3>
  /** The heel lifts right-handedly about this. */
  rollAxis: Vec3
  heel: Vec3
  /** The toes' own hinge, so that they need not move as the heel lifts. With no toes, it is the tip. */
  ball: Vec3
  tip: Vec3
  toeNodes: number[]
}

export function footShapeOf(foot: Extremity): SoleShape {
  const hasSkin = foot.skin.length > 0
  const points = hasSkin ? foot.skin.map(({ fromEnd }) => fromEnd) : pointsWithoutSkin(foot)
  const lowest = farthestAlong(points, [0, -1, 0])[1]
  const floor = -foot.endInScene[1]
  const isStanding = Math.abs(lowest - floor) < (hasSkin ? STANDING_SKIN : STANDING_JOINT) * foot.bodyMetres
  const level = isStanding ? floor : lowest

  const size = points.reduce((most, point) => Math.max(most, vec3.length(point)), 0)
  const tread = hasSkin ? points.filter((point) => point[1] <= lowest + TREAD_HEIGHT * size) : points
  const forward = foot.isFlat ? ([centreOf(tread)[0] < 0 ? -1 : 1, 0, 0] as Vec3) : forwardOf(tread, size)
  const rollAxis = vec3.cross(newVec3(), Y_AXIS, forward) as Vec3
  const [rear, front] = spanAlong(tread, forward)
  // A foot that is longer than its ankle is high has a heel, though its skin may not show one. A paw has none.
  const back = rear >= 0 && front > -level ? -GUESSED_HEEL * front : rear
  const [right, left] = spanAlong(tread, rollAxis)
  const halfWidth = Math.max((left - right) / 2, LEAST_HALF_WIDTH * (front - back))
  const onSole = (ahead: number, aside: number): Vec3 => {
    const point: Vec3 = [0, level, 0]
    vec3.scaleAndAdd(point, point, forward, ahead)
    return vec3.scaleAndAdd(point, point, rollAxis, (left + right) / 2 + aside) as Vec3
  }

  const contacts = ROW_WIDTHS.flatMap((width, row) => {
    const ahead = back + ((front - back) * row) / (ROW_WIDTHS.length - 1)
    return [-1, 0, 1].map((side) => onSole(ahead, side * width * halfWidth))
  })
  // The ankle is what touches when the foot is on its side or upside down.
  contacts.push([0, Math.max(level, 0), 0])
  const toes = toesOf(foot, forward, front)
  const hinges = toes.map(({ fromEnd }) => fromEnd)
  const tip = onSole(front, 0)
  // About the foremost hinge, a paw's other toes rise rather than sink.
  const ball = toes.length > 0 ? farthestAlong(hinges, forward) : tip
  return { contacts, up: Y_AXIS, rollAxis, heel: onSole(back, 0), ball, tip, toeNodes: toes.map(({ node }) => node) }
}

function pointsWithoutSkin({ joints, bodyMetres }: Extremity): Vec3[] {
  const points = joints.length > 0 ? joints.map(({ fromEnd }) => fromEnd) : [[0, 0, BARE_REACH * bodyMetres] as Vec3]
  return [newVec3(), ...points]
}

/** From the ankle toward the middle of the tread, so that a foot that is turned out rolls along itself. */
function forwardOf(tread: readonly Vec3[], size: number): Readonly<Vec3> {
  const [x, , z] = centreOf(tread)
  const offset = Math.hypot(x, z)
  if (!(offset > TREAD_HEIGHT * size && z > MOST_SPLAYED * offset)) return Z_AXIS
  return [x / offset, 0, z / offset]
}

function spanAlong(points: readonly Vec3[], axis: Readonly<Vec3>): [low: number, high: number] {
  const least = farthestAlong(points, vec3.negate(newVec3(), axis) as Vec3)
  return [vec3.dot(least, axis), vec3.dot(farthestAlong(points, axis), axis)]
}

/** The topmost joints that lie ahead of the ankle and bend something. End markers and heel helpers do not. */
function toesOf({ skeleton, joints, skin }: Extremity, forward: Readonly<Vec3>, front: number): Spot[] {
  const toes: Spot[] = []
  for (const joint of joints) {
    const ahead = vec3.dot(joint.fromEnd, forward)
    if (ahead <= NEAREST_TOE * front || ahead >= front) continue
    if (toes.some((toe) => isWithin(skeleton, joint.node, toe.node))) continue
    if (skin.length === 0 || skin.some(({ node }) => isWithin(skeleton, node, joint.node))) toes.push(joint)
  }
  return toes
}
