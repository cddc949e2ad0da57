// What evaluation needs to know of an actor at rest, worked out once.
import { quat } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import { type Limb, limbOf } from '../rig/limb.ts'
import type { Model } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Chain } from '../rig/rig.ts'
import { childrenOf, commonAncestor, isWithin } from '../rig/skeleton.ts'

const rotation = newQuat()

/** A joint whose orientation is spoken of as the turn away from rest, which means the same on every rig. */
export class TurnedJoint {
  readonly node: number
  private readonly restRotation: Quat

  constructor(node: number, restPose: PoseBuffer) {
    this.node = node
    this.restRotation = restPose.rotationOf(node, newQuat())
  }

  turnIn(pose: PoseBuffer, outInScene: Quat): Quat {
    return turnBetween(outInScene, this.restRotation, pose.rotationOf(this.node, outInScene))
  }

  setTurn(pose: PoseBuffer, turnInScene: Readonly<Quat>): void {
    pose.turnTo(this.node, quat.multiply(rotation, turnInScene, this.restRotation) as Quat)
  }
}

export interface RestLimb {
  chain: Chain
  limb: Limb
  end: TurnedJoint
  /** The chest or the pelvis, in whose axes the natural bend is known. */
  trunk: TurnedJoint | null
  isUnevenlyScaled: boolean
}

export interface Rest {
  /** The top nodes that `root` moves. A skinned mesh's own node is not one: its joints place it. */
  carriedNodes: number[]
  hips: TurnedJoint | null
  limbs: RestLimb[]
}

const known = new WeakMap<Actor, Rest>()

export function restOf(actor: Actor, model: Model): Rest {
  const rest = known.get(actor) ?? measureRest(actor, model)
  known.set(actor, rest)
  return rest
}

function measureRest({ rig, fileToScene }: Actor, model: Model): Rest {
  const { skeleton } = model
  const pose = new PoseBuffer(skeleton, fileToScene)
  const unevenNodes = unevenlyScaledNodes(model)
  const limbs = rig.chains.map((chain): RestLimb => {
    const pair = rig.chains.filter(({ type }) => type === chain.type)
    const parents = pair.map(({ joints, clavicle }) => skeleton.parents[clavicle ?? joints[0]])
    const trunk = commonAncestor(skeleton, parents)
    const end = chain.joints[2]
    return {
      chain,
      limb: limbOf(chain, pose),
      end: new TurnedJoint(end, pose),
      trunk: trunk < 0 ? null : new TurnedJoint(trunk, pose),
      isUnevenlyScaled: unevenNodes.some((node) => node !== end && isWithin(skeleton, end, node)),
    }
  })
  return {
    carriedNodes: carriedNodesOf(model),
    hips: rig.hips === null ? null : new TurnedJoint(rig.hips, pose),
    limbs,
  }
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
    isUneven(skeleton.restLocals, node * LOCAL_SIZE + LOCAL_PARTS.scale.offset),
  )
  const inMotion = animations
    .flatMap(({ tracks }) => tracks)
    .filter(({ part, values }) => part === 'scale' && values.some((_, at) => at % 3 === 0 && isUneven(values, at)))
  return [...atRest, ...inMotion.map(({ node }) => node)]
}
