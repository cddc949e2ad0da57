import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Placement } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import type { MeshPart } from '../rig/parts.ts'
import type { TriangleMesh } from './mesh.ts'

/** Some parts at rest in the scene, as one mesh. `vertices` says which of the surface's each of its own is. */
export function meshOfParts(
  { surface }: Model,
  fileToScene: Placement,
  parts: readonly MeshPart[],
): { mesh: TriangleMesh; vertices: Int32Array } {
  const isWanted = new Uint8Array(surface.owners.length)
  for (const { firstVertex, vertexCount } of parts) isWanted.fill(1, firstVertex, firstVertex + vertexCount)
  const vertices = Int32Array.from(isWanted.keys()).filter((vertex) => isWanted[vertex])
  const places = new Uint32Array(isWanted.length)
  const positions = new Float32Array(vertices.length * 3)
  const [point, matrix] = [newVec3(), affineOfPlacement(fileToScene)]
  for (const [place, vertex] of vertices.entries()) {
    places[vertex] = place
    for (let axis = 0; axis < 3; axis++) point[axis] = surface.positionsInFile[vertex * 3 + axis]
    positions.set(transformPoint(point, point, matrix, 0), place * 3)
  }
  // A triangle never spans two parts, so its corners are kept or dropped together.
  const triangles = surface.triangles.filter((vertex) => isWanted[vertex]).map((vertex) => places[vertex])
  return { mesh: { positions, triangles }, vertices }
}
