// Takes out a clip's travel across the ground, and leaves its height, its turns and the sway of its hips.
import { vec3 } from 'gl-matrix'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { statureOf } from '../rig/stature.ts'

/** Of the actor's size. Hips that stray by less have shifted their weight, and by more, have walked. */
const LONGEST_SHIFT = 0.2
const PATH_STEP_SECONDS = 0.05
const MOST_PATH_STEPS = 20_000
/** A winding path is averaged this far each way, which is longer than a step takes. */
const AVERAGE_SECONDS = 0.75

const point = newVec3()
const offset = newVec3()

/** Gives a function that brings the pose at a time, once it is evaluated, back over the place where the clip starts. */
export function travelRemover(
  evaluator: ActorEvaluator,
  model: Model,
  poseAt: (time: number) => void,
  duration: number,
): (time: number) => void {
  const { pose, rest, actor, actorSpace } = evaluator
  const { parents, subtreeEnds, joints } = model.skeleton
  const hips = actor.rig.hips ?? joints[0] ?? 0
  poseAt(0)
  const rootStart = vec3.copy(newVec3(), actorSpace.origin)
  const shift = (nodes: readonly number[]): void => {
    offset[1] = 0
    if (offset[0] === 0 && offset[2] === 0) return
    for (const node of nodes) pose.moveTo(node, vec3.subtract(point, pose.positionOf(node, point), offset) as Vec3)
  }
  const holdRoot = (): void => {
    vec3.subtract(offset, actorSpace.origin, rootStart)
    shift(rest.carriedNodes)
  }

  const starts = Array.from(parents, (_, node) => pose.positionOf(node, newVec3()))
  const strays = new Float64Array(parents.length)
  const steps = clamp(Math.ceil(duration / PATH_STEP_SECONDS), 1, MOST_PATH_STEPS)
  const times = Float32Array.from({ length: steps + 1 }, (_, step) => (duration * step) / steps)
  const path = Array.from(times, (time) => {
    poseAt(time)
    holdRoot()
    for (const [node, start] of starts.entries()) {
      vec3.subtract(point, pose.positionOf(node, point), start)
      strays[node] = Math.max(strays[node], Math.hypot(point[0], point[2]))
    }
    return vec3.subtract(newVec3(), pose.positionOf(hips, point), starts[hips]) as Vec3
  })
  const longestShift = LONGEST_SHIFT * statureOf(model, actor.fileToScene).extent
  if (!(strays[hips] > longestShift)) return holdRoot

  // The travel is taken from the nodes that make it, or an engine would find it on one and its opposite on another.
  const travellers: number[] = []
  for (let node = 0; node < parents.length; node++) {
    if (strays[node] < strays[hips] / 2) continue
    travellers.push(node)
    node = subtreeEnds[node] - 1
  }
  const values = Float32Array.from(travelAlong(path, longestShift, duration / steps).flat())
  const travel: SampledTrack = { times, values, width: 3, interpolation: 'linear' }
  return (time) => {
    holdRoot()
    sampleTrack(travel, time, offset, 0)
    shift(travellers)
  }
}

/** A steady line where the path keeps near one, or else its average. Both share its ends, so a cycle closes. */
function travelAlong(path: Vec3[], longestShift: number, stepSeconds: number): Vec3[] {
  const last = path.length - 1
  const line = path.map((_, step) => vec3.lerp(newVec3(), path[0], path[last], step / last) as Vec3)
  if (path.every(([x, , z], step) => Math.hypot(x - line[step][0], z - line[step][2]) <= longestShift)) return line
  return path.map((_, step) => {
    const reach = Math.min(Math.round(AVERAGE_SECONDS / stepSeconds), step, last - step)
    const mean = newVec3()
    for (let i = -reach; i <= reach; i++)
      vec3.scaleAndAdd(mean, mean, path[step + i], (reach + 1 - Math.abs(i)) / (reach + 1) ** 2)
    return mean
  })
}
