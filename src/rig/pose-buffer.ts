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
import {
  composeFrame,
  EVEN,
  Frame,
  isEvenlyScaled,
  MATRIX,
  POSITION,
  setLocalTurn,
  TURN,
  turnLocalBy,
} from '../math/frame.ts'
import { newPlacement, newQuat, newVec3 } from '../math/geometry.ts'
import { lengthOf } from '../math/scalar.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Skeleton } from './skeleton.ts'

const turn = newQuat()
const point = newVec3()

/** One pose of a skeleton. Scene matrices and frames are worked out from the local transforms only when they are asked for. */
export class PoseBuffer {
  readonly skeleton: Skeleton
  /** Write to it only between `reset` and the first question. */
  readonly locals: Float64Array
  /** A matrix for each node, and last the placement, which stands in as the parent of the top nodes. */
  private readonly inScene: Float64Array
  /** In the same order. The frame of a node that is not EVEN is read from its matrix, and has no scale. */
  private readonly frames: Frame[] = []
  private readonly count: number

  /** With no placement, the scene's space is the file's own. */
  constructor(skeleton: Skeleton, fileToScene: Placement = newPlacement()) {
    const count = skeleton.parents.length
    this.skeleton = skeleton
    this.locals = skeleton.restLocals.slice()
    this.inScene = new Float64Array((count + 1) * AFFINE_SIZE)
    this.inScene.set(affineOfPlacement(fileToScene), count * AFFINE_SIZE)
    const placement = new Frame(undefined, 0)
    placement.setPosition(fileToScene.position, 0)
    placement.setTurn(rotationOfAffine(turn, this.inScene, count * AFFINE_SIZE))
    placement.scale = fileToScene.scale
    placement.known = MATRIX | POSITION | TURN | (fileToScene.scale > 0 ? EVEN : 0)
    for (const [node, parent] of skeleton.parents.entries())
      this.frames.push(new Frame(parent < 0 ? placement : this.frames[parent], node * LOCAL_SIZE))
    this.frames.push(placement)
    this.count = count
  }

  /** Goes back to the rest pose. */
  reset(): void {
    this.locals.set(this.skeleton.restLocals)
    this.forget(0, this.count)
  }

  /** An affine matrix for each node, from its own space to the scene's. */
  matricesInScene(): Float64Array {
    for (let node = 0; node < this.count; node++) this.refresh(node)
    return this.inScene
  }

  /** A node's frame, of which only the position can be relied on. It holds until the pose is changed. */
  placed(node: number): Readonly<Frame> {
    const frame = this.frames[node]
    if (!(frame.known & POSITION) && !composeFrame(frame, this.locals)) this.readPosition(node)
    return frame
  }

  /** As `placed`, and its turn can be relied on too. */
  turned(node: number): Readonly<Frame> {
    const frame = this.placed(node)
    if (!(frame.known & TURN)) this.readTurn(node)
    return frame
  }

  /** Whether no scale down to a node is uneven or mirrors, so that it turns without changing shape. */
  isEven(node: number): boolean {
    return (this.placed(node).known & EVEN) !== 0
  }

  positionOf(node: number, outInScene: Vec3): Vec3 {
    const { x, y, z } = this.placed(node)
    outInScene[0] = x
    outInScene[1] = y
    outInScene[2] = z
    return outInScene
  }

  rotationOf(node: number, outInScene: Quat): Quat {
    const { turnX, turnY, turnZ, turnW } = this.turned(node)
    outInScene[0] = turnX
    outInScene[1] = turnY
    outInScene[2] = turnZ
    outInScene[3] = turnW
    return outInScene
  }

  distanceBetween(node: number, other: number): number {
    const to = this.placed(other)
    const from = this.placed(node)
    return lengthOf(to.x - from.x, to.y - from.y, to.z - from.z)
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

  /** Turns a node about its own origin. The turn need not be of unit length. */
  turnBy(node: number, turnInScene: Readonly<Quat>): void {
    const frame = this.frames[node]
    if (!(frame.parent.known & TURN)) this.turned(this.parentOf(node))
    turnLocalBy(frame, this.locals, turnInScene)
    this.invalidate(node)
  }

  turnTo(node: number, rotationInScene: Readonly<Quat>): void {
    const { locals } = this
    const frame = this.frames[node]
    if (this.isEven(this.parentOf(node)) && isEvenlyScaled(locals, frame.localAt))
      setLocalTurn(frame, locals, rotationInScene)
    else turnLocalTo(locals, frame.localAt, rotationInScene, this.inScene, this.parentMatrixAt(node))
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
    return this.rotationOf(this.parentOf(node), outInScene)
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
    this.forget(node, this.skeleton.subtreeEnds[node])
  }

  private forget(firstNode: number, endNode: number): void {
    const { frames } = this
    const { subtreeEnds } = this.skeleton
    for (let node = firstNode; node < endNode; ) {
      // Nothing is known under a node of which nothing is known.
      if (frames[node].known === 0) node = subtreeEnds[node]
      else frames[node++].known = 0
    }
  }

  private parentOf(node: number): number {
    const parent = this.skeleton.parents[node]
    return parent < 0 ? this.count : parent
  }

  private parentMatrixAt(node: number): number {
    const parent = this.parentOf(node)
    this.refresh(parent)
    return parent * AFFINE_SIZE
  }

  private refresh(node: number): void {
    const { inScene } = this
    const frame = this.frames[node]
    if (frame.known & MATRIX) return
    composeAffine(inScene, node * AFFINE_SIZE, inScene, this.parentMatrixAt(node), this.locals, frame.localAt)
    frame.known |= MATRIX
  }

  private readPosition(node: number): void {
    this.refresh(node)
    this.frames[node].setPosition(this.inScene, node * AFFINE_SIZE + 9)
    this.frames[node].known |= POSITION
  }

  private readTurn(node: number): void {
    this.frames[node].setTurn(rotationOfAffine(turn, this.inScene, node * AFFINE_SIZE))
    this.frames[node].known |= TURN
  }
}
