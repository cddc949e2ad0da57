import { mat4 } from 'gl-matrix'
import { remembered } from '../../math/remembered.ts'
import { type Binding, INFLUENCES, type Morph, type Patch, type Skin } from '../../rig/model.ts'
import { MOST_VERTICES } from '../../rig/surface.ts'
import { FileFault } from '../file-fault.ts'
import type { Accessors } from './accessors.ts'
import type { Hierarchy } from './hierarchy.ts'
import { countTriangles, readTriangles } from './read-triangles.ts'
import { type Gltf, type GltfPrimitive, itemAt, SKIN_ATTRIBUTE } from './schema.ts'

/** Many nodes can share a mesh, so a small file can draw any number. Past this, none is kept. */
const MOST_TRIANGLES = 4_000_000

type Influences = Pick<Skin, 'slots' | 'weights'>

export function readPatches(
  json: Gltf,
  hierarchy: Hierarchy,
  accessors: Accessors,
  morphsByNode: readonly Morph[][],
): Patch[] {
  const found = hierarchy.nodes.slice(0, hierarchy.sceneNodeCount).flatMap(({ mesh, skin }, node) => {
    const all = mesh === undefined ? [] : itemAt(json.meshes, mesh, 'mesh').primitives
    const byVertices = new Map<string, number[]>()
    for (const [index, primitive] of all.entries()) {
      if ('POSITION' in primitive.attributes) remembered(byVertices, verticesOf(primitive), () => []).push(index)
    }
    return [...byVertices.values()].map((primitives) => {
      const positionsInMesh = accessors.floats(all[primitives[0]].attributes.POSITION, 'VEC3')
      const drawn = primitives.map((index) => all[index])
      const morphs = morphsByNode[node]
      return { node, skin, primitives, positionsInMesh, morphs, drawn, vertexCount: positionsInMesh.length / 3 }
    })
  })
  const vertexTotal = found.reduce((sum, { vertexCount }) => sum + vertexCount, 0)
  const triangleTotal = found.reduce((sum, { drawn, vertexCount }) => sum + countTriangles(drawn, vertexCount, json), 0)
  const isWhole = vertexTotal <= MOST_VERTICES && triangleTotal <= MOST_TRIANGLES
  const bindings = new Map<number, Binding>()

  return found.map(({ skin, drawn, vertexCount, ...patch }): Patch => {
    const triangles = readTriangles(isWhole ? drawn : [], vertexCount, json, accessors)
    const sets = skin === undefined ? [] : influenceSetsOf(drawn[0], vertexCount, accessors)
    if (skin === undefined || sets.length === 0) return { ...patch, triangles, skin: null }
    const binding = remembered(bindings, skin, () => readBinding(skin, json, hierarchy, accessors))
    const influences = sets.length > 1 && isWhole ? heaviestOf(sets, vertexCount) : sets[0]
    if (isWhole) checkSlots(influences, binding)
    return { ...patch, triangles, skin: { binding, ...influences } }
  })
}

/** Primitives that agree in this, such as those that differ only in material, share their vertices. */
function verticesOf({ attributes }: GltfPrimitive): string {
  const placing = Object.entries(attributes).filter(([name]) => name === 'POSITION' || SKIN_ATTRIBUTE.test(name))
  return `${placing.sort()}`
}

function readBinding(skin: number, json: Gltf, { nodesByFileNode }: Hierarchy, accessors: Accessors): Binding {
  const { joints, inverseBindMatrices } = itemAt(json.skins, skin, 'skin')
  const binds = inverseBindMatrices === undefined ? undefined : accessors.floats(inverseBindMatrices, 'MAT4')
  if (joints.length === 0) throw new FileFault(`skin ${skin} has no joints`)
  if (binds && binds.length < joints.length * 16) throw new FileFault(`skin ${skin} has too few bind matrices`)
  return {
    nodes: joints.map((joint) => nodesByFileNode[joint]),
    meshToNodes: joints.map((_, at) => Float64Array.from(binds?.subarray(at * 16, at * 16 + 16) ?? mat4.create())),
  }
}

function influenceSetsOf({ attributes }: GltfPrimitive, vertexCount: number, accessors: Accessors): Influences[] {
  const sets: Influences[] = []
  for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++) {
    const slots = accessors.floats(attributes[`JOINTS_${set}`], 'VEC4')
    const weights = accessors.floats(attributes[`WEIGHTS_${set}`], 'VEC4')
    if (Math.min(slots.length, weights.length) < vertexCount * INFLUENCES) {
      throw new FileFault('a mesh in it has fewer skin weights than vertices')
    }
    sets.push({ slots, weights })
  }
  return sets
}

function heaviestOf([first, ...others]: readonly Influences[], vertexCount: number): Influences {
  const [slots, weights] = [first.slots.slice(), first.weights.slice()]
  for (const other of others) {
    for (let at = 0; at < vertexCount * INFLUENCES; at++) {
      const start = at - (at % INFLUENCES)
      let lightest = start
      for (let own = start + 1; own < start + INFLUENCES; own++) if (weights[own] < weights[lightest]) lightest = own
      if (other.weights[at] <= weights[lightest]) continue
      slots[lightest] = other.slots[at]
      weights[lightest] = other.weights[at]
    }
  }
  return { slots, weights }
}

function checkSlots({ slots, weights }: Influences, { nodes }: Binding): void {
  for (let at = 0; at < slots.length; at++) if (weights[at] > 0) itemAt(nodes, slots[at], 'skin joint')
}
