import { vec3 } from 'gl-matrix'
import type { PoseValue, SavedPose } from '../../document/saved-pose.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { isFastenable } from '../../rig/controls.ts'
import { legLengthOf } from './measures.ts'
import type { Stand } from './stand.ts'

/** In leg lengths. Hips that differ by less have shifted their weight, and by more, have walked. */
const LONGEST_SHIFT = 0.5

/** A pose from elsewhere along a walk, brought over the place where the actor is. */
export function inPlace(pose: SavedPose, stand: Stand): SavedPose {
  const isHips = ({ control, channel }: PoseValue): boolean => control === 'hips' && channel === 'position'
  const hips = pose.values.find(isHips)
  if (!hips) return pose
  const offset = vec3.subtract(newVec3(), stand.read('hips', 'position'), hips.stored)
  offset[1] = 0
  if (vec3.length(offset) <= LONGEST_SHIFT * legLengthOf(stand)) return pose
  const moved = (point: readonly number[]): Vec3 => vec3.add(newVec3(), point as Vec3, offset) as Vec3
  const { controls } = stand.posed
  const isInActorSpace = ({ control, channel }: PoseValue): boolean =>
    channel === 'position' && control !== 'root' && controls.has(control) && isFastenable(controls.named(control))
  return {
    ...pose,
    values: pose.values.map((value) =>
      isInActorSpace(value) ? { ...value, stored: moved(value.stored), isSet: value.isSet || isHips(value) } : value,
    ),
    limbs: pose.limbs.map((limb) => ({ ...limb, trunk: { ...limb.trunk, position: moved(limb.trunk.position) } })),
  }
}
