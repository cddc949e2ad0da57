import { quat } from 'gl-matrix'
import { offset, sum } from '../autorig/vectors.ts'
import { NO_TURN, newQuat, newVec3, shortestTurn, turnBetween, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { farthestAlong } from '../rig/extremity.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { endOf } from '../rig/rig.ts'
import type { Limbs } from './alignment.ts'
import { lowestOf, turned } from './body.ts'
import { applyPairs, type Bodies, type Pair, pairOf } from './pairs.ts'
import { treadOf } from './tread.ts'

const MOST_TOE_RADIANS = 75 * RADIANS_PER_DEGREE
/** In leg lengths: how far a sole or a toe may sink before it gives way. */
const SINKING = 0.004
const HALVINGS = 12

/** A foot that is longer or wider than the motion's would go into the floor. It gives way, and its ankle stays. */
export class FootFollower {
  private readonly bodies: Bodies
  private readonly ankle: number
  private readonly tread: Vec3[]
  private readonly toePairs: Pair[]
  private readonly toes: { node: number; toTip: Vec3 }[]

  constructor(bodies: Bodies, [theirs, ours]: Limbs) {
    const [source, target] = bodies
    const [leader] = source.rest.soleOf(theirs).toeNodes
    const { toeNodes, contactsFromEnd } = target.rest.soleOf(ours)
    const tip = sum(target.atRest(endOf(ours)), farthestAlong(contactsFromEnd, Z_AXIS))
    this.bodies = bodies
    this.ankle = endOf(ours)
    this.tread = treadOf(target, ours).points
    this.toePairs = leader === undefined ? [] : toeNodes.map((node) => pairOf(node, leader))
    this.toes = toeNodes.map((node) => ({ node, toTip: offset(target.atRest(node), tip) }))
  }

  keepOutOfFloor(pose: PoseBuffer): void {
    const up = turned(Y_AXIS, this.bodies[1].turnOf(this.ankle, pose))
    if (up[1] > 0) this.turnClear(this.ankle, this.tread, shortestTurn(newQuat(), up, Y_AXIS), pose)
  }

  /** They do as the other's do, if it has any. */
  turnToes(played: PoseBuffer, pose: PoseBuffer): void {
    applyPairs(this.toePairs, this.bodies, played, pose)
    for (const { node, toTip } of this.toes) {
      const [, target] = this.bodies
      const bentUp = quat.rotateX(newQuat(), target.turnOf(this.ankle, pose), -MOST_TOE_RADIANS) as Quat
      this.turnClear(node, [toTip], turnBetween(newQuat(), target.turnOf(node, pose), bentUp), pose)
    }
  }

  /** Turns a joint by as little of a turn as lifts some points of it out of the floor. */
  private turnClear(node: number, points: readonly Vec3[], fullTurn: Quat, pose: PoseBuffer): void {
    const [, target] = this.bodies
    const turn = target.turnOf(node, pose)
    const height = pose.positionOf(node, newVec3())[1] + SINKING * target.legMetres
    const partOf = (share: number): Quat => quat.slerp(newQuat(), NO_TURN, fullTurn, share) as Quat
    const heightAt = (share: number): number =>
      height + lowestOf(points, quat.multiply(newQuat(), partOf(share), turn) as Quat)
    if (heightAt(0) >= 0 || heightAt(1) < heightAt(0)) return
    let share = 1
    for (let halving = 1; halving <= HALVINGS; halving++)
      if (heightAt(share - 2 ** -halving) >= 0) share -= 2 ** -halving
    pose.turnBy(node, partOf(share))
  }
}
