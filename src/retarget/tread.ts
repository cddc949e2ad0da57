import { vec3 } from 'gl-matrix'
import { offset } from '../autorig/vectors.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { extremityOf, farthestAlong } from '../rig/extremity.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { type Body, lowestOf, outermostOf, turned } from './body.ts'

/** In leg lengths, for a foot that is only a joint. */
const USUAL_FOOT = { ankleHeight: 0.07, toBall: 0.15 }

/** The part of a sole that bears weight, from the ankle, while the foot is flat. Toes give way, and are left out. */
export interface Tread {
  points: Vec3[]
  ball: Vec3
  ankleMetres: number
}

/** Of the ankle's height: how far the foot reaches from it on every side. */
const GIRTH = 0.55

/** How far below the ankle the foot reaches when it is turned. */
export const depthOf = ({ points, ankleMetres }: Tread, turn: Readonly<Quat>): number =>
  Math.max(-lowestOf(points, turn), GIRTH * ankleMetres)

export function treadOf(body: Body, leg: Chain): Tread {
  const { contactsFromEnd, toeNodes } = body.rest.soleOf(leg)
  const level = farthestAlong(contactsFromEnd, [0, -1, 0])[1]
  const hinges = toeNodes.map((toe) => offset(body.atRest(endOf(leg)), body.atRest(toe)))
  const [x, , z] = farthestAlong(hinges.length > 0 ? hinges : contactsFromEnd, [0, 0, 1])
  const ball: Vec3 = [x, level, z]
  const isBehindBall = (point: Vec3): boolean => point[0] * x + point[2] * z <= x * x + z * z
  // A foot that is rolled over stands on its side.
  const { skin } = extremityOf(endOf(leg), body.rest.pose, body.model, body.actor.fileToScene, leg.carried)
  const sides = skin.map(({ fromEnd }) => fromEnd).filter((point) => point[1] > level && point[1] < 0)
  return {
    points: outermostOf([ball, ...[...contactsFromEnd, ...sides].filter(isBehindBall)]),
    ball,
    ankleMetres: -level,
  }
}

/** Of a foot with no skin, once its neutral turn is one that lies flat. */
export function bareTreadOf(body: Body, leg: Chain): Tread {
  const [toe] = body.rest.soleOf(leg).toeNodes
  const usual = vec3.scale([0, 0, 0], [0, -USUAL_FOOT.ankleHeight, USUAL_FOOT.toBall], body.legMetres) as Vec3
  const [x, y, z] = toe === undefined ? usual : flattened(body, leg, toe)
  const level = Math.min(y, usual[1])
  const ball: Vec3 = [x, level, z]
  return { points: [[0, level, 0], ball], ball, ankleMetres: -level }
}

function flattened(body: Body, leg: Chain, toe: number): Vec3 {
  const [x, y, z, w] = body.turnOf(body.extremityOf(leg), body.rest.pose)
  return turned(offset(body.atRest(endOf(leg)), body.atRest(toe)), [x, y, z, -w])
}
