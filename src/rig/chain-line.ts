import { vec3 } from 'gl-matrix'
import { directionBetween, measureBetween, newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { FlatPose } from './flat-pose.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { type Chain, endOf } from './rig.ts'
import { distanceSoftenedTo, softenedDistance } from './softness.ts'

const ON_ROOT_METRES = 1e-9

const point = newVec3()
const turn = newQuat()

/** The line from a chain's first joint toward its target, along which it is solved. It is in scene space. */
export class ChainLine {
  readonly root = newVec3()
  /** Of unit length. */
  readonly axis = newVec3()
  /** On the axis, once softness has had its say. It may be out of reach. */
  readonly target = newVec3()
  /** Where the solver laid the chain's bend. Once controls are reported, where it bends at an angle of zero. */
  readonly proceduralBend = newVec3()
  /** From the root to the target. */
  span = 0
  /** The sum of the bones' lengths. */
  reach = 0
  /** How far the chain is to be swung round the axis, from where its solver laid it. */
  swingRadians = 0
  readonly rootNode: number
  private readonly chain: Chain
  private readonly pose: PoseBuffer

  constructor(chain: Chain, pose: PoseBuffer) {
    this.rootNode = chain.joints[0]
    this.chain = chain
    this.pose = pose
  }

  measureReach(): void {
    const { joints } = this.chain
    this.reach = 0
    for (let i = joints.length - 1; i > 0; i--) this.reach += this.pose.distanceBetween(joints[i - 1], joints[i])
  }

  /** Reads the root and the reach from the pose. */
  measure(): void {
    this.measureReach()
    this.pose.positionOf(this.rootNode, this.root)
  }

  /** Comes once the root and the reach are known. */
  aimAt(pointInScene: Readonly<Vec3>): void {
    const { root, axis, chain, pose } = this
    if (pose instanceof FlatPose) pose.putAtDepth(root, pose.depthOf(pointInScene))
    this.span = measureBetween(axis, root, pointInScene).distance
    // A target on the chain's first joint gives no direction, so the chain keeps its own.
    if (this.span < ON_ROOT_METRES)
      directionBetween(vec3.set(axis, 0, -1, 0) as Vec3, root, pose.positionOf(endOf(chain), point))
    if (chain.softness > 0) this.span = softenedDistance(this.span, this.reach, chain.softness)
    for (let i = 0; i < 3; i++) this.target[i] = root[i] + axis[i] * this.span
    this.swingRadians = 0
  }

  /** The swing as a turn. It holds until the next call. */
  swingTurn(): Readonly<Quat> {
    const sine = Math.sin(this.swingRadians / 2)
    for (let i = 0; i < 3; i++) turn[i] = this.axis[i] * sine
    turn[3] = Math.cos(this.swingRadians / 2)
    return turn
  }

  /** Where softness would leave the end, of a chain that is aimed at this point. */
  softened(pointInScene: Readonly<Vec3>): Readonly<Vec3> {
    return this.chain.softness > 0 ? this.rescaled(pointInScene, softenedDistance, this.target) : pointInScene
  }

  /** Where to aim for softness to leave the end at this point. */
  unsoftened(pointInScene: Vec3): Vec3 {
    return this.chain.softness > 0 ? this.rescaled(pointInScene, distanceSoftenedTo, newVec3()) : pointInScene
  }

  private rescaled(pointInScene: Readonly<Vec3>, rescale: typeof softenedDistance, out: Vec3): Vec3 {
    const { joints, softness } = this.chain
    this.measureReach()
    const distance = vec3.distance(this.pose.positionOf(joints[0], point), pointInScene)
    return vec3.lerp(out, point, pointInScene, rescale(distance, this.reach, softness) / distance || 0) as Vec3
  }
}
