import { mat3, type mat4, vec3 } from 'gl-matrix'
import { newVec3, Y_AXIS } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import { quoted } from '../file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import { finiteFloats } from './conversion.ts'
import type { Patch } from './geometry.ts'
import type { FbxObject } from './objects.ts'
import { numbersIn } from './records.ts'

/** The largest index of a size is set aside, to restart a strip. */
const MOST_VERTICES_WITH_SHORT_INDICES = 0xffff

/** Returns the patch's position, normal and UV attributes, in its node's space. */
export function addVertices(
  builder: GltfBuilder,
  geometry: FbxObject,
  geometryToNode: mat4,
  patch: Patch,
): Record<string, number> {
  const inGeometry = numbersIn(geometry.record, 'Vertices')
  const positions = new Float32Array(patch.points.length * 3)
  const normals = new Float32Array(patch.normals.length)
  const normalToNode = mat3.normalFromMat4(new Float64Array(9), geometryToNode) ?? mat3.create()
  const vector = newVec3()
  for (const [vertex, point] of patch.points.entries()) {
    vec3.set(vector, inGeometry[point * 3], inGeometry[point * 3 + 1], inGeometry[point * 3 + 2])
    positions.set(vec3.transformMat4(vector, vector, geometryToNode), vertex * 3)
    if (normals.length === 0) continue
    vec3.transformMat3(vector, patch.normals.slice(vertex * 3, vertex * 3 + 3), normalToNode)
    normals.set(vec3.length(vector) > 0 ? vec3.normalize(vector, vector) : Y_AXIS, vertex * 3)
  }
  // V runs up an FBX image, and down a glTF one.
  const uvs = Float32Array.from(patch.uvs, (value, at) => (at % 2 ? 1 - value : value))
  const checked = finiteFloats(positions, `mesh ${quoted(geometry.name)}`)
  return {
    POSITION: builder.addAccessor(checked, 'VEC3', { target: 'vertices', bounds: true }),
    ...(normals.some(Boolean) && { NORMAL: builder.addAccessor(normals, 'VEC3', { target: 'vertices' }) }),
    ...(uvs.length > 0 && { TEXCOORD_0: builder.addAccessor(uvs, 'VEC2', { target: 'vertices' }) }),
  }
}

export function addIndices(builder: GltfBuilder, { points, indices }: Patch, isMirrored: boolean): number {
  const values = points.length > MOST_VERTICES_WITH_SHORT_INDICES ? new Uint32Array(indices) : new Uint16Array(indices)
  return builder.addAccessor(isMirrored ? values.reverse() : values, 'SCALAR', { target: 'indices' })
}

/** Vertex colours are sRGB in an FBX. Every fourth number is an opacity. */
export function linearColoursOf(colours: readonly number[]): Float32Array {
  return Float32Array.from(colours, (given, at) => {
    const value = clamp(given, 0, 1)
    if (at % 4 === 3) return value
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
  })
}
