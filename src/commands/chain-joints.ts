// Which joints a chain has, given the few that a person names.
import { vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { newVec3 } from '../math/geometry.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Chain } from '../rig/rig.ts'
import { isWithin, pathBetween } from '../rig/skeleton.ts'

/** A tail or the like that starts nearer than this to the middle of the body, in lengths of its own, is on neither side. */
const CENTRE_SHARE = 0.1

export interface ChainEnds {
  type: Chain['type']
  first: number
  middle: number | null
  last: number
}

/** `others` are the chains whose joints it must leave alone. */
export function layChain(
  { type, first, middle, last }: ChainEnds,
  others: readonly Chain[],
  { home }: Actor,
  restPose: PoseBuffer,
): Pick<Chain, 'type' | 'side' | 'joints'> {
  const { skeleton } = restPose
  if (first === last || !isWithin(skeleton, last, first))
    throw new Error(`${skeleton.names[last]} does not lie under ${skeleton.names[first]}.`)
  const path = pathBetween(skeleton, first, last)
  const joints = jointsOf(type, path, middle, restPose)
  const clash = others.find((other) => turnsAnyOf(other, path))
  if (clash) throw new Error(`Some of those joints are already in the chain "${clash.name}". Remove it first.`)

  const [start, end] = [restPose.positionOf(first, newVec3()), restPose.positionOf(last, newVec3())]
  const leftward = start[0] - home[0]
  const isCentred = type !== 'arm' && type !== 'leg' && Math.abs(leftward) <= CENTRE_SHARE * vec3.distance(start, end)
  return { type, side: isCentred ? 'centre' : leftward < 0 ? 'right' : 'left', joints }
}

/** Whether a chain turns a joint that one along this path would turn too. Neither turns its last. */
export function turnsAnyOf({ joints }: Chain, path: readonly number[]): boolean {
  return joints.slice(0, -1).some((joint) => joint !== path.at(-1) && path.includes(joint))
}

/** A two-bone chain over more than three joints bends at the one nearest half way, and the rest ride along. */
function jointsOf(type: Chain['type'], path: number[], middle: number | null, restPose: PoseBuffer): number[] {
  if (path.length > LIMITS.chainJoints) throw new Error(`A chain has at most ${LIMITS.chainJoints} joints.`)
  if (type === 'long' || (type === 'leg' && path.length === 4 && middle === null)) return path
  if (path.length < 3) throw new Error(`A chain of type "${type}" needs a joint between its first and its last.`)
  const between = path.slice(1, -1)
  if (middle !== null && !between.includes(middle)) throw new Error('"middle" must lie between "first" and "last".')
  const [first, last] = [path[0], path[path.length - 1]]
  const distance = (a: number, b: number): number =>
    vec3.distance(restPose.positionOf(a, newVec3()), restPose.positionOf(b, newVec3()))
  const imbalance = (joint: number): number => Math.abs(distance(first, joint) - distance(joint, last))
  return [first, middle ?? between.toSorted((a, b) => imbalance(a) - imbalance(b))[0], last]
}
