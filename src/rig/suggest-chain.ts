// The chain that a person most likely means by its first joint.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import type { Chain, Rig } from './rig.ts'
import { childrenOf, isWithin, type Skeleton } from './skeleton.ts'

/** A third bone shorter than this share of the first two is a hand or a foot. */
const MOST_END_SHARE = 0.62

/** It runs down to a tip, a fork or another chain, or to the hand or foot of a limb. Null if nothing lies under it. */
export function suggestChain(
  first: number,
  rig: Rig,
  restPose: PoseBuffer,
): { type: Chain['type']; last: number } | null {
  const line = lineFrom(first, rig, restPose.skeleton)
  if (line.length < 2) return null
  const points = line.map((node) => restPose.positionOf(node, newVec3()))
  const [upper, lower, third = 0] = points.slice(1).map((point, i) => vec3.distance(point, points[i]))
  if (line.length === 2 || third > MOST_END_SHARE * Math.min(upper, lower))
    return { type: 'long', last: line[line.length - 1] }

  const isUnder = (top: number | null): boolean => top !== null && isWithin(restPose.skeleton, first, top)
  const isOnTrunk = isUnder(rig.hips) && !isUnder(rig.head) && !rig.chains.some(({ joints }) => isUnder(joints[0]))
  const hangsDown = points[0][1] - points[2][1] > Math.SQRT1_2 * vec3.distance(points[0], points[2])
  const isArm = isUnder(rig.chest) && rig.body !== 'quadruped'
  return { type: isOnTrunk && isArm ? 'arm' : isOnTrunk && hangsDown ? 'leg' : 'simple', last: line[2] }
}

/** A side branch that is a single joint, such as a twist joint, makes no fork. */
function lineFrom(first: number, { chains }: Rig, skeleton: Skeleton): number[] {
  const joints = new Set(skeleton.joints)
  const jointsUnder = (node: number): number[] =>
    childrenOf(skeleton, node).flatMap((child) => (joints.has(child) ? [child] : jointsUnder(child)))
  const line = [first]
  for (let node = first; !chains.some((chain) => chain.joints.slice(0, -1).includes(node)); line.push(node)) {
    const children = jointsUnder(node)
    const onward = children.length > 1 ? children.filter((child) => jointsUnder(child).length > 0) : children
    if (onward.length !== 1) break
    node = onward[0]
  }
  return line
}
