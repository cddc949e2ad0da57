import { mat3 } from 'gl-matrix'
import { quoted } from '../file-fault.ts'
import { type Conversion, finiteFloats } from './conversion.ts'
import { geometryOf, readPatches } from './geometry.ts'
import type { Materials } from './materials.ts'
import { addTargets, morphsOf } from './morphs.ts'
import type { SceneNode } from './nodes.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { addSkin, addSkinAttributes, readSkin, type Skin } from './skins.ts'
import { geometryToModel } from './transform.ts'
import { addIndices, addVertices, linearColoursOf } from './vertices.ts'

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
    if (isLowerDetail(node)) {
      conversion.warnings.add('Only the highest level of detail is kept.')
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

/** A group's levels of detail would all be drawn in one place. The first is the finest. */
function isLowerDetail({ parent, index }: SceneNode): boolean {
  if (!parent) return false
  return (parent.model.subtype === 'LodGroup' && parent.json.children?.[0] !== index) || isLowerDetail(parent)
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
        ...addVertices(builder, geometry, geometryToNode, patch),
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
  return builder.add('meshes', { name: geometry.name || model.name, primitives, ...morphing })
}
