import { vec3 } from 'gl-matrix'
import { isCamera } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { statureIn } from './actor-size.ts'
import type { Editor } from './editor.ts'

/** In lengths of the character. */
const ROOM_TO_STRAY = 0.2

/** A point of view in the scene. It looks along its own -Z. */
export interface Shot {
  position: Vec3
  rotation: Quat
  /** From the bottom of the picture to the top. */
  fovDegrees: number
  /** With this there is no perspective, and everything has the size that it would have at this distance. */
  flatAtMetres?: number
}

/** What a camera sees as it is posed now. Null if none has that name. */
export function shotThrough(evaluators: readonly ActorEvaluator[], name: string | null): Shot | null {
  const { actor, pose } = evaluators.find((each) => each.actor.name === name) ?? {}
  if (!actor || !pose || !isCamera(actor)) return null
  const { fovDegrees } = actor.prop
  return { position: pose.positionOf(0, newVec3()), rotation: pose.rotationOf(0, newQuat()), fovDegrees }
}

/** The middle of the first character, and its size. */
interface Subject {
  middle: Vec3
  extent: number
}

export function subjectOf({ evaluators: [{ actor, pose, rest }], state }: Editor): Subject {
  const { height, extent } = statureIn(state, actor)
  const middle = pose.positionOf(actor.rig.hips ?? 0, newVec3())
  // The hips of a body with a large head are far below its middle.
  middle[1] += actor.home[1] + height / 2 - rest.pose.positionOf(actor.rig.hips ?? 0, newVec3())[1]
  return { middle, extent }
}

/** How far over the floor the first character is from where it was seen, beyond what a view has room for. */
export function strayOf({ middle, extent }: Subject, [{ actor, pose }]: readonly ActorEvaluator[]): Vec3 {
  const [x, , z] = vec3.subtract(newVec3(), pose.positionOf(actor.rig.hips ?? 0, newVec3()), middle)
  const share = Math.max(1 - (ROOM_TO_STRAY * extent) / Math.hypot(x, z), 0)
  return [share * x, 0, share * z]
}
