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
import { newQuat, newVec3 } from '../math/geometry.ts'
import { composeTurn, isEvenlyScaled, setLocalTurn, turnLocalBy } from '../math/packed-turns.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Skeleton } from './skeleton.ts'

/** What is known of a node in the scene. Its turn is EVEN if no scale down to it is uneven or mirrors. */
const [MATRIX, TURN, EVEN] = [1, 2, 4]

const turn = newQuat()
const point = newVec3()

/** One pose of a skeleton. Scene matrices and turns are worked out from the local transforms only when they are asked for. */
export class PoseBuffer {
  readonly skeleton: Skeleton
  /** Write to it only between `reset` and the first question. */
  readonly locals: Float64Array
  /** A matrix for each node, and last the placement, which stands in as the parent of the top nodes. */
  private readonly inScene: Float64Array
  /** Likewise, four numbers each. */
  private readonly turnsInScene: Float64Array
  private readonly known: Uint8Array
  private readonly count: number

  constructor(skeleton: Skeleton, fileToScene: Placement) {
    const count = skeleton.parents.length
    this.skeleton = skeleton
    this.locals = skeleton.restLocals.slice()
    this.inScene = new Float64Array((count + 1) * AFFINE_SIZE)
    this.inScene.set(affineOfPlacement(fileToScene), count * AFFINE_SIZE)
    this.turnsInScene = new Float64Array((count + 1) * 4)
    this.turnsInScene.set(rotationOfAffine(turn, this.inScene, count * AFFINE_SIZE), count * 4)
    this.known = new Uint8Array(count + 1)
    this.known[count] = MATRIX | TURN | (fileToScene.scale > 0 ? EVEN : 0)
    this.count = count
  }

  /** Goes back to the rest pose. */
  reset(): void {
    this.locals.set(this.skeleton.restLocals)
    this.known.fill(0, 0, this.count)
  }

  /** An affine matrix for each node, from its own space to the scene's. */
  matricesInScene(): Float64Array {
    for (let node = 0; node < this.count; node++) this.refresh(node)
    return this.inScene
  }

  positionOf(node: number, outInScene: Vec3): Vec3 {
    this.refresh(node)
    const { inScene } = this
    const at = node * AFFINE_SIZE + 9
    outInScene[0] = inScene[at]
    outInScene[1] = inScene[at + 1]
    outInScene[2] = inScene[at + 2]
    return outInScene
  }

  rotationOf(node: number, outInScene: Quat): Quat {
    this.refreshTurn(node)
    const { turnsInScene } = this
    outInScene[0] = turnsInScene[node * 4]
    outInScene[1] = turnsInScene[node * 4 + 1]
    outInScene[2] = turnsInScene[node * 4 + 2]
    outInScene[3] = turnsInScene[node * 4 + 3]
    return outInScene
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
    const parent = this.parentOf(node)
    this.refreshTurn(parent)
    turnLocalBy(this.locals, node * LOCAL_SIZE, turnInScene, this.turnsInScene, parent * 4)
    this.invalidate(node)
  }

  turnTo(node: number, rotationInScene: Readonly<Quat>): void {
    const parent = this.parentOf(node)
    const at = node * LOCAL_SIZE
    this.refreshTurn(parent)
    if (this.staysEven(node, parent)) setLocalTurn(this.locals, at, rotationInScene, this.turnsInScene, parent * 4)
    else turnLocalTo(this.locals, at, rotationInScene, this.inScene, this.parentMatrixAt(node))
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
    const { known } = this
    // Nothing is known under a node of which nothing is known. A short loop is quicker than `fill`.
    if (known[node] !== 0) for (let i = node, end = this.skeleton.subtreeEnds[node]; i < end; i++) known[i] = 0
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
    if (!(this.known[node] & MATRIX)) this.composeMatrix(node)
  }

  private composeMatrix(node: number): void {
    const { inScene } = this
    composeAffine(inScene, node * AFFINE_SIZE, inScene, this.parentMatrixAt(node), this.locals, node * LOCAL_SIZE)
    this.known[node] |= MATRIX
  }

  private refreshTurn(node: number): void {
    if (!(this.known[node] & TURN)) this.findTurn(node)
  }

  /** Under even scales turns simply compose, which is several times quicker than reading one from a matrix. */
  private findTurn(node: number): void {
    const parent = this.parentOf(node)
    this.refreshTurn(parent)
    if (this.staysEven(node, parent)) {
      composeTurn(this.turnsInScene, node * 4, parent * 4, this.locals, node * LOCAL_SIZE)
      this.known[node] |= TURN | EVEN
    } else {
      this.refresh(node)
      this.turnsInScene.set(rotationOfAffine(turn, this.inScene, node * AFFINE_SIZE), node * 4)
      this.known[node] |= TURN
    }
  }

  private staysEven(node: number, parent: number): boolean {
    return (this.known[parent] & EVEN) !== 0 && isEvenlyScaled(this.locals, node * LOCAL_SIZE)
  }
}
