import { quat } from 'gl-matrix'
import { isRotationAt, parseOrExplain } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { type MotionLayerFile, motionLayerField } from '../document/motion-layer.ts'
import { newQuat } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { SceneEvaluator } from './scene-evaluator.ts'

/** The per-frame path: one actor in one clip, with controls held on top. Everything is in scene space. */
export interface Player {
  evaluate(time: number): void
  /** Holds a control from the next `evaluate` on. For one that has a value, `position` is that one number. */
  hold(control: string, position: ArrayLike<number>, rotation?: ArrayLike<number>): void
  release(control: string): void
  /** Plays a motion layer from `time` on, on top of the clip and of what is held. */
  linkLayer(layer: MotionLayerFile, time: number): void
  /** Forgets every layer that was linked through this player, as when its clip starts again. */
  unlinkLayers(): void
  /** Where the last `evaluate` put a joint. */
  jointPosition(joint: string, out: number[]): number[]
}

const unitRotation = newQuat()

export function createPlayer(scene: SceneEvaluator, evaluator = scene.actors[0]): Player {
  const { pose } = evaluator
  const nodes = new Map(pose.skeleton.names.map((name, node) => [name, node]))
  scene.evaluateActor(evaluator, 0)
  return {
    evaluate(time) {
      checkTime(time)
      scene.evaluateActor(evaluator, time)
    },
    hold(name, position, rotation) {
      const control = evaluator.control(name)
      const channel = control.channels[0] === 'value' ? control.value : control.position
      const limit = channel === control.value ? LIMITS.degrees : LIMITS.metres
      if (position?.length !== channel.value.length || !isEachWithin(position, limit)) {
        throw new Error(
          `To hold ${name}, give it ${channel.value.length} finite numbers, each within ${limit} of zero.`,
        )
      }
      if (rotation && !(rotation.length === 4 && isRotationAt(rotation, 0))) {
        throw new Error(`The rotation for ${name} must be a quaternion: [x, y, z, w].`)
      }
      channel.hold(position)
      if (rotation && control.channels.length > 1)
        control.rotation.hold(quat.normalize(unitRotation, rotation as number[]))
      else control.rotation.release()
    },
    release(name) {
      const control = evaluator.control(name)
      for (const channel of control.channels) control[channel].release()
    },
    linkLayer(layer, time) {
      checkTime(time)
      evaluator.linkLayer(parseOrExplain(motionLayerField, layer, 'The motion layer'), time)
    },
    unlinkLayers: () => evaluator.resetLinks(),
    jointPosition(joint, out) {
      const node = nodes.get(joint)
      if (node === undefined) throw new Error(`There is no joint "${joint}".`)
      return pose.positionOf(node, out as Vec3)
    },
  }
}

/** Not the document's own check, which meets every kind of array, and so boxes each number that it reads. */
function isEachWithin(numbers: ArrayLike<number>, limit: number): boolean {
  for (let i = 0; i < numbers.length; i++)
    if (!(typeof numbers[i] === 'number' && Math.abs(numbers[i]) <= limit)) return false
  return true
}

export function checkTime(time: number): void {
  if (!Number.isFinite(time)) throw new Error('A time must be a finite number of seconds.')
}
