import { quat } from 'gl-matrix'
import { offset, sum } from '../autorig/vectors.ts'
import { newQuat, newVec3, rotateAbout, X_AXIS, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { farthestAlong } from '../rig/extremity.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { endOf } from '../rig/rig.ts'
import type { Limbs } from './alignment.ts'
import { turned } from './body.ts'
import { applyPairs, type Bodies, type Pair, pairOf } from './pairs.ts'

const MOST_BEND_RADIANS = 75 * RADIANS_PER_DEGREE
const HALVINGS = 12

/** A foot's toes. They do as the other's do, if it has any, and bend up rather than go into the floor. */
export class Toes {
  private readonly bodies: Bodies
  private readonly pairs: Pair[]
  private readonly toes: { node: number; toTip: Vec3 }[]

  constructor(bodies: Bodies, [theirs, ours]: Limbs) {
    const [source, target] = bodies
    const [leader] = source.rest.soleOf(theirs).toeNodes
    const { toeNodes, contactsFromEnd } = target.rest.soleOf(ours)
    const tip = sum(target.atRest(endOf(ours)), farthestAlong(contactsFromEnd, Z_AXIS))
    this.bodies = bodies
    this.pairs = leader === undefined ? [] : toeNodes.map((node) => pairOf(node, leader))
    this.toes = toeNodes.map((node) => ({ node, toTip: offset(target.atRest(node), tip) }))
  }

  follow(played: PoseBuffer, pose: PoseBuffer): void {
    applyPairs(this.pairs, this.bodies, played, pose)
    for (const { node, toTip } of this.toes) {
      const turn = this.bodies[1].turnOf(node, pose)
      const height = pose.positionOf(node, newVec3())[1]
      const tipAt = (radians: number): Vec3 => turned(rotateAbout(newVec3(), toTip, X_AXIS, -radians), turn)
      const isClearAt = (radians: number): boolean => height + tipAt(radians)[1] >= 0
      if (isClearAt(0) || tipAt(MOST_BEND_RADIANS)[1] < tipAt(0)[1]) continue
      let radians = MOST_BEND_RADIANS
      for (let halving = 1; halving <= HALVINGS; halving++) {
        const less = radians - MOST_BEND_RADIANS / 2 ** halving
        if (isClearAt(less)) radians = less
      }
      pose.turnBy(node, quat.setAxisAngle(newQuat(), turned(X_AXIS, turn), -radians) as Quat)
    }
  }
}
