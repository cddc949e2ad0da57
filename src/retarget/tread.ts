import { quat, vec3 } from 'gl-matrix'
import { NO_TURN, newQuat, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { farthestAlong, offset, sum, turned } from '../math/vectors.ts'
import { extremityOf } from '../rig/extremity.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { type Body, lowestOf, outermostOf } from './body.ts'

/** In leg lengths, for a foot that is only a joint. */
const USUAL_FOOT = { ankleHeight: 0.07, toBall: 0.15 }

/** Toes that are bent up as far as they go. */
export const BENT_TOES = quat.rotateX(newQuat(), NO_TURN, -75 * RADIANS_PER_DEGREE) as Readonly<Quat>

/** The part of a sole that bears weight, from the ankle, while the foot is flat. */
export interface Tread {
  points: Vec3[]
  ball: Vec3
  ankleMetres: number
  /** The outline of the toes, straight and bent. They give way, so only the higher of the two counts. */
  toes: Vec3[][]
}

/** Of the ankle's height: how far the foot reaches from it on every side. */
const GIRTH = 0.55

/** How squarely a sole faces down, as a cosine, where it can first be levelled and where it can be all the way. */
const LEVELLING = [0, 0.4] as const

export const lowestOfTread = ({ points, toes }: Tread, turn: Readonly<Quat>): number =>
  Math.min(lowestOf(points, turn), Math.max(...toes.map((outline) => lowestOf(outline, turn))))

/** How far below the ankle the foot reaches when it is turned. */
export const depthOf = (tread: Tread, turn: Readonly<Quat>): number =>
  Math.max(-lowestOfTread(tread, turn), GIRTH * tread.ankleMetres)

/** The same, once it has given way to the floor. A foot that points straight down has no way to give. */
export function leastDepthOf(tread: Tread, turn: Readonly<Quat>): number {
  const depth = depthOf(tread, turn)
  return depth - Math.max(depth - tread.ankleMetres, 0) * smoothstep(...LEVELLING, turned(Y_AXIS, turn)[1])
}

export function treadOf(body: Body, leg: Chain): Tread {
  const { contactsFromEnd, toeNodes } = body.rest.soleOf(leg)
  const level = farthestAlong(contactsFromEnd, [0, -1, 0])[1]
  const hinges = toeNodes.map((toe) => offset(body.atRest(endOf(leg)), body.atRest(toe)))
  const tip = farthestAlong(contactsFromEnd, Z_AXIS)
  const hinge = hinges.length > 0 ? farthestAlong(hinges, Z_AXIS) : tip
  const [x, , z] = hinge
  const ball: Vec3 = [x, level, z]
  const isBehindBall = (point: Vec3): boolean => point[0] * x + point[2] * z <= x * x + z * z
  // A foot that is rolled over stands on its side.
  const { skin } = extremityOf(endOf(leg), body.rest.pose, body.model, body.actor.fileToScene, leg.carried)
  const sides = skin.map(({ fromEnd }) => fromEnd).filter((point) => point[1] > level && point[1] < 0)
  const toes = outermostOf([tip, ...contactsFromEnd.filter((point) => !isBehindBall(point))])
  return {
    points: outermostOf([ball, ...[...contactsFromEnd, ...sides].filter(isBehindBall)]),
    ball,
    ankleMetres: -level,
    toes: [toes, toes.map((point) => sum(hinge, turned(offset(hinge, point), BENT_TOES)))],
  }
}

/** Of a foot with no skin, once its neutral turn is one that lies flat. */
export function bareTreadOf(body: Body, leg: Chain): Tread {
  const [toe] = body.rest.soleOf(leg).toeNodes
  const usual = vec3.scale([0, 0, 0], [0, -USUAL_FOOT.ankleHeight, USUAL_FOOT.toBall], body.legMetres) as Vec3
  const [x, y, z] = toe === undefined ? usual : flattened(body, leg, toe)
  const level = Math.min(y, usual[1])
  const ball: Vec3 = [x, level, z]
  return { points: [[0, level, 0], ball], ball, ankleMetres: -level, toes: [[ball]] }
}

function flattened(body: Body, leg: Chain, toe: number): Vec3 {
  const [x, y, z, w] = body.turnOf(body.extremityOf(leg), body.rest.pose)
  return turned(offset(body.atRest(endOf(leg)), body.atRest(toe)), [x, y, z, -w])
}
