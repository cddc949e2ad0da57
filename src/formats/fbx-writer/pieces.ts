// A mesh's primitives, each as plain lists over only the vertices that it draws.

import type { Patch } from '../../rig/model.ts'
import { Accessors } from '../gltf/accessors.ts'
import { readTriangles } from '../gltf/read-triangles.ts'
import { type Gltf, type GltfPrimitive, itemAt } from '../gltf/schema.ts'

export interface Piece {
  patch: Patch
  primitive: GltfPrimitive
  /** Which of the patch's vertices each of its own is. */
  vertices: number[]
  /** Three of its own vertices for each triangle, anticlockwise from the front as glTF has them. */
  corners: number[]
}

export class PieceReader {
  private readonly json: Gltf
  private readonly accessors: Accessors

  constructor(json: Gltf, views: readonly Uint8Array[]) {
    this.json = json
    this.accessors = new Accessors(json, views)
  }

  /** Points and lines give none. */
  piecesOf(patch: Patch, fileNode: number): Piece[] {
    const { json, accessors } = this
    const { primitives } = itemAt(json.meshes, json.nodes?.[fileNode].mesh ?? -1, 'mesh')
    return patch.primitives.flatMap((index) => {
      const primitive = primitives[index]
      const triangles = readTriangles([primitive], patch.positionsInMesh.length / 3, json, accessors)
      const [vertices, corners]: number[][] = [[], []]
      const places = new Int32Array(patch.positionsInMesh.length / 3).fill(-1)
      for (let at = 0; at < triangles.length; at += 3) {
        const [a, b, c] = triangles.subarray(at, at + 3)
        if (a === b || b === c || c === a) continue
        for (const vertex of [a, b, c]) {
          if (places[vertex] < 0) places[vertex] = vertices.push(vertex) - 1
          corners.push(places[vertex])
        }
      }
      return corners.length > 0 ? { patch, primitive, vertices, corners } : []
    })
  }

  /** `width` numbers for each of a piece's vertices. What the accessor lacks, if there is one, is `filler`. */
  numbersOf({ vertices }: Piece, accessor: number | undefined, width: number, filler = 0): Float64Array {
    const numbers = new Float64Array(vertices.length * width).fill(filler)
    if (accessor === undefined) return numbers
    const { type, count } = itemAt(this.json.accessors, accessor, 'accessor')
    const given = this.accessors.floats(accessor, type)
    const stride = given.length / count
    for (const [place, vertex] of vertices.entries())
      for (let i = 0; i < Math.min(width, stride); i++) numbers[place * width + i] = given[vertex * stride + i] || 0
    return numbers
  }
}
