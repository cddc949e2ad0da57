import { quat, vec3 } from 'gl-matrix'
import {
  AFFINE_SIZE,
  affineOfPlacement,
  composeAffine,
  LOCAL_SIZE,
  type LocalPart,
  localPartAt,
  rotationOfAffine,
  transformPoint,
  turnLocalTo,
  untransformPoint,
} from '../math/affine.ts'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Skeleton } from './skeleton.ts'

const frame = newQuat()
const localTurn = newQuat()
const localRotation = newQuat()
const point = newVec3()

/** One pose of a skeleton. Scene matrices are worked out from the local transforms only when they are asked for. */
export class PoseBuffer {
  readonly skeleton: Skeleton
  /** Write to it only between `reset` and the first question. */
  readonly locals: Float64Array
  /** A matrix for each node, and last the placement, which stands in as the parent of the top nodes. */
  private readonly inScene: Float64Array
  private readonly isStale: Uint8Array

  constructor(skeleton: Skeleton, fileToScene: Placement) {
    const count = skeleton.parents.length
    this.skeleton = skeleton
    this.locals = skeleton.restLocals.slice()
    this.inScene = new Float64Array((count + 1) * AFFINE_SIZE)
    this.inScene.set(affineOfPlacement(fileToScene), count * AFFINE_SIZE)
    this.isStale = new Uint8Array(count).fill(1)
  }

  /** Goes back to the rest pose. */
  reset(): void {
    this.locals.set(this.skeleton.restLocals)
    this.isStale.fill(1)
  }

  /** An affine matrix for each node, from its own space to the scene's. */
  matricesInScene(): Float64Array {
    for (let node = 0; node < this.isStale.length; node++) this.refresh(node)
    return this.inScene
  }

  positionOf(node: number, outInScene: Vec3): Vec3 {
    this.refresh(node)
    for (let axis = 0; axis < 3; axis++) outInScene[axis] = this.inScene[node * AFFINE_SIZE + 9 + axis]
    return outInScene
  }

  rotationOf(node: number, outInScene: Quat): Quat {
    this.refresh(node)
    return rotationOfAffine(outInScene, this.inScene, node * AFFINE_SIZE)
  }

  /** Moves a node, and with it all that lies under it. */
  moveTo(node: number, positionInScene: Readonly<Vec3>): void {
    this.readLocal(node, 'translation', point)
    this.writeLocal(
      node,
      'translation',
      untransformPoint(point, positionInScene, this.inScene, this.parentMatrixAt(node)),
    )
  }

  /** Turns a node about its own origin. */
  turnBy(node: number, turnInScene: Readonly<Quat>): void {
    unrotate(point, vec3.copy(point, turnInScene) as Vec3, this.parentRotationOf(node, frame))
    quat.set(localTurn, point[0], point[1], point[2], turnInScene[3])
    this.readLocal(node, 'rotation', localRotation)
    quat.normalize(localRotation, quat.multiply(localRotation, localTurn, localRotation))
    this.writeLocal(node, 'rotation', localRotation)
  }

  turnTo(node: number, rotationInScene: Readonly<Quat>): void {
    turnLocalTo(this.locals, node * LOCAL_SIZE, rotationInScene, this.inScene, this.parentMatrixAt(node))
    this.invalidate(node)
  }

  /** Takes a point between the scene and the space of a node's parent, in which its local transform is given. */
  pointToParent(node: number, point: Vec3): void {
    untransformPoint(point, point, this.inScene, this.parentMatrixAt(node))
  }

  pointFromParent(node: number, point: Vec3): void {
    transformPoint(point, point, this.inScene, this.parentMatrixAt(node))
  }

  parentRotationOf(node: number, outInScene: Quat): Quat {
    return rotationOfAffine(outInScene, this.inScene, this.parentMatrixAt(node))
  }

  readLocal(node: number, part: LocalPart, out: number[]): void {
    const at = localPartAt(node, part)
    for (let i = 0; i < out.length; i++) out[i] = this.locals[at + i]
  }

  writeLocal(node: number, part: LocalPart, value: readonly number[]): void {
    const at = localPartAt(node, part)
    for (let i = 0; i < value.length; i++) this.locals[at + i] = value[i]
    this.invalidate(node)
  }

  private invalidate(node: number): void {
    this.isStale.fill(1, node, this.skeleton.subtreeEnds[node])
  }

  private parentMatrixAt(node: number): number {
    const parent = this.skeleton.parents[node]
    if (parent < 0) return this.isStale.length * AFFINE_SIZE
    this.refresh(parent)
    return parent * AFFINE_SIZE
  }

  private refresh(node: number): void {
    if (!this.isStale[node]) return
    composeAffine(
      this.inScene,
      node * AFFINE_SIZE,
      this.inScene,
      this.parentMatrixAt(node),
      this.locals,
      node * LOCAL_SIZE,
    )
    this.isStale[node] = 0
  }
}
