import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { SpringLine } from '../rig/spring-line.ts'
import type { ActorEvaluator } from './actor-evaluator.ts'
import type { SceneEvaluator } from './scene-evaluator.ts'

const STEP_SECONDS = 1 / 60
/** It is more than any spring remembers, so playing forwards poses each step once. */
const KEPT_STEPS = 1024
/** As a share of the longest spring. Ends that differ by less are the same pose. */
const SEAM_SHARE = 0.02
/** As a share of its mean speed. A clip that travels is a loop only if it is moving at both ends. */
const SEAM_SPEED_SHARE = 0.25
const FEWEST_LOOP_STEPS = 6

const point = newVec3()

/** How the clip alone moves the points of one actor's springs. Before it begins they are still, unless it is a loop. */
export class SpringDrive {
  readonly stepSeconds: number = STEP_SECONDS
  /** Zero for a clip that is no loop. */
  private readonly loopSteps: number = 0
  private readonly scene: SceneEvaluator
  private readonly actor: ActorEvaluator
  private readonly lines: readonly SpringLine[]
  private readonly lastJoints: readonly number[]
  private readonly kept: Float64Array[]
  private readonly keptSteps = new Float64Array(KEPT_STEPS).fill(-1)
  private readonly velocities: Float64Array

  constructor(scene: SceneEvaluator, actor: ActorEvaluator, lines: readonly SpringLine[], duration: number) {
    this.scene = scene
    this.actor = actor
    this.lines = lines
    this.lastJoints = lines.map(({ spring: { joints } }) => joints[joints.length - 1])
    this.velocities = new Float64Array(3 * lines.reduce((count, { shares }) => count + shares.length, 0))
    this.kept = new Array(KEPT_STEPS)
    const steps = Math.round(duration / STEP_SECONDS)
    if (steps < FEWEST_LOOP_STEPS || !this.isLoop(duration)) return
    this.loopSteps = steps
    this.stepSeconds = duration / steps
  }

  readonly velocitiesAt = (wanted: number): Float64Array => {
    const { velocities, loopSteps } = this
    if (wanted < 0 && loopSteps === 0) return velocities.fill(0)
    const step = wanted < 0 ? wanted - Math.floor(wanted / loopSteps) * loopSteps : wanted
    const from = this.pointsAtStep(step)
    const to = this.pointsAtStep(step + 1)
    for (let i = 0; i < velocities.length; i++) velocities[i] = (to[i] - from[i]) / this.stepSeconds
    return velocities
  }

  private pointsAtStep(step: number): Float64Array {
    const slot = step % KEPT_STEPS
    this.kept[slot] ??= this.velocities.slice()
    if (this.keptSteps[slot] !== step) this.pointsAt(step * this.stepSeconds, this.kept[slot])
    this.keptSteps[slot] = step
    return this.kept[slot]
  }

  private pointsAt(time: number, out: Float64Array = this.velocities.slice()): Float64Array {
    this.scene.evaluateNodes(this.actor, this.lastJoints, time)
    let at = 0
    for (const line of this.lines)
      for (let i = 0; i < line.shares.length; i++, at += 3) out.set(line.pointIn(this.actor.pose, i, point), at)
    return out
  }

  /** Whether it ends in the pose that it began in: on the spot, or further along its way. */
  private isLoop(duration: number): boolean {
    const [first, second, lastButOne, last] = [0, STEP_SECONDS, duration - STEP_SECONDS, duration].map((time) =>
      this.pointsAt(time),
    )
    const moveOf = (from: Float64Array, to: Float64Array, at = 0): Vec3 =>
      vec3.subtract(newVec3(), to.subarray(at), from.subarray(at)) as Vec3
    const tolerance = SEAM_SHARE * Math.max(...this.lines.map(({ metres }) => metres))
    const travel = moveOf(first, last)
    for (let at = 0; at < first.length; at += 3)
      if (vec3.distance(moveOf(first, last, at), travel) > tolerance) return false
    const leastStride = (SEAM_SPEED_SHARE * vec3.squaredLength(travel) * STEP_SECONDS) / duration
    const isMoving = [moveOf(first, second), moveOf(lastButOne, last)].every(
      (each) => vec3.dot(each, travel) > leastStride,
    )
    return vec3.length(travel) <= tolerance || isMoving
  }
}
