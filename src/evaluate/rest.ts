// What evaluation needs to know of an actor at rest, worked out once.

import { vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { localPartAt } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Vec3 } from '../math/types.ts'
import { centreOf } from '../math/vectors.ts'
import { standInFor } from '../rig/extremity.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import { LimitedJoint } from '../rig/joint-limit.ts'
import { knucklesOf } from '../rig/knuckles.ts'
import { type Limb, limbOf } from '../rig/limb.ts'
import type { Model, NodeConstraint } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { withHingeShownByClips } from '../rig/shown-hinge.ts'
import { childrenOf, isWithin } from '../rig/skeleton.ts'
import { Sole } from '../rig/sole.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import { TwistJoints } from '../rig/twist-joints.ts'

/** As a share of how far it lies to the side, so that of a lone pair neither is ahead. */
const FORELEG_AHEAD = 0.5

export function newPose({ rig, fileToScene }: Actor, { skeleton }: Model): PoseBuffer {
  return new (rig.isFlat ? FlatPose : PoseBuffer)(skeleton, fileToScene)
}

/** An actor at rest. What only some rigs need is worked out when it is first asked for. */
export class Rest {
  readonly pose: PoseBuffer
  /** The top nodes that `root` moves. A skinned mesh's own node is not one: its joints place it. */
  readonly carriedNodes: readonly number[]
  readonly limits: ReadonlyMap<number, LimitedJoint>
  readonly constraints: readonly NodeConstraint[]
  private readonly actor: Actor
  private readonly model: Model
  private readonly unevenNodes: readonly number[]
  private readonly limbs = new Map<Chain, Limb>()
  private readonly twists = new Map<Chain, TwistJoints>()
  private readonly soles = new Map<Chain, Sole>()
  private readonly standIns = new Map<Chain, number | null>()
  private readonly knuckles = new Map<Chain, ReturnType<typeof knucklesOf>>()

  constructor(actor: Actor, model: Model) {
    this.actor = actor
    this.model = model
    this.pose = newPose(actor, model)
    this.carriedNodes = carriedNodesOf(model)
    this.constraints = model.constraints
    this.unevenNodes = unevenlyScaledNodes(model)
    const limits = actor.rig.limits.toSorted((a, b) => a.joint - b.joint)
    this.limits = new Map(limits.map((limit) => [limit.joint, new LimitedJoint(limit, this.pose)]))
  }

  limbOf(chain: Chain): Limb {
    return remembered(this.limbs, chain, () =>
      withHingeShownByClips(limbOf(chain, this.pose, this.isForeleg(chain)), this.model, this.actor.fileToScene),
    )
  }

  twistJointsOf(chain: Chain): TwistJoints {
    return remembered(this.twists, chain, () => new TwistJoints(this.limbOf(chain), this.pose, this.model))
  }

  /** The joints that a chain's IK turns, toes apart, in the skeleton's order. */
  nodesPosedBy(chain: Chain): number[] {
    const isLimb = chain.type === 'arm' || chain.type === 'leg'
    const nodes = [...(chain.clavicle === null ? [] : [chain.clavicle]), ...chain.joints]
    return [...new Set([...nodes, ...(isLimb ? this.twistJointsOf(chain).nodes : [])])].sort((a, b) => a - b)
  }

  /** Those and the toes: all that FK must key to show what IK did. */
  nodesBakedBy(chain: Chain): number[] {
    return [...this.nodesPosedBy(chain), ...(chain.type === 'leg' ? this.soleOf(chain).toeNodes : [])]
  }

  /** Not by `remembered`, whose callback every frame would allocate. */
  soleOf(chain: Chain): Sole {
    const known = this.soles.get(chain)
    if (known) return known
    const type = chain.type === 'leg' ? 'foot' : 'hand'
    const sole = new Sole(type, endOf(chain), this.pose, this.model, this.actor.fileToScene, chain.carried)
    this.soles.set(chain, sole)
    return sole
  }

  knucklesOf(arm: Chain): ReturnType<typeof knucklesOf> {
    return remembered(this.knuckles, arm, () => knucklesOf(arm, this.pose, () => this.soleOf(arm).upAtRest))
  }

  /** The carried joint that is the hand or foot itself, where the chain's own end is bare. */
  standInFor(chain: Chain): number | null {
    return remembered(this.standIns, chain, () => standInFor(endOf(chain), chain.carried, this.model))
  }

  /** The joint in whose axes a limb's natural bend is known: the one that it hangs from. */
  trunkOf({ joints, clavicle }: Chain, neutralPose = this.pose): TurnedJoint | null {
    const parent = this.model.skeleton.parents[clavicle ?? joints[0]]
    return parent < 0 ? null : new TurnedJoint(parent, neutralPose)
  }

  isUnderUnevenScale(joint: number): boolean {
    return this.unevenNodes.some((node) => node !== joint && isWithin(this.model.skeleton, joint, node))
  }

  /** A quadruped's leg that lies ahead of the middle of its legs. */
  private isForeleg(chain: Chain): boolean {
    const { body, chains } = this.actor.rig
    if (body !== 'quadruped' || chain.type !== 'leg') return false
    const topOf = ({ joints }: Chain): Vec3 => this.pose.positionOf(joints[0], newVec3())
    const tops = chains.filter(({ type }) => type === 'leg').map(topOf)
    const [left, , ahead] = vec3.subtract(newVec3(), topOf(chain), centreOf(tops))
    return ahead > FORELEG_AHEAD * Math.abs(left)
  }
}

/** By model first, so that an actor in the history does not keep a built model alive. */
const known = new WeakMap<Model, WeakMap<Actor, Rest>>()

export function restOf(actor: Actor, model: Model): Rest {
  return remembered(
    remembered(known, model, () => new WeakMap()),
    actor,
    () => new Rest(actor, model),
  )
}

function carriedNodesOf({ skeleton, surface }: Model): number[] {
  const matters = new Uint8Array(skeleton.parents.length)
  for (const nodes of [skeleton.joints, surface.owners]) for (const node of nodes) matters[node] = 1
  return childrenOf(skeleton, -1).filter((top) => matters.subarray(top, skeleton.subtreeEnds[top]).includes(1))
}

const EVEN_SCALE_TOLERANCE = 1e-5

function unevenlyScaledNodes({ skeleton, animations }: Model): number[] {
  const isUneven = (scales: ArrayLike<number>, at: number): boolean => {
    const sizes = [scales[at], scales[at + 1], scales[at + 2]].map(Math.abs)
    return Math.max(...sizes) > Math.min(...sizes) * (1 + EVEN_SCALE_TOLERANCE)
  }
  const atRest = [...skeleton.parents.keys()].filter((node) =>
    isUneven(skeleton.restLocals, localPartAt(node, 'scale')),
  )
  const inMotion = animations
    .flatMap(({ tracks }) => tracks)
    .filter(({ part, values }) => part === 'scale' && values.some((_, at) => at % 3 === 0 && isUneven(values, at)))
  return [...atRest, ...inMotion.map(({ node }) => node)]
}
