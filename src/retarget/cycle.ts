import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { offset } from '../math/vectors.ts'
import type { Planted, Stride } from './plant.ts'

/** In leg lengths. */
const SAME_POSE = 0.002

/** How much of the difference a planted foot takes, for each part that a swinging one does. */
const PLANTED_SHARE = 0.01

/** Where the legs end as they began, so must the corrections. A foot makes up their difference as it swings. */
export function withCycleClosed(planted: Planted, { times, legs, legMetres }: Stride): Planted {
  const last = times.length - 1
  const changeOf = (from: readonly Vec3[], to: readonly Vec3[]): Vec3 =>
    offset(offset(from[0], to[0]), offset(from[last], to[last]))
  const seams = legs.flatMap(({ tops, ankles }) => [vec3.length(changeOf(tops, ankles)), tops[last][1] - tops[0][1]])
  if (last === 0 || seams.some((metres) => Math.abs(metres) > SAME_POSE * legMetres)) return planted
  const { rises, goals } = planted
  return {
    rises: rises.map((rise, frame) => rise + (rises[last] - rises[0]) * (0.5 - times[frame] / times[last])),
    goals: goals.map((ankles, leg) => {
      const gap = changeOf(legs[leg].ankles, ankles)
      const swung = [0]
      for (const [frame, stillness] of legs[leg].path.ankleStillness.entries())
        swung.push(swung[frame] + 1 - stillness + PLANTED_SHARE)
      return ankles.map(
        (goal, frame) => vec3.scaleAndAdd(newVec3(), goal, gap, 0.5 - swung[frame] / swung[last]) as Vec3,
      )
    }),
  }
}
