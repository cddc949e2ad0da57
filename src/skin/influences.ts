import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import { INFLUENCES } from '../rig/model.ts'
import { readPoint } from './mesh.ts'
import type { Surface } from './surface.ts'

/** A fixed number of slots for each vertex or patch, heaviest first. */
export interface Influences {
  joints: Uint16Array
  weights: Float32Array
}

/** More than a vertex keeps, so that what it drops is known. */
export const PATCH_SLOTS = 6
/** How far a patch's weights reach among the vertices round it. */
const REACH = 0.6
/** Weights below this share of the heaviest are dropped, which keeps the middle of a bone rigid. */
const FAINT_SHARE = 0.03

export function newInfluences(slots: number): Influences {
  return { joints: new Uint16Array(slots), weights: new Float32Array(slots) }
}

/** Puts a weight in its place among a patch's slots, if it is heavy enough for one. */
export function keepIfHeavy({ joints, weights }: Influences, patch: number, joint: number, weight: number): void {
  const first = patch * PATCH_SLOTS
  let slot = first + PATCH_SLOTS - 1
  if (weight <= weights[slot]) return
  for (; slot > first && weights[slot - 1] < weight; slot--) {
    weights[slot] = weights[slot - 1]
    joints[slot] = joints[slot - 1]
  }
  weights[slot] = weight
  joints[slot] = joint
}

/** Blends each vertex from its patch and those round it, so that a dense mesh shows no steps. */
export function vertexInfluences(
  surface: Surface,
  positions: Float32Array,
  ofPatches: Influences,
  jointCount: number,
): Influences {
  const { patches, patchOfVertex, firstTwins } = surface
  const { joints, weights } = newInfluences(INFLUENCES * firstTwins.length)
  const nearby = patches.map(({ conductances, piece }, patch) =>
    [patch, ...conductances.keys()].filter((other) => patches[other].piece === piece),
  )
  const sums = new Float64Array(jointCount)
  const summed = new Uint16Array(jointCount)
  const heaviest = newInfluences(PATCH_SLOTS)
  const point = newVec3()
  firstTwins.forEach((twin, vertex) => {
    const first = vertex * INFLUENCES
    if (twin !== vertex) {
      joints.copyWithin(first, twin * INFLUENCES, (twin + 1) * INFLUENCES)
      weights.copyWithin(first, twin * INFLUENCES, (twin + 1) * INFLUENCES)
      return
    }
    readPoint(point, positions, vertex)
    let count = 0
    for (const patch of nearby[patchOfVertex[vertex]]) {
      const nearness = Math.exp(-vec3.squaredDistance(point, patches[patch].center) / (2 * REACH ** 2)) + 1e-12
      for (let slot = patch * PATCH_SLOTS; slot < (patch + 1) * PATCH_SLOTS && ofPatches.weights[slot] > 0; slot++) {
        const joint = ofPatches.joints[slot]
        if (sums[joint] === 0) summed[count++] = joint
        sums[joint] += nearness * ofPatches.weights[slot]
      }
    }
    heaviest.weights.fill(0)
    for (let index = 0; index < count; index++) {
      keepIfHeavy(heaviest, 0, summed[index], sums[summed[index]])
      sums[summed[index]] = 0
    }
    writeFaded({ joints, weights }, first, heaviest)
  })
  return { joints, weights }
}

/** Takes the heaviest weight that is dropped from those that are kept, so that a joint fades out and is not cut off. */
function writeFaded({ joints, weights }: Influences, first: number, heaviest: Influences): void {
  const most = heaviest.weights[0]
  const dropped = most * clamp(heaviest.weights[INFLUENCES] / most, FAINT_SHARE, 0.9)
  let total = 0
  for (let slot = 0; slot < INFLUENCES; slot++) total += Math.max(0, heaviest.weights[slot] - dropped)
  for (let slot = 0; slot < INFLUENCES && heaviest.weights[slot] > dropped; slot++) {
    joints[first + slot] = heaviest.joints[slot]
    weights[first + slot] = (heaviest.weights[slot] - dropped) / total
  }
}
