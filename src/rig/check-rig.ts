import type { Chain, Rig } from './rig.ts'
import { isWithin, type Skeleton } from './skeleton.ts'

const JOINT_COUNTS: Record<Chain['type'], [least: number, most: number]> = {
  simple: [3, 3],
  arm: [3, 3],
  leg: [3, 4],
  long: [2, Number.POSITIVE_INFINITY],
}

/** Throws an error that names the first way in which a rig does not fit its skeleton. */
export function checkRig(rig: Rig, skeleton: Skeleton): void {
  const { hips, chest, head, chains, pullingJoints, limits } = rig
  const limited = limits.map(({ joint }) => joint)
  const joints = [hips, chest, head, ...chains.flatMap((chain) => [chain.clavicle, ...chain.joints])]
  if ([...joints, ...pullingJoints, ...limited].some((joint) => joint !== null && joint >= skeleton.names.length)) {
    throw new Error('A rig names a joint that its model lacks.')
  }
  if (!areDistinct(chains.map(({ name }) => name))) throw new Error('Two chains share a name.')
  if (!areDistinct(pullingJoints) || !areDistinct(limited)) throw new Error('A rig lists a joint twice.')
  if (!descends([hips, chest, head], skeleton) || (hips === null && (chest ?? head) !== null)) {
    throw new Error('The head must lie under the chest, and the chest under the hips.')
  }
  for (const { type, clavicle, joints } of chains) {
    const [least, most] = JOINT_COUNTS[type]
    const isUnbroken = type !== 'long' || joints.slice(1).every((joint, i) => skeleton.parents[joint] === joints[i])
    if (joints.length < least || joints.length > most || !isUnbroken || !descends([clavicle, ...joints], skeleton)) {
      throw new Error('A chain does not follow its skeleton.')
    }
  }
  if (limits.some(({ minDegrees, maxDegrees }) => minDegrees > maxDegrees)) {
    throw new Error("A limit's least angle is above its greatest.")
  }
}

function descends(line: readonly (number | null)[], skeleton: Skeleton): boolean {
  const joints = line.filter((joint) => joint !== null)
  return joints.slice(1).every((joint, i) => joint !== joints[i] && isWithin(skeleton, joint, joints[i]))
}

export function areDistinct(items: readonly unknown[]): boolean {
  return new Set(items).size === items.length
}
