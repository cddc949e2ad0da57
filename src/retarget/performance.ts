import type { Assets } from '../document/assets.ts'
import type { Actor, Clip, ProjectDocument } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { durationOf, partOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { baseAnimationOf } from '../evaluate/base-animation.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import type { Measured } from '../math/work.ts'
import type { Model } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { hasSprings } from '../rig/rig.ts'
import { firstTrueFrame } from './calibration.ts'

const USUAL_FPS = 60
/** Keys that come less often than this are a curve's, and not frames. */
const LEAST_FPS = 23

/** What one actor does in one clip, frame by frame, for another to do. */
export class Performance {
  readonly actor: Actor
  readonly model: Model
  readonly evaluator: ActorEvaluator
  readonly times: Float32Array
  /** Earlier frames were for calibration. They take this one's pose, so that no time changes. */
  readonly firstFrame: number = 0
  private readonly scene: SceneEvaluator

  constructor(document: ProjectDocument, clip: Clip, actor: Actor, assets: Assets, onto: Actor) {
    this.actor = actor
    this.model = assets.modelOf(actor)
    // Springs of its own would swing again what has already swung.
    this.scene = new (hasSprings(onto.rig) ? SceneEvaluator : SprungScene)(document, clip, assets)
    this.evaluator = this.scene.actorNamed(actor.name)
    const duration = durationOf(clip, document, assets)
    if (duration > LIMITS.retargetSeconds) {
      const minutes = LIMITS.retargetSeconds / 60
      throw new Error(`The motion is longer than the limit of ${minutes} minutes. Open it, and trim it first.`)
    }
    const part = partOf(clip, actor)
    const tracks = part.layers.length > 0 ? [] : (baseAnimationOf(part, actor, assets)?.tracks ?? [])
    const densest = tracks.reduce<Float32Array>(
      (most, { times }) => (times.length > most.length ? times : most),
      new Float32Array(),
    )
    this.times = frameTimesOf(duration, densest)
    if (tracks.length > 0) this.firstFrame = firstTrueFrame(actor.rig, this.times.length, (frame) => this.poseAt(frame))
  }

  poseAt(frame: number): PoseBuffer {
    this.scene.evaluateActor(this.evaluator, this.times[Math.max(frame, this.firstFrame)])
    return this.evaluator.pose
  }

  /** Visits each frame, as the part of some work that lies between two shares of it. */
  *play(from: number, to: number, visit: (pose: PoseBuffer, frame: number) => void): Measured<void> {
    const { length } = this.times
    for (let frame = 0; frame < length; frame++) {
      visit(this.poseAt(frame), frame)
      yield from + ((to - from) * frame) / length
    }
  }
}

/** A capture keeps its own frames, or every second or third where it has many. The first and the last always stay. */
function frameTimesOf(duration: number, keyTimes: Float32Array): Float32Array {
  const keysPerSecond = (keyTimes.length - 1) / duration
  const step = 1 / keysPerSecond
  const areFrames = keysPerSecond > LEAST_FPS && keyTimes.every((time, key) => Math.abs(time - key * step) < step / 10)
  const seconds = areFrames ? step * Math.max(Math.round(keysPerSecond / USUAL_FPS), 1) : 1 / USUAL_FPS
  const last = duration > 0 ? Math.max(Math.ceil(duration / seconds - 0.1), 1) : 0
  return Float32Array.from({ length: last + 1 }, (_, frame) => (frame < last ? frame * seconds : duration))
}
