import { quat, vec3 } from 'gl-matrix'
import { NO_TURN, newQuat, newVec3, shortestTurn } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { direction, offset, scaled, sum, turned } from '../math/vectors.ts'
import { foldHindLeg } from '../rig/hind-leg.ts'
import type { Limb } from '../rig/limb.ts'
import { LimbShape, measureLimb } from '../rig/limb-shape.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { TwistJoints } from '../rig/twist-joints.ts'
import { settleOnTarget, solveTwoBone } from '../rig/two-bone.ts'
import { bonePairsOf, fingerPairsOf, handAlignmentOf, type Limbs } from './alignment.ts'
import { lowestOf } from './body.ts'
import { FootFollower } from './foot-follower.ts'
import { applyPairs, type Bodies, linePairs, type Pair, pairOf } from './pairs.ts'

/** A smaller correction is rounding, and would bend a straight limb for nothing. */
const NEGLIGIBLE_METRES = 1e-6
/** In arm lengths. What reaches farther from the wrist is something held. */
const LONGEST_HAND = 0.35

const shape = new LimbShape()

/** Makes an arm or a leg do what another does. */
export class LimbFollower {
  readonly chain: Chain
  private readonly bodies: Bodies
  private readonly theirs: Chain
  private readonly limb: Limb
  private readonly clavicle: Pair[]
  private readonly bones: Pair[]
  private readonly end: Pair
  private readonly fingers: Pair[]
  private readonly foot: FootFollower | null
  private readonly longestHand: number
  private readonly twists: TwistJoints

  constructor(bodies: Bodies, limbs: Limbs) {
    const [source, target] = bodies
    const [theirs, ours] = limbs
    const isArm = ours.type === 'arm'
    const hand = isArm ? handAlignmentOf(bodies, limbs) : NO_TURN
    this.bodies = bodies
    this.theirs = theirs
    this.chain = ours
    this.limb = target.rest.limbOf(ours)
    this.clavicle = ours.clavicle === null || theirs.clavicle === null ? [] : [pairOf(ours.clavicle, theirs.clavicle)]
    // How an animal's legs fold as it stands is its own, so they only turn by as much.
    this.bones = target.isBiped
      ? bonePairsOf(bodies, limbs)
      : linePairs(bodies, theirs.joints.slice(0, -1), ours.joints.slice(0, -1))
    this.end = pairOf(endOf(ours), source.extremityOf(theirs), hand)
    this.fingers = fingerPairsOf(bodies, limbs, hand)
    this.foot = isArm ? null : new FootFollower(bodies, limbs)
    this.longestHand = LONGEST_HAND * target.reachOf(ours)
    this.twists = new TwistJoints(this.limb, target.rest.pose, target.model)
    this.twists.note(target.rest.pose)
  }

  /** Turns the bones as the other's are turned, wherever that leaves the end. */
  follow(played: PoseBuffer, pose: PoseBuffer): void {
    const { bodies, theirs, chain } = this
    applyPairs(this.clavicle, bodies, played, pose)
    for (const [bone, pair] of this.bones.entries()) {
      applyPairs([pair], bodies, played, pose)
      // Joints that slide, or that lie in between, take a bone off the line that its turn alone would give it.
      if (bodies[1].isBiped)
        pose.turnBy(pair.node, shortestTurn(newQuat(), boneIn(pose, chain, bone), boneIn(played, theirs, bone)))
    }
    applyPairs([this.end], bodies, played, pose)
  }

  /** Where the end would go if nothing were planted. An animal's strays from its own stance as the other's does. */
  freeEnd(played: PoseBuffer, pose: PoseBuffer): Vec3 {
    const [source, target] = this.bodies
    if (target.isBiped) return pose.positionOf(this.limb.end, newVec3())
    const scale = target.legMetres / source.legMetres
    const stance = offset(scaled(spanIn(source.rest.pose, this.theirs), scale), spanIn(target.rest.pose, this.chain))
    const span = sum(scaled(spanIn(played, this.theirs), scale), turned(stance, target.turnOf(target.pelvis, pose)))
    return sum(pose.positionOf(this.limb.upper, newVec3()), span)
  }

  /** Takes the end to a goal, or a hand with none out of the floor, and then poses all that hangs on the limb. */
  finish(played: PoseBuffer, pose: PoseBuffer, goal = this.overFloor(pose)): void {
    this.reach(goal, pose)
    applyPairs([this.end], this.bodies, played, pose)
    this.foot?.keepOutOfFloor(pose)
    this.twists.share(pose)
    this.carry(pose)
    applyPairs(this.fingers, this.bodies, played, pose)
    this.foot?.turnToes(played, pose)
  }

  private overFloor(pose: PoseBuffer): Vec3 {
    const [, target] = this.bodies
    const [x, y, z] = pose.positionOf(this.limb.end, newVec3())
    const depth = -lowestOf(target.rest.soleOf(this.chain).contactsFromEnd, target.turnOf(this.limb.end, pose))
    return [x, Math.max(y, Math.min(depth, this.longestHand)), z]
  }

  private reach(goal: Readonly<Vec3>, pose: PoseBuffer): void {
    const { limb, chain } = this
    const { rest } = this.bodies[1]
    if (vec3.distance(goal, pose.positionOf(limb.end, newVec3())) < NEGLIGIBLE_METRES) return
    if (chain.joints.length === 4) {
      const kneeSense = Math.sign(turned(limb.hingeInUpper, rest.pose.rotationOf(limb.upper, newQuat()))[0])
      foldHindLeg(chain.joints, goal, pose, kneeSense)
    }
    const { bend, axis, root } = measureLimb(limb, pose, shape)
    solveTwoBone(limb, shape, goal, turned(bend, shortestTurn(newQuat(), axis, direction(root, goal))), pose)
    if (rest.isUnderUnevenScale(limb.end)) settleOnTarget(limb, goal, pose)
  }

  /** A foot that the file parents to the root goes where the leg's end has gone. */
  private carry(pose: PoseBuffer): void {
    const [, target] = this.bodies
    const { end } = this.limb
    for (const node of this.chain.carried) {
      const turn = target.turnOf(end, pose)
      const fromEnd = turned(offset(target.atRest(end), target.atRest(node)), turn)
      pose.moveTo(node, sum(pose.positionOf(end, newVec3()), fromEnd))
      pose.turnTo(node, quat.multiply(turn, turn, target.neutralOf(node)) as Quat)
    }
  }
}

/** The direction of the upper bone, or of all that lies between the knee and the end. */
function boneIn(pose: PoseBuffer, chain: Chain, bone: number): Vec3 {
  const tip = bone === 0 ? chain.joints[1] : endOf(chain)
  return direction(pose.positionOf(chain.joints[bone], newVec3()), pose.positionOf(tip, newVec3()))
}

const spanIn = (pose: PoseBuffer, chain: Chain): Vec3 =>
  offset(pose.positionOf(chain.joints[0], newVec3()), pose.positionOf(endOf(chain), newVec3()))
