import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { RigidSpace } from './space.ts'
import type { Step, StepContext } from './step.ts'

/** In metres, and in the parts of a quaternion. A smaller move is rounding, and would disturb an untouched pose. */
const NEGLIGIBLE = 1e-9

const end = new RigidSpace()
const point = newVec3()
const turn = newQuat()

/** Takes a joint along with the end of a chain, as if its parent were fixed to that end as the base pose has it. */
export class CarryStep implements Step {
  readonly top: number
  /** From where the joint's own parent puts it to where it is carried. */
  readonly move = new RigidSpace()
  private readonly endNode: number
  private readonly context: StepContext
  private readonly parentInEnd = { position: newVec3(), rotation: newQuat() }

  constructor(node: number, endNode: number, context: StepContext) {
    this.top = node
    this.endNode = endNode
    this.context = context
  }

  /** Comes when the pose is still the rest pose or the imported clip. */
  noteBase(): void {
    const { position, rotation } = this.parentInEnd
    this.readParent(position, rotation)
    this.readEnd()
    end.fromScene('position', position)
    end.fromScene('rotation', rotation)
  }

  run(): boolean {
    const { move, top, parentInEnd } = this
    const { pose } = this.context
    this.context.poseNode(this.endNode)
    this.readEnd()
    end.toScene('position', vec3.copy(move.origin, parentInEnd.position) as Vec3)
    end.toScene('rotation', quat.copy(move.rotation, parentInEnd.rotation) as Quat)
    this.readParent(point, turn)
    turnBetween(move.rotation, turn, move.rotation)
    vec3.subtract(move.origin, move.origin, vec3.transformQuat(point, point, move.rotation))
    if (vec3.length(move.origin) + vec3.length(move.rotation) < NEGLIGIBLE) return false

    move.toScene('position', pose.positionOf(top, point))
    move.toScene('rotation', pose.rotationOf(top, turn))
    pose.moveTo(top, point)
    pose.turnTo(top, turn)
    return true
  }

  private readEnd(): void {
    this.context.pose.positionOf(this.endNode, end.origin)
    this.context.pose.rotationOf(this.endNode, end.rotation)
  }

  private readParent(outPositionInScene: Vec3, outRotationInScene: Quat): void {
    this.context.pose.pointFromParent(this.top, vec3.zero(outPositionInScene) as Vec3)
    this.context.pose.parentRotationOf(this.top, outRotationInScene)
  }
}
