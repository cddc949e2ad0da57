import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, unrotate, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import { boneInto } from './bone-direction.ts'
import { extremityOf } from './extremity.ts'
import { footShapeOf, type SoleShape } from './foot-shape.ts'
import { handShapeOf } from './hand-shape.ts'
import type { Model } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'

/** The toes bend no farther than this. More roll goes on to their tips. */
const BREAK_DEGREES = 40
/** Past upright, the instep would go through the ground. */
const MOST_DEGREES = 90

const offset = newVec3()
const turn = newQuat()

/** The underside of a foot or a hand. A turn is the end joint's rotation away from rest, in scene axes. */
export class Sole {
  readonly type: 'foot' | 'hand'
  readonly toeNodes: readonly number[]
  /** The points that may touch the ground, at rest and in scene axes. */
  readonly contactsFromEnd: readonly Vec3[]
  /** Straight up when the sole or the palm lies flat on the floor. */
  readonly upAtRest: Readonly<Vec3>
  private readonly shape: SoleShape
  /** For each toe, as those of a carried foot are bent before it has been carried. */
  private readonly rollAxesInParent: readonly Vec3[]

  constructor(
    type: 'foot' | 'hand',
    end: number,
    restPose: PoseBuffer,
    model: Model,
    fileToScene: Placement,
    carried: readonly number[] = [],
  ) {
    const extremity = extremityOf(end, restPose, model, fileToScene, carried)
    this.type = type
    this.shape = type === 'foot' ? footShapeOf(extremity) : handShapeOf(extremity, boneInto(end, restPose) ?? Z_AXIS)
    this.toeNodes = this.shape.toeNodes
    this.contactsFromEnd = this.shape.contacts
    this.upAtRest = this.shape.up
    this.rollAxesInParent = this.toeNodes.map((toe) =>
      unrotate(newVec3(), this.shape.rollAxis, restPose.parentRotationOf(toe, turn)),
    )
  }

  /** Rocks back on the heel for negative degrees, and for positive lifts the heel about the ball, then the toe tip. */
  roll(degrees: number, targetInScene: Vec3, turnInScene: Quat): void {
    const { heel, ball, tip } = this.shape
    if (degrees < 0) this.pivot(heel, Math.max(degrees, -MOST_DEGREES), targetInScene, turnInScene)
    if (degrees > BREAK_DEGREES) {
      this.pivot(tip, Math.min(degrees, MOST_DEGREES) - BREAK_DEGREES, targetInScene, turnInScene)
    }
    if (degrees > 0) this.pivot(ball, Math.min(degrees, BREAK_DEGREES), targetInScene, turnInScene)
  }

  /** Once the foot has its rolled turn, bends the toes back by as much as it went about the ball. */
  keepToesDown(degrees: number, pose: PoseBuffer): void {
    if (!(degrees > 0)) return
    for (let i = 0; i < this.toeNodes.length; i++) {
      vec3.transformQuat(offset, this.rollAxesInParent[i], pose.parentRotationOf(this.toeNodes[i], turn))
      quat.setAxisAngle(turn, offset, -Math.min(degrees, BREAK_DEGREES) * RADIANS_PER_DEGREE)
      pose.turnBy(this.toeNodes[i], turn)
    }
  }

  private pivot(pivotFromEnd: Readonly<Vec3>, degrees: number, targetInScene: Vec3, turnInScene: Quat): void {
    vec3.add(targetInScene, targetInScene, vec3.transformQuat(offset, pivotFromEnd, turnInScene))
    quat.multiply(turnInScene, turnInScene, quat.setAxisAngle(turn, this.shape.rollAxis, degrees * RADIANS_PER_DEGREE))
    vec3.subtract(targetInScene, targetInScene, vec3.transformQuat(offset, pivotFromEnd, turnInScene))
  }
}
