import { quat } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { type Rest, restOf } from '../evaluate/rest.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { centreOf, direction, farthestAlong, turned } from '../math/vectors.ts'
import { LimbShape, measureLimb } from '../rig/limb-shape.ts'
import type { Model } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { commonAncestor } from '../rig/skeleton.ts'

/** One side of a retargeting. A turn is a joint's rotation away from its neutral one, in scene axes. */
export class Body {
  readonly actor: Actor
  readonly model: Model
  readonly rest: Rest
  /** Those that the other side has too, in the same order. */
  readonly legs: readonly Chain[]
  /** The joint that the hindmost legs hang from. */
  readonly pelvis: number
  /** A leg's reach, or on all fours, the height of the tops of the legs. */
  readonly legMetres: number
  /** Nothing vouches for its rest pose or its floor: it has no skin, and is no VRM. */
  readonly isCapture: boolean
  private readonly neutrals = new Map<number, Quat>()

  constructor(actor: Actor, model: Model, legNames: readonly string[]) {
    this.actor = actor
    this.model = model
    this.rest = restOf(actor, model)
    this.legs = legNames.flatMap((name) => this.chainNamed(name) ?? [])
    this.isCapture = model.patches.length === 0 && model.humanoid.size === 0
    const hindTops = this.legs.filter(({ name }) => !name.includes('Front')).map(({ joints }) => joints[0])
    this.pelvis = Math.max(commonAncestor(model.skeleton, hindTops), actor.rig.hips ?? 0)
    const reach = this.legs.reduce((sum, leg) => sum + this.reachOf(leg), 0) / this.legs.length
    this.legMetres = this.isBiped ? reach : this.centreIn(this.rest.pose)[1] - actor.home[1]
  }

  get isBiped(): boolean {
    return this.actor.rig.body === 'biped'
  }

  chainNamed(name: string): Chain | undefined {
    return this.actor.rig.chains.find((chain) => chain.name === name)
  }

  /** The joint that turns a hand or a foot. It is not the limb's end where the file parents the foot elsewhere. */
  extremityOf(limb: Chain): number {
    return this.rest.standInFor(limb) ?? endOf(limb)
  }

  reachOf(limb: Chain): number {
    const { upperLength, lowerLength } = measureLimb(this.rest.limbOf(limb), this.rest.pose, new LimbShape())
    return upperLength + lowerLength
  }

  /** The middle of the tops of the legs. Unlike a hips joint, it is in the same place on every skeleton. */
  centreIn(pose: PoseBuffer): Vec3 {
    return centreOf(this.legs.map(({ joints }) => pose.positionOf(joints[0], newVec3())))
  }

  atRest(node: number): Vec3 {
    return this.rest.pose.positionOf(node, newVec3())
  }

  directionAtRest(from: number, to: number): Vec3 {
    return direction(this.atRest(from), this.atRest(to))
  }

  /** It is the rest rotation, until it is corrected. */
  neutralOf(node: number): Quat {
    return remembered(this.neutrals, node, () => this.rest.pose.rotationOf(node, newQuat()))
  }

  correctNeutral(node: number, turnFromRest: Readonly<Quat>): void {
    quat.multiply(this.neutralOf(node), turnFromRest, this.rest.pose.rotationOf(node, newQuat()))
  }

  turnOf(node: number, pose: PoseBuffer, out = newQuat()): Quat {
    return turnBetween(out, this.neutralOf(node), pose.rotationOf(node, out))
  }
}

const STEPS = [-1, 0, 1]
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z])))

/** A few of the points, which stand for them all in meeting the floor. */
export const outermostOf = (points: readonly Vec3[]): Vec3[] => [
  ...new Set(DIRECTIONS.map((way) => farthestAlong(points, way))),
]

export const lowestOf = (points: readonly Vec3[], turn: Readonly<Quat>): number =>
  points.reduce((lowest, point) => Math.min(lowest, turned(point, turn)[1]), Infinity)
