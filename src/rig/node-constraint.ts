// A VRM's node constraints: one node turned by another, as a sleeve is by its arm.
import { quat, vec3 } from 'gl-matrix'
import { directionBetween, NO_TURN, newQuat, newVec3, shortestTurn, unrotate } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { partAbout } from './flat-pose.ts'
import type { NodeConstraint } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { isWithin, type Skeleton } from './skeleton.ts'

const turn = newQuat()
const sourceInParent = newVec3()
const originInParent = newVec3()
const direction = newVec3()

/** Less those that wait for themselves, as a source must be placed, by all above it, before it is read. */
export function withoutCircles(constraints: readonly NodeConstraint[], skeleton: Skeleton): NodeConstraint[] {
  const awaited = constraints.map(({ source }) =>
    [...constraints.keys()].filter((other) => isWithin(skeleton, source, constraints[other].node)),
  )
  return constraints.filter((_, own) => {
    const reached = new Set(awaited[own])
    for (const each of reached) for (const other of awaited[each]) reached.add(other)
    return !reached.has(own)
  })
}

export class ConstrainedNode {
  private readonly constraint: NodeConstraint
  private readonly restLocal = newQuat()
  private readonly fromRestLocal = newQuat()
  private readonly fromSourceRestLocal = newQuat()

  constructor(constraint: NodeConstraint, restPose: PoseBuffer) {
    this.constraint = constraint
    restPose.readLocal(constraint.node, 'rotation', this.restLocal)
    restPose.readLocal(constraint.source, 'rotation', this.fromSourceRestLocal)
    quat.conjugate(this.fromRestLocal, this.restLocal)
    quat.conjugate(this.fromSourceRestLocal, this.fromSourceRestLocal)
  }

  /** It starts from rest, so whatever turn the node had counts for nothing. */
  apply(pose: PoseBuffer): void {
    const { node, source, kind, axis, weight } = this.constraint
    if (kind === 'aim') {
      pose.pointToParent(node, pose.positionOf(source, sourceInParent))
      pose.readLocal(node, 'translation', originInParent)
      // With its source at its own place, it stays at rest.
      directionBetween(vec3.transformQuat(direction, axis, this.restLocal) as Vec3, originInParent, sourceInParent)
      shortestTurn(turn, axis, unrotate(direction, direction, this.restLocal))
    } else {
      pose.readLocal(source, 'rotation', turn)
      if (kind === 'rotation') quat.multiply(turn, this.fromSourceRestLocal, turn)
      else {
        quat.multiply(turn, turn, this.fromSourceRestLocal)
        quat.multiply(turn, quat.multiply(turn, this.fromRestLocal, turn), this.restLocal)
        partAbout(turn, turn, axis)
      }
    }
    if (weight < 1) quat.slerp(turn, NO_TURN, turn, weight)
    quat.multiply(turn, this.restLocal, turn)
    pose.writeLocal(node, 'rotation', turn)
  }
}
