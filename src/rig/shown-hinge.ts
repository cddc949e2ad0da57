import { vec3 } from 'gl-matrix'
import { sampleTrack } from '../curves/sampled-track.ts'
import { localPartAt } from '../math/affine.ts'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Limb } from './limb.ts'
import { LimbShape, measureLimb } from './limb-shape.ts'
import type { Model } from './model.ts'
import { PoseBuffer } from './pose-buffer.ts'

const MOST_CLIPS = 8
const POSES_A_CLIP = 8
/** The mean sine of the flex, about 10°, beyond which clips plainly say which way a limb bends. */
const PLAIN_MEAN_FLEX = 0.17

/** A limb that rests straight may still bend against anatomy, as a foreleg does. The model's own clips show it. */
export function withHingeShownByClips(limb: Limb, model: Model, fileToScene: Placement): Limb {
  const meanHinge = meanHingeOf(limb, model, fileToScene)
  const bendsTheOtherWay = vec3.dot(meanHinge, limb.hingeInUpper) < -PLAIN_MEAN_FLEX
  return bendsTheOtherWay ? { ...limb, hingeInUpper: vec3.normalize(meanHinge, meanHinge) as Vec3 } : limb
}

/** In the upper bone's axes, if the clips bend the limb enough to show it. */
export function hingeShownByClips(limb: Limb, model: Model, fileToScene: Placement): Vec3 | null {
  const meanHinge = meanHingeOf(limb, model, fileToScene)
  return vec3.length(meanHinge) > PLAIN_MEAN_FLEX ? (vec3.normalize(meanHinge, meanHinge) as Vec3) : null
}

function meanHingeOf(limb: Limb, { skeleton, animations }: Model, fileToScene: Placement): Vec3 {
  const clips = animations.slice(0, MOST_CLIPS)
  const [pose, shape] = [new PoseBuffer(skeleton, fileToScene), new LimbShape()]
  const meanHinge = newVec3()
  for (const { tracks, duration } of clips) {
    for (let step = 0; step < POSES_A_CLIP; step++) {
      pose.reset()
      for (const track of tracks) {
        sampleTrack(track, (duration * step) / POSES_A_CLIP, pose.locals, localPartAt(track.node, track.part))
      }
      const { planeNormal, flexRadians } = measureLimb(limb, pose, shape)
      const hinge = unrotate(newVec3(), planeNormal, pose.rotationOf(limb.upper, newQuat()))
      vec3.scaleAndAdd(meanHinge, meanHinge, hinge, Math.sin(flexRadians) / (clips.length * POSES_A_CLIP))
    }
  }
  return meanHinge
}
