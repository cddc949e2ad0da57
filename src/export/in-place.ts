// Takes out a clip's travel across the ground, and leaves its height, its turns and the sway of its hips.
import { vec3 } from 'gl-matrix'
import { type SampledTrack, sampleTrack } from '../curves/sampled-track.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3, unrotate } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { travelOf } from '../retarget/travel.ts'
import type { Model } from '../rig/model.ts'
import { statureOf } from '../rig/stature.ts'

/** Of the actor's size. Hips that stray by less have shifted their weight, and by more, have walked. */
const LONGEST_SHIFT = 0.2
const PATH_STEP_SECONDS = 0.05
const MOST_PATH_STEPS = 20_000

const point = newVec3()
const offset = newVec3()

/** Gives a function that brings the pose at a time, once it is evaluated, back over the place where the actor rests. */
export function travelRemover(
  { pose, rest, actor, actorSpace }: ActorEvaluator,
  model: Model,
  poseAt: (time: number) => void,
  duration: number,
): (time: number) => void {
  const { parents, subtreeEnds, joints } = model.skeleton
  const hips = actor.rig.hips ?? joints[0] ?? 0
  const shiftBack = (nodes: readonly number[]): void => {
    offset[1] = 0
    if (offset[0] === 0 && offset[2] === 0) return
    for (const node of nodes) pose.moveTo(node, vec3.subtract(point, pose.positionOf(node, point), offset) as Vec3)
  }
  const holdRoot = (): void => {
    vec3.subtract(offset, actorSpace.origin, actor.home)
    shiftBack(rest.carriedNodes)
  }
  const strayInActor = (node: number): Vec3 => {
    const stray = vec3.subtract(newVec3(), pose.positionOf(node, point), actorSpace.origin) as Vec3
    vec3.add(stray, unrotate(stray, stray, actorSpace.rotation), actor.home)
    vec3.subtract(stray, stray, rest.pose.positionOf(node, point))
    return [stray[0], 0, stray[2]]
  }

  const farthest = new Float64Array(parents.length)
  const steps = clamp(Math.ceil(duration / PATH_STEP_SECONDS), 1, MOST_PATH_STEPS)
  const times = Float32Array.from({ length: steps + 1 }, (_, step) => (duration * step) / steps)
  const path = Array.from(times, (time) => {
    poseAt(time)
    for (const node of parents.keys()) farthest[node] = Math.max(farthest[node], vec3.length(strayInActor(node)))
    return strayInActor(hips)
  })
  const longestShift = LONGEST_SHIFT * statureOf(model, actor.fileToScene).extent
  if (!(farthest[hips] > longestShift)) return holdRoot

  // The travel is taken from the nodes that make it, or an engine would find it on one and its opposite on another.
  const travellers: number[] = []
  for (let node = 0; node < parents.length; node++) {
    if (farthest[node] < farthest[hips] / 2) continue
    travellers.push(node)
    node = subtreeEnds[node] - 1
  }
  const values = Float32Array.from(travelAlong(path, times, longestShift).flat())
  const travel: SampledTrack = { times, values, width: 3, interpolation: 'linear' }
  return (time) => {
    holdRoot()
    sampleTrack(travel, time, offset, 0)
    vec3.transformQuat(offset, offset, actorSpace.rotation)
    shiftBack(travellers)
  }
}

/** A steady line where the path keeps near one, or else the path without its sway. Both share its ends, so a cycle closes. */
function travelAlong(path: Vec3[], times: Float32Array, longestShift: number): Vec3[] {
  const last = path.length - 1
  const line = path.map((_, step) => vec3.lerp(newVec3(), path[0], path[last], step / last) as Vec3)
  if (path.every((place, step) => vec3.distance(place, line[step]) <= longestShift)) return line
  return travelOf(path, times).map((travelled) => vec3.add(travelled, travelled, path[0]) as Vec3)
}
