// Finds the limbs of a skeleton that comes with a motion, and whose rest pose may be no pose of a body at all.

import { quat } from 'gl-matrix'
import { sampleTrack } from '../curves/sampled-track.ts'
import { localPartAt } from '../math/affine.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { direction, scaled, sum } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { autoRig } from './auto-rig.ts'

export interface MotionFigure {
  arms: Chain[]
  legs: Chain[]
}

const MOST_POSES = 120
/** So that a huge skeleton costs no more than a small one. */
const MOST_POSED_NODES = 200_000
const POSES_RIGGED = 5

/** Poses spread evenly through the first animation, from its start. */
export function posesOf({ skeleton, animations: [{ tracks, duration }] }: Model): PoseBuffer[] {
  const length = Math.min(MOST_POSES, Math.ceil(MOST_POSED_NODES / skeleton.parents.length))
  return Array.from({ length }, (_, index) => {
    const pose = new PoseBuffer(skeleton)
    const time = (duration * index) / (length - 1)
    for (const track of tracks) sampleTrack(track, time, pose.locals, localPartAt(track.node, track.part))
    return pose
  })
}

/** The rest pose with each joint at its mean turn. The swings of a walk cancel out in it. */
export function meanPoseOf(poses: readonly PoseBuffer[]): PoseBuffer {
  const mean = new PoseBuffer(poses[0].skeleton)
  const rotation = newQuat()
  for (const node of mean.skeleton.parents.keys()) {
    const total = quat.scale(newQuat(), newQuat(), 0)
    for (const pose of poses) {
      pose.readLocal(node, 'rotation', rotation)
      quat.add(total, total, quat.scale(rotation, rotation, quat.dot(total, rotation) < 0 ? -1 : 1))
    }
    mean.writeLocal(node, 'rotation', [...quat.normalize(total, total)])
  }
  return mean
}

/** Any one pose can mislead, as a handstand does, so several are rigged and the commonest answer is taken. */
export function figureOf(model: Model, poses: readonly PoseBuffer[]): MotionFigure | null {
  const spread = Array.from({ length: POSES_RIGGED }, (_, i) => poses[Math.floor((i * poses.length) / POSES_RIGGED)])
  const figures = [new PoseBuffer(model.skeleton), meanPoseOf(poses), ...spread].flatMap(({ locals }) => {
    const { chains } = autoRig({ ...model, skeleton: { ...model.skeleton, restLocals: locals } }).rig
    const limbs = (type: Chain['type']): Chain[] =>
      chains.filter((chain) => chain.type === type && endOf(chain) < model.skeleton.parents.length)
    return limbs('leg').length >= 2 ? { arms: limbs('arm'), legs: limbs('leg') } : []
  })
  const keys = figures.map(({ arms, legs }) => JSON.stringify([arms, legs].map((limbs) => limbs.map(endOf).sort())))
  const votes = keys.map((key) => keys.filter((other) => other === key).length)
  return figures[votes.indexOf(Math.max(...votes))] ?? null
}

export const topOf = ({ joints }: Chain): number => joints[0]

export function middleOf(pose: PoseBuffer, nodes: readonly number[]): Vec3 {
  return scaled(nodes.map((node) => pose.positionOf(node, newVec3())).reduce(sum), 1 / nodes.length)
}

/** From the feet to the shoulders, or with no arms, to the tops of the legs. */
export function uprightOf(pose: PoseBuffer, { arms, legs }: MotionFigure): Vec3 {
  return direction(middleOf(pose, legs.map(endOf)), middleOf(pose, (arms.length > 0 ? arms : legs).map(topOf)))
}
