import { vec3 } from 'gl-matrix'
import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import { centreOf } from '../math/vectors.ts'
import { FlatPose } from './flat-pose.ts'
import type { Model } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { isWithin, type Skeleton } from './skeleton.ts'
import { statureOf } from './stature.ts'

/** A point of a hand or foot, from its end joint and in scene axes, with the node that carries it. */
export interface Spot {
  node: number
  fromEnd: Vec3
}

/** A limb with no hand or foot of its own ends in the skin that lies past this share of its last bone. */
const STUMP_FROM = 0.8

/** What lies under a limb's end joint at rest, and what that carries. */
export interface Extremity {
  skeleton: Skeleton
  endInScene: Vec3
  /** Parents first, and without the end joint or what stands in for it. */
  joints: Spot[]
  skin: Spot[]
  isOnTheLeft: boolean
  /** Its skin is the end of the bone before it, and so may lie behind the end joint. */
  isStump: boolean
  isFlat: boolean
  /** The whole model's size, from which to guess what is missing. */
  bodyMetres: number
}

export function extremityOf(
  end: number,
  restPose: PoseBuffer,
  model: Model,
  fileToScene: Placement,
  carried: readonly number[],
): Extremity {
  const { skeleton, surface } = model
  const endInScene = restPose.positionOf(end, newVec3())
  const spotAt = (node: number, inScene: Vec3): Spot => ({
    node,
    fromEnd: vec3.subtract(inScene, inScene, endInScene) as Vec3,
  })
  const tops = [end, ...carried]
  const isPart = (node: number): boolean => tops.some((top) => isWithin(skeleton, node, top))
  const standIn = standInFor(end, carried, model)
  const joints = skeleton.joints
    .filter((node) => node !== end && node !== standIn && isPart(node))
    .map((node) => spotAt(node, restPose.positionOf(node, newVec3())))

  const matrix = affineOfPlacement(fileToScene)
  const { positionsInFile, owners } = surface
  const skinOf = (isOwner: (node: number) => boolean): Spot[] => {
    const spots: Spot[] = []
    for (let vertex = 0, at = 0; vertex < owners.length; vertex++, at += 3) {
      if (!isOwner(owners[vertex])) continue
      const point: Vec3 = [positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2]]
      spots.push(spotAt(owners[vertex], transformPoint(point, point, matrix, 0)))
    }
    return spots
  }
  const stump = (): Spot[] => {
    const parent = skeleton.parents[end]
    if (parent < 0 || joints.length > 0) return []
    const back = spotAt(parent, restPose.positionOf(parent, newVec3())).fromEnd
    const isNearEnd = ({ fromEnd }: Spot): boolean =>
      vec3.dot(fromEnd, back) < (1 - STUMP_FROM) * vec3.squaredLength(back)
    return skinOf((node) => isWithin(skeleton, node, parent)).filter(isNearEnd)
  }
  const own = skinOf(isPart)
  const skin = own.length > 0 ? own : stump()
  const isOnTheLeft = endInScene[0] >= centreOf(skeleton.joints.map((node) => restPose.positionOf(node, newVec3())))[0]
  return {
    skeleton,
    endInScene,
    joints,
    skin,
    isOnTheLeft,
    isStump: own.length === 0 && skin.length > 0,
    isFlat: restPose instanceof FlatPose,
    bodyMetres: statureOf(model, fileToScene).height,
  }
}

/** Of the joints that a bare end carries, the one with most of their skin, if any has. It is the hand or foot that is seen. */
export function standInFor(end: number, carried: readonly number[], { skeleton, surface }: Model): number | null {
  const skinUnder = (top: number): number =>
    surface.owners.reduce((sum, node) => sum + +isWithin(skeleton, node, top), 0)
  if (carried.length === 0 || skinUnder(end) > 0) return null
  const counts = carried.map(skinUnder)
  const total = counts.reduce((sum, count) => sum + count)
  return carried.find((_, i) => 2 * counts[i] >= total) ?? null
}
