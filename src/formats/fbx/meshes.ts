import { mat3, vec3 } from 'gl-matrix'
import { newVec3, Y_AXIS } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import { quoted } from '../gltf/file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import { addTo, type Conversion, finiteFloats } from './conversion.ts'
import { geometryOf, type Patch, readPatches } from './geometry.ts'
import type { Materials } from './materials.ts'
import { addTargets, morphsOf } from './morphs.ts'
import type { SceneNode } from './nodes.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { numbersIn } from './records.ts'
import { addSkin, addSkinAttributes, readSkin, type Skin } from './skins.ts'
import { geometryToModel } from './transform.ts'

/** The largest index of a size is set aside, to restart a strip. */
const MOST_VERTICES_WITH_SHORT_INDICES = 0xffff

/** Gives each node its mesh and skin. Models that show one geometry in one way share them. */
export async function addMeshes(
  conversion: Conversion,
  nodes: ReadonlyMap<FbxObject, SceneNode>,
  materials: Materials,
): Promise<void> {
  const ids = new Map<FbxObject, number>()
  const idOf = (object: FbxObject): number | undefined => ids.get(object) ?? ids.set(object, ids.size).get(object)
  const made = new Map<string, { mesh?: number; skin?: number }>()
  for (const node of nodes.values()) {
    const { model, transform } = node
    const geometry = geometryOf(model)
    if (!geometry) {
      if (inputsOf(model, 'Geometry').some(({ subtype }) => /Surface|Patch|Nurbs?$/.test(subtype))) {
        conversion.warnings.add('NURBS surfaces are left out. Convert them to polygons before you export.')
      }
      continue
    }
    const geometryToNode = transform.intoNode(geometryToModel(model.properties))
    const key = `${[geometry, ...inputsOf(model, 'Material')].map(idOf)} ${geometryToNode} ${transform.pivot}`
    if (!made.has(key)) {
      const skin = readSkin(geometry, nodes)
      const mesh = await addMesh(conversion, { model, geometry, geometryToNode, skin }, materials)
      made.set(key, { mesh, skin: skin && mesh !== undefined ? addSkin(conversion.builder, skin, node) : undefined })
    }
    Object.assign(node.json, made.get(key))
  }
}

interface MeshSource {
  model: FbxObject
  geometry: FbxObject
  geometryToNode: Float64Array
  skin: Skin | undefined
}

async function addMesh(conversion: Conversion, source: MeshSource, materials: Materials): Promise<number | undefined> {
  const { builder, warnings } = conversion
  const { model, geometry, geometryToNode, skin } = source
  const slots = inputsOf(model, 'Material')
  const morphs = morphsOf(geometry)
  const linear = mat3.fromMat4(new Float64Array(9), geometryToNode)
  const patches = [...readPatches(geometry)]
  // Games keep masks in colours, and one that is all black would hide the material.
  const isColoured = patches.some(([, { colours }]) => colours.some((value, at) => at % 4 < 3 && value > 0))
  const primitives: object[] = []
  for (const [slot, patch] of patches) {
    const { points, colours, uvs } = patch
    primitives.push({
      attributes: {
        ...addVertices(builder, source, patch),
        ...(isColoured && { COLOR_0: builder.addAccessor(linearColoursOf(colours), 'VEC4', { target: 'vertices' }) }),
        ...(skin && addSkinAttributes(conversion, skin, points, model.name)),
      },
      indices: addIndices(builder, patch, mat3.determinant(linear) < 0),
      material: await materials.indexOf(slots[slot] ?? slots[0], uvs.length > 0),
      targets: morphs.length > 0 ? addTargets(builder, morphs, points, linear) : undefined,
    })
  }
  if (primitives.length === 0) return undefined
  if (morphs.some(({ hasInBetweens }) => hasInBetweens)) {
    warnings.add(`The in-between blend shapes of ${quoted(model.name)} are left out.`)
  }
  const weights = morphs.map(({ percent, fullPercent }) => percent / fullPercent)
  finiteFloats(weights, `a blend shape of ${quoted(model.name)}`)
  const morphing = morphs.length > 0 && { weights, extras: { targetNames: morphs.map(({ channel }) => channel.name) } }
  return addTo(builder, 'meshes', { name: geometry.name || model.name, primitives, ...morphing })
}

function addVertices(builder: GltfBuilder, source: MeshSource, patch: Patch): Record<string, number> {
  const { model, geometry, geometryToNode } = source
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
  const checked = finiteFloats(positions, `mesh ${quoted(model.name)}`)
  return {
    POSITION: builder.addAccessor(checked, 'VEC3', { target: 'vertices', bounds: true }),
    ...(normals.some(Boolean) && { NORMAL: builder.addAccessor(normals, 'VEC3', { target: 'vertices' }) }),
    ...(uvs.length > 0 && { TEXCOORD_0: builder.addAccessor(uvs, 'VEC2', { target: 'vertices' }) }),
  }
}

function addIndices(builder: GltfBuilder, { points, indices }: Patch, isMirrored: boolean): number {
  const values = points.length > MOST_VERTICES_WITH_SHORT_INDICES ? new Uint32Array(indices) : new Uint16Array(indices)
  return builder.addAccessor(isMirrored ? values.reverse() : values, 'SCALAR', { target: 'indices' })
}

/** Vertex colours are sRGB in an FBX. Every fourth number is an opacity. */
function linearColoursOf(colours: readonly number[]): Float32Array {
  return Float32Array.from(colours, (given, at) => {
    const value = clamp(given, 0, 1)
    if (at % 4 === 3) return value
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
  })
}
