import { quat } from 'gl-matrix'
import { NO_TURN, newQuat, newVec3, shortestTurn, turnBetween, Y_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { offset, sum, turned } from '../math/vectors.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { endOf } from '../rig/rig.ts'
import type { Limbs } from './alignment.ts'
import { lowestOf } from './body.ts'
import { applyPairs, type Bodies, type Pair, pairOf } from './pairs.ts'
import { BENT_TOES, lowestOfTread, type Tread, treadOf } from './tread.ts'

/** In leg lengths: how far a sole or a toe may sink before it gives way. */
const SINKING = 0.004
const HALVINGS = 12

/** A foot that is longer or wider than the motion's would go into the floor. It gives way, and its ankle stays. */
export class FootFollower {
  private readonly bodies: Bodies
  private readonly ankle: number
  private readonly tread: Tread
  private readonly toePairs: Pair[]
  private readonly toes: { node: number; outline: Vec3[] }[]

  constructor(bodies: Bodies, [theirs, ours]: Limbs) {
    const [source, target] = bodies
    const [leader] = source.rest.soleOf(theirs).toeNodes
    const { toeNodes } = target.rest.soleOf(ours)
    this.bodies = bodies
    this.ankle = endOf(ours)
    this.tread = treadOf(target, ours)
    this.toePairs = leader === undefined ? [] : toeNodes.map((node) => pairOf(node, leader))
    const straight = this.tread.toes[0].map((point) => sum(target.atRest(this.ankle), point))
    this.toes = toeNodes.map((node) => ({ node, outline: straight.map((point) => offset(target.atRest(node), point)) }))
  }

  keepOutOfFloor(pose: PoseBuffer): void {
    const up = turned(Y_AXIS, this.bodies[1].turnOf(this.ankle, pose))
    if (up[1] > 0)
      this.turnClear(this.ankle, (turn) => lowestOfTread(this.tread, turn), shortestTurn(newQuat(), up, Y_AXIS), pose)
  }

  /** They do as the other's do, if it has any. */
  turnToes(played: PoseBuffer, pose: PoseBuffer): void {
    applyPairs(this.toePairs, this.bodies, played, pose)
    for (const { node, outline } of this.toes) {
      const [, target] = this.bodies
      const lowestAt = (turn: Quat): number => lowestOf(outline, turn)
      const straight = target.turnOf(this.ankle, pose)
      const bent = quat.multiply(newQuat(), straight, BENT_TOES) as Quat
      // A foot that trails on its instep is cleared by straight toes.
      const clearest = lowestAt(bent) > lowestAt(straight) ? bent : straight
      this.turnClear(node, lowestAt, turnBetween(newQuat(), target.turnOf(node, pose), clearest), pose)
    }
  }

  /** Turns a joint by as little of a turn as lifts its lowest point out of the floor. */
  private turnClear(node: number, lowestAt: (turn: Quat) => number, fullTurn: Quat, pose: PoseBuffer): void {
    const [, target] = this.bodies
    const turn = target.turnOf(node, pose)
    const height = pose.positionOf(node, newVec3())[1] + SINKING * target.legMetres
    const partOf = (share: number): Quat => quat.slerp(newQuat(), NO_TURN, fullTurn, share) as Quat
    const heightAt = (share: number): number => height + lowestAt(quat.multiply(newQuat(), partOf(share), turn) as Quat)
    if (heightAt(0) >= 0 || heightAt(1) < heightAt(0)) return
    let share = 1
    for (let halving = 1; halving <= HALVINGS; halving++)
      if (heightAt(share - 2 ** -halving) >= 0) share -= 2 ** -halving
    pose.turnBy(node, partOf(share))
  }
}
