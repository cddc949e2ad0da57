// Which joint takes its turn from which.
import { quat, vec3 } from 'gl-matrix'
import { NO_TURN, newQuat } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { commonAncestor, pathBetween } from '../rig/skeleton.ts'
import type { Body } from './body.ts'

/** A joint of the character, and the joint of the motion that it turns with, or the two that it lies between. */
export interface Pair {
  node: number
  from: number
  toward?: { node: number; share: number }
  /** The turn that takes it from its own rest to where the other's neutral is. */
  alignment: Readonly<Quat>
}

export const pairOf = (node: number, from: number, alignment = NO_TURN): Pair => ({ node, from, alignment })

export function applyPairs(
  pairs: readonly Pair[],
  [source, target]: Bodies,
  played: PoseBuffer,
  pose: PoseBuffer,
): void {
  const [turn, other] = [newQuat(), newQuat()]
  for (const { node, from, toward, alignment } of pairs) {
    source.turnOf(from, played, turn)
    if (toward) quat.slerp(turn, turn, source.turnOf(toward.node, played, other), toward.share)
    quat.multiply(turn, quat.multiply(turn, turn, alignment), target.neutralOf(node))
    pose.turnTo(node, quat.normalize(turn, turn) as Quat)
  }
}

export type Bodies = readonly [source: Body, target: Body]

/** Two lines of any two counts of joints. Their ends go together, and the rest by how far along their bones lie. */
export function linePairs([source, target]: Bodies, theirs: readonly number[], ours: readonly number[]): Pair[] {
  const [theirShares, ourShares] = [sharesAlong(source, theirs), sharesAlong(target, ours)]
  return ours.map((node, i) => {
    const next = theirShares.findIndex((share) => share > ourShares[i])
    if (next < 0) return pairOf(node, theirs[theirs.length - 1])
    const share = (ourShares[i] - theirShares[next - 1]) / (theirShares[next] - theirShares[next - 1])
    return { ...pairOf(node, theirs[next - 1]), toward: { node: theirs[next], share } }
  })
}

function sharesAlong(body: Body, line: readonly number[]): number[] {
  const starts = [0]
  for (let i = 1; i < line.length; i++)
    starts.push(starts[i - 1] + Math.max(vec3.distance(body.atRest(line[i - 1]), body.atRest(line[i])), 1e-6))
  const last = line.length - 1
  return starts.map((start, i) => (i === 0 ? 0 : i === last ? 1 : (start + starts[i + 1]) / 2 / starts[last]))
}

/** The joints from one to another, over the top where neither lies under the other. */
export function lineBetween({ model: { skeleton } }: Body, first: number, last: number): number[] {
  const top = commonAncestor(skeleton, [first, last])
  const nodes = [...pathBetween(skeleton, top, first).reverse(), ...pathBetween(skeleton, top, last).slice(1)]
  return nodes.filter((node) => node === first || node === last || skeleton.joints.includes(node))
}
