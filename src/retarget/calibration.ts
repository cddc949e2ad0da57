// Many captures begin with a frame in a T-pose, put there to line a skeleton up by. It is no part of the motion.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { endOf, type Rig } from '../rig/rig.ts'

/** Of a limb's length: how far its end is from its top while it is straight. */
const STRAIGHT = 0.95
/** In lengths of the longest limb: the least jump of a hand or a foot out of such a pose. */
const LEAST_JUMP = 0.2
/** A step that is this many times the usual one is a part of the jump. */
const UNUSUAL = 4
/** A capture that was resampled spreads its jump over a few frames. */
const MOST_JUMP_FRAMES = 4
const FRAMES_LOOKED_AT = 16

/** The frame on which the motion itself begins. It is 0 unless straight limbs are left with a jump like no other step. */
export function firstTrueFrame({ chains }: Rig, frameCount: number, poseAt: (frame: number) => PoseBuffer): number {
  const limbs = chains.filter(({ type }) => type === 'arm' || type === 'leg')
  if (!limbs.some(({ type }) => type === 'arm') || frameCount < FRAMES_LOOKED_AT) return 0
  const placesAt = (frame: number, nodes: readonly number[]): Vec3[] => {
    const pose = poseAt(frame)
    return nodes.map((node) => pose.positionOf(node, newVec3()))
  }
  let longest = 0
  for (const limb of limbs) {
    const [top, middle, end] = placesAt(0, [limb.joints[0], limb.joints[1], endOf(limb)])
    const length = vec3.distance(top, middle) + vec3.distance(middle, end)
    if (vec3.distance(top, end) < STRAIGHT * length) return 0
    longest = Math.max(longest, length)
  }
  const ends = Array.from({ length: FRAMES_LOOKED_AT }, (_, frame) => placesAt(frame, limbs.map(endOf)))
  const steps = ends.slice(1).map((to, frame) => Math.max(...to.map((end, i) => vec3.distance(ends[frame][i], end))))
  // Stepped animation jumps again and again, and each of its poses is meant.
  const usual = Math.max(...steps.slice(MOST_JUMP_FRAMES))
  if (steps[0] < Math.max(LEAST_JUMP * longest, UNUSUAL * usual)) return 0
  return steps.findIndex((step) => step <= UNUSUAL * usual)
}
