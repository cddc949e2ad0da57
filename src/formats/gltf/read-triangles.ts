import type { Accessors } from './accessors.ts'
import { type Gltf, type GltfPrimitive, itemAt } from './schema.ts'

/** Many nodes can share a mesh, so a small file can draw any number. Past this, none is kept. */
const MOST_TRIANGLES = 4_000_000

const LIST = 4
const STRIP = 5
const FAN = 6

/** The schema leaves `mode` unchecked, as one that is not known only draws no triangles. */
type Primitive = GltfPrimitive & { mode?: unknown }

/** Some vertices, and the primitives that draw them. */
export interface Drawn {
  positionsInMesh: Float32Array
  primitives: readonly Primitive[]
}

/** Vertices are numbered through the patches in order. A triangle that names a missing vertex is left out. */
export function readTriangles(patches: readonly Drawn[], json: Gltf, accessors: Accessors): Uint32Array {
  let total = 0
  for (const { positionsInMesh, primitives } of patches) {
    for (const primitive of primitives) total += countTriangles(primitive, positionsInMesh.length / 3, json)
  }
  if (total > MOST_TRIANGLES) return new Uint32Array(0)

  const triangles = new Uint32Array(total * 3)
  let filled = 0
  let firstVertex = 0
  for (const { positionsInMesh, primitives } of patches) {
    const vertexCount = positionsInMesh.length / 3
    for (const primitive of primitives) {
      const count = countTriangles(primitive, vertexCount, json)
      if (count === 0) continue
      const { indices, mode = LIST } = primitive
      const order = indices === undefined ? undefined : accessors.floats(indices, 'SCALAR')
      for (let triangle = 0; triangle < count; triangle++) {
        const start = mode === LIST ? triangle * 3 : triangle
        let isWhole = true
        for (let corner = 0; corner < 3; corner++) {
          const place = mode === FAN && corner === 0 ? 0 : start + corner
          const vertex = order ? order[place] : place
          isWhole &&= vertex >= 0 && vertex < vertexCount
          triangles[filled + corner] = firstVertex + vertex
        }
        if (isWhole) filled += 3
      }
    }
    firstVertex += vertexCount
  }
  return triangles.subarray(0, filled)
}

function countTriangles({ indices, mode = LIST }: Primitive, vertexCount: number, json: Gltf): number {
  const accessor = indices === undefined ? undefined : itemAt(json.accessors, indices, 'accessor')
  if (accessor && accessor.type !== 'SCALAR') return 0
  const cornerCount = accessor?.count ?? vertexCount
  if (mode === LIST) return Math.floor(cornerCount / 3)
  return mode === STRIP || mode === FAN ? Math.max(cornerCount - 2, 0) : 0
}
