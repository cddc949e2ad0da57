import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { INFLUENCES, type Model, type Skin } from './model.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import { jointAbove } from './skeleton.ts'
import { placeVertices, vertexCountOf } from './surface.ts'

/** For each vertex of a surface, four nodes and how much each moves it. The weights of a vertex add up to one. */
export interface WeightTable {
  nodes: Int32Array
  weights: Float32Array
}

/** A mesh with no skin belongs wholly to the joint that carries it, or where none does, to the first. */
export function weightTableOf({ patches, skeleton }: Model): WeightTable {
  const size = vertexCountOf(patches) * INFLUENCES
  const table = { nodes: new Int32Array(size), weights: new Float32Array(size) }
  let at = 0
  for (const patch of patches) {
    const { skin, node } = patch
    const carrier = skeleton.joints.includes(node) ? node : (jointAbove(skeleton, node) ?? skeleton.joints[0] ?? node)
    for (let own = 0; own < vertexCountOf([patch]) * INFLUENCES; own += INFLUENCES, at += INFLUENCES) {
      table.nodes[at] = skin ? skin.binding.nodes[0] : carrier
      for (let i = 0; skin && i < INFLUENCES; i++) {
        if (!(skin.weights[own + i] > 0)) continue
        table.nodes[at + i] = skin.binding.nodes[skin.slots[own + i]]
        table.weights[at + i] = skin.weights[own + i]
      }
      normaliseVertex(table, at / INFLUENCES)
    }
  }
  return table
}

/** Where one vertex of the surface is in the scene. */
export function placeOfVertex({ patches }: Model, vertex: number, pose: PoseBuffer): Vec3 {
  let own = vertex
  for (const patch of patches) {
    if (own < vertexCountOf([patch])) {
      const [from, positionsInMesh] = [own * INFLUENCES, patch.positionsInMesh.subarray(own * 3, own * 3 + 3)]
      const { skin: all } = patch
      const skin = all && { ...all, slots: all.slots.subarray(from), weights: all.weights.subarray(from) }
      return [...placeVertices([{ ...patch, positionsInMesh, skin }], pose.matricesInScene()).positions] as Vec3
    }
    own -= vertexCountOf([patch])
  }
  return newVec3()
}

/** Joins the shares of a node that is named twice, and scales all to one. With no weight, the first node gets it. */
export function normaliseVertex({ nodes, weights }: WeightTable, vertex: number): void {
  const start = vertex * INFLUENCES
  let total = 0
  for (let at = start; at < start + INFLUENCES; at++) {
    total += weights[at]
    for (let earlier = start; earlier < at; earlier++) {
      if (nodes[earlier] !== nodes[at]) continue
      weights[earlier] += weights[at]
      weights[at] = 0
    }
  }
  if (total === 0) weights[start] = 1
  else for (let at = start; at < start + INFLUENCES; at++) weights[at] /= total
}

/** A skin's weights, scaled to add up to one for each vertex. A file's own need not. */
export function sharesOf({ slots, weights }: Skin): Float32Array {
  const table = { nodes: Int32Array.from(slots), weights: weights.slice() }
  for (let vertex = 0; vertex < weights.length / INFLUENCES; vertex++) normaliseVertex(table, vertex)
  return table.weights
}
