import { mat4, vec3 } from 'gl-matrix'
import { AFFINE_SIZE, affineToMatrix4 } from '../../math/affine.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import type { Surface } from '../../rig/model.ts'
import { PoseBuffer } from '../../rig/pose-buffer.ts'
import type { Skeleton } from '../../rig/skeleton.ts'
import type { Accessors } from './accessors.ts'
import { FileFault } from './file-fault.ts'
import type { Hierarchy } from './hierarchy.ts'
import { type Drawn, readTriangles } from './read-triangles.ts'
import { type Gltf, type GltfPrimitive, itemAt } from './schema.ts'

/** A denser surface is sampled evenly, which still gives its sizes but leaves no triangles. */
const MOST_VERTICES = 2_000_000

/** A node that moves vertices, with the matrix that takes them from their mesh to the file's space. */
interface Mover {
  node: number
  meshToFile: Float64Array
}

interface Patch extends Drawn {
  movers: readonly Mover[]
  /** Four a vertex in each set. A rigid patch has no set, and one mover. */
  influences: { joints: Float32Array; weights: Float32Array }[]
}

export function readSurface(json: Gltf, hierarchy: Hierarchy, skeleton: Skeleton, accessors: Accessors): Surface {
  const patches = patchesOf(json, hierarchy, skeleton, accessors)
  const vertexCount = patches.reduce((sum, patch) => sum + patch.positionsInMesh.length / 3, 0)
  const step = Math.ceil(vertexCount / MOST_VERTICES) || 1
  const positionsInFile = new Float32Array(Math.ceil(vertexCount / step) * 3)
  const owners = new Int32Array(positionsInFile.length / 3)
  const inFile = newVec3()
  let kept = 0
  let vertex = 0
  for (const patch of patches) {
    const count = patch.positionsInMesh.length / 3
    for (; vertex < count; vertex += step) {
      owners[kept] = placeVertex(inFile, patch, vertex)
      if (!Number.isFinite(Math.fround(vec3.length(inFile)))) {
        throw new FileFault('a vertex, skin weight or bind matrix in it is not a finite number')
      }
      positionsInFile.set(inFile, 3 * kept++)
    }
    vertex -= count
  }
  return { positionsInFile, owners, triangles: readTriangles(step === 1 ? patches : [], json, accessors) }
}

const inMesh = newVec3()
const moved = newVec3()

/** Writes where a vertex rests, and returns the node that moves it most. */
function placeVertex(outInFile: vec3, { positionsInMesh, movers, influences }: Patch, vertex: number): number {
  for (let axis = 0; axis < 3; axis++) inMesh[axis] = positionsInMesh[vertex * 3 + axis]
  vec3.zero(outInFile)
  let owner = movers[0]
  let heaviest = 0
  let total = 0
  for (const { joints, weights } of influences) {
    for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
      if (weights[at] === 0) continue
      const mover = itemAt(movers, joints[at], 'skin joint')
      vec3.scaleAndAdd(outInFile, outInFile, vec3.transformMat4(moved, inMesh, mover.meshToFile), weights[at])
      total += weights[at]
      if (weights[at] > heaviest) owner = mover
      heaviest = Math.max(heaviest, weights[at])
    }
  }
  if (total === 0) vec3.transformMat4(outInFile, inMesh, owner.meshToFile)
  else vec3.scale(outInFile, outInFile, 1 / total)
  return owner.node
}

function patchesOf(json: Gltf, hierarchy: Hierarchy, skeleton: Skeleton, accessors: Accessors): Patch[] {
  const restInFile = new PoseBuffer(skeleton, { position: newVec3(), rotation: newQuat(), scale: 1 }).matricesInScene()
  const moverOf = (node: number, meshToNode?: Float32Array): Mover => {
    const meshToFile = new Float64Array(16)
    affineToMatrix4(meshToFile, restInFile, node * AFFINE_SIZE)
    if (meshToNode) mat4.multiply(meshToFile, meshToFile, meshToNode)
    return { node, meshToFile }
  }
  const moversBySkin = new Map<number, Mover[]>()
  const moversOf = (skin: number): Mover[] => {
    const known = moversBySkin.get(skin)
    if (known) return known
    const { joints, inverseBindMatrices } = itemAt(json.skins, skin, 'skin')
    const binds = inverseBindMatrices === undefined ? undefined : accessors.floats(inverseBindMatrices, 'MAT4')
    if (joints.length === 0) throw new FileFault(`skin ${skin} has no joints`)
    if (binds && binds.length < joints.length * 16) throw new FileFault(`skin ${skin} has too few bind matrices`)
    const movers = joints.map((joint, at) =>
      moverOf(hierarchy.nodesByFileNode[joint], binds?.subarray(at * 16, at * 16 + 16)),
    )
    moversBySkin.set(skin, movers)
    return movers
  }

  return hierarchy.nodes.slice(0, hierarchy.sceneNodeCount).flatMap(({ mesh, skin }, node) => {
    if (mesh === undefined) return []
    // Primitives that differ only in material share their vertices.
    const byPositions = new Map<number, GltfPrimitive[]>()
    for (const primitive of itemAt(json.meshes, mesh, 'mesh').primitives) {
      const sharers = byPositions.get(primitive.attributes.POSITION) ?? []
      sharers.push(primitive)
      byPositions.set(primitive.attributes.POSITION, sharers)
    }
    return [...byPositions].flatMap(([positions, primitives]) => {
      if (positions === undefined) return []
      const primitive = primitives[primitives.length - 1]
      const positionsInMesh = accessors.floats(positions, 'VEC3')
      const influences = skin === undefined ? [] : influencesOf(primitive, positionsInMesh.length / 3, accessors)
      const movers = skin !== undefined && influences.length > 0 ? moversOf(skin) : [moverOf(node)]
      return { positionsInMesh, primitives, movers, influences }
    })
  })
}

function influencesOf({ attributes }: GltfPrimitive, vertexCount: number, accessors: Accessors): Patch['influences'] {
  const influences: Patch['influences'] = []
  for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++) {
    const joints = accessors.floats(attributes[`JOINTS_${set}`], 'VEC4')
    const weights = accessors.floats(attributes[`WEIGHTS_${set}`], 'VEC4')
    if (Math.min(joints.length, weights.length) < vertexCount * 4) {
      throw new FileFault('a mesh in it has fewer skin weights than vertices')
    }
    influences.push({ joints, weights })
  }
  return influences
}
