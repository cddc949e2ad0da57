// How the joints of one skeleton lie in another, and what that does to values that are stored in their own axes.
import { mat4, quat, vec3 } from 'gl-matrix'
import { angleBetween, newQuat, newVec3 } from '../../math/geometry.ts'
import { identityMatrix, inverseOf, type Matrix, matrixAt, product } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { childrenOf, type Skeleton } from '../../rig/skeleton.ts'
import { restMatricesInFile } from '../../rig/surface.ts'

export interface Renumbering {
  before: Skeleton
  after: Skeleton
  /** Nothing, for a joint that is gone. */
  indexOf(joint: number): number | undefined
  /** From the old file's space to the new one's, where the file is another. */
  betweenFiles?: Matrix
}

/** A bone that points further from where it did has another rest pose, and took its axes along. */
const SAME_WAY = 10 * RADIANS_PER_DEGREE
const ROUNDING = 1e-6

export function betweenParentsOf(nodeBefore: number, nodeAfter: number, renumbering: Renumbering): Matrix {
  return betweenNodes(renumbering.before.parents[nodeBefore], renumbering.after.parents[nodeAfter], renumbering)
}

/** From a joint's old axes to its new ones, where a newer file has rolled its bone. Null where it has not. */
export function betweenAxesOf(node: number, renumbering: Renumbering): Quat | null {
  const { before, after, indexOf, betweenFiles } = renumbering
  const index = indexOf(node)
  if (!betweenFiles || index === undefined) return null
  const between = betweenNodes(node, index, renumbering)
  const turn = quat.normalize(newQuat(), mat4.getRotation(newQuat(), between)) as Quat
  if (!(vec3.length(turn) > ROUNDING) || mat4.determinant(between) < 0) return null
  const seenFrom = (skeleton: Skeleton, from: number, other: number): Vec3 =>
    mat4.getTranslation(newVec3(), product(inverseOf(restIn(skeleton, from)), restIn(skeleton, other))) as Vec3
  for (const other of [...childrenOf(before, node), before.parents[node]]) {
    const twin = other < 0 ? undefined : indexOf(other)
    if (twin === undefined) continue
    const [was, is] = [seenFrom(before, node, other), seenFrom(after, index, twin)]
    if (vec3.length(was) < ROUNDING || vec3.length(is) < ROUNDING) continue
    return angleBetween(vec3.transformQuat(was, was, turn) as Vec3, is) < SAME_WAY ? turn : null
  }
  return turn
}

function betweenNodes(nodeBefore: number, nodeAfter: number, { before, after, betweenFiles }: Renumbering): Matrix {
  return product(inverseOf(restIn(after, nodeAfter)), betweenFiles ?? identityMatrix(), restIn(before, nodeBefore))
}

/** Every keyed joint asks, for each of its tracks. */
const knownRests = new WeakMap<Skeleton, Float64Array>()

/** -1 is the file itself. */
function restIn(skeleton: Skeleton, node: number): Matrix {
  const rests = remembered(knownRests, skeleton, () => restMatricesInFile(skeleton))
  return matrixAt(rests, node < 0 ? skeleton.parents.length : node)
}
