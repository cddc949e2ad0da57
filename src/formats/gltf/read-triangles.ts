import type { Accessors } from './accessors.ts'
import { type Gltf, type GltfPrimitive, itemAt } from './schema.ts'

const LIST = 4
const STRIP = 5
const FAN = 6

/** Of primitives that share their vertices, anticlockwise from the front. A triangle that names a missing vertex is left out. */
export function readTriangles(
  primitives: readonly GltfPrimitive[],
  vertexCount: number,
  json: Gltf,
  accessors: Accessors,
): Uint32Array {
  const triangles = new Uint32Array(countTriangles(primitives, vertexCount, json) * 3)
  let filled = 0
  for (const primitive of primitives) {
    const count = countTriangles([primitive], vertexCount, json)
    if (count === 0) continue
    const { indices, mode = LIST } = primitive
    const order = indices === undefined ? undefined : accessors.floats(indices, 'SCALAR')
    for (let triangle = 0; triangle < count; triangle++) {
      const start = mode === LIST ? triangle * 3 : triangle
      const isTurnedOver = mode === STRIP && triangle % 2 === 1
      let isWhole = true
      for (let corner = 0; corner < 3; corner++) {
        const place = mode === FAN && corner === 0 ? 0 : start + (isTurnedOver ? 2 - corner : corner)
        const vertex = order ? order[place] : place
        isWhole &&= vertex >= 0 && vertex < vertexCount
        triangles[filled + corner] = vertex
      }
      if (isWhole) filled += 3
    }
  }
  return triangles.subarray(0, filled)
}

export function countTriangles(primitives: readonly GltfPrimitive[], vertexCount: number, json: Gltf): number {
  let count = 0
  for (const { indices, mode = LIST } of primitives) {
    const accessor = indices === undefined ? undefined : itemAt(json.accessors, indices, 'accessor')
    if (accessor && accessor.type !== 'SCALAR') continue
    const cornerCount = accessor?.count ?? vertexCount
    if (mode === LIST) count += Math.floor(cornerCount / 3)
    else if (mode === STRIP || mode === FAN) count += Math.max(cornerCount - 2, 0)
  }
  return count
}
