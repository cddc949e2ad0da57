import { mat4 } from 'gl-matrix'
import { quoted } from '../file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import { type Conversion, finiteFloats } from './conversion.ts'
import type { SceneNode } from './nodes.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { damaged, numbersIn } from './records.ts'

const SET_SIZE = 4
const MOST_INFLUENCES = 4 * SET_SIZE
const IDENTITY = mat4.create()

interface Influence {
  /** A place in the skin's list of joints. */
  joint: number
  weight: number
}

export interface Skin {
  joints: SceneNode[]
  /** For each joint, from the mesh's model to the joint's node, as they lay when they were bound. */
  modelToJoints: Float64Array[]
  /** For each of the geometry's points, heaviest first. */
  influences: Influence[][]
}

/** A cluster is one bone's hold on a geometry. */
export function clustersOf(geometry: FbxObject | undefined): FbxObject[] {
  const skins = geometry ? inputsOf(geometry, 'Deformer', 'Skin') : []
  return [...new Set(skins.flatMap((skin) => inputsOf(skin, 'Deformer', 'Cluster')))]
}

/** All of a geometry's skin deformers as one skin, or nothing where no bone moves it. */
export function readSkin(geometry: FbxObject, nodes: ReadonlyMap<FbxObject, SceneNode>): Skin | undefined {
  const pointCount = numbersIn(geometry.record, 'Vertices').length / 3
  const clusters = clustersOf(geometry)
  if (clusters.length === 0) return undefined
  const skin: Skin = { joints: [], modelToJoints: [], influences: Array.from({ length: pointCount }, () => []) }
  const jointsByNode = new Map<SceneNode, number>()
  for (const cluster of clusters) {
    const node = nodes.get(inputsOf(cluster, 'Model')[0])
    if (!node) continue
    const joint = jointsByNode.get(node) ?? skin.joints.push(node) - 1
    jointsByNode.set(node, joint)
    const modelToBone = numbersIn(cluster.record, 'Transform')
    skin.modelToJoints[joint] ??= node.transform.intoNode(modelToBone.length === 16 ? modelToBone : IDENTITY)
    const weights = numbersIn(cluster.record, 'Weights')
    for (const [at, point] of numbersIn(cluster.record, 'Indexes').entries()) {
      const influences = skin.influences[point]
      if (!influences) throw damaged(`bone ${quoted(node.model.name)} moves a vertex that its mesh does not have`)
      if (!(weights[at] > 1e-7 && weights[at] < Number.POSITIVE_INFINITY)) continue
      const known = influences.find((influence) => influence.joint === joint)
      if (known) known.weight += weights[at]
      else influences.push({ joint, weight: weights[at] })
    }
  }
  for (const influences of skin.influences) influences.sort((a, b) => b.weight - a.weight).splice(MOST_INFLUENCES)
  return skin.influences.some((influences) => influences.length > 0) ? skin : undefined
}

/** Returns the index of the new skin. The mesh's vertices are in its node's space. */
export function addSkin(builder: GltfBuilder, skin: Skin, { model, transform }: SceneNode): number {
  const matrices = skin.modelToJoints.flatMap((modelToJoint) => {
    const matrix = [...mat4.translate(new Float64Array(16), modelToJoint, transform.pivot)]
    return Object.assign(matrix, { 3: 0, 7: 0, 11: 0, 15: 1 })
  })
  const inverseBindMatrices = builder.addAccessor(finiteFloats(matrices, `the skin of ${quoted(model.name)}`), 'MAT4')
  return builder.add('skins', { joints: skin.joints.map(({ index }) => index), inverseBindMatrices })
}

export function addSkinAttributes(
  { builder, warnings }: Conversion,
  skin: Skin,
  points: readonly number[],
  meshName: string,
): Record<string, number> {
  const top = skin.joints.reduce((best, node) => (node.index < best.index ? node : best))
  const unweighted = [{ joint: skin.joints.indexOf(top), weight: 1 }]
  const byVertex = points.map((point) => (skin.influences[point].length > 0 ? skin.influences[point] : unweighted))
  if (byVertex.includes(unweighted)) {
    warnings.add(`Some vertices of ${quoted(meshName)} have no weights. They follow ${quoted(top.model.name)}.`)
  }
  const most = byVertex.reduce((count, influences) => Math.max(count, influences.length), 0)
  const attributes: Record<string, number> = {}
  for (let set = 0; set * SET_SIZE < most; set++) {
    const joints = new Uint16Array(points.length * SET_SIZE)
    const weights = new Float32Array(joints.length)
    for (const [vertex, influences] of byVertex.entries()) {
      const total = influences.reduce((sum, { weight }) => sum + weight, 0)
      for (const [place, { joint, weight }] of influences.slice(set * SET_SIZE, (set + 1) * SET_SIZE).entries()) {
        joints[vertex * SET_SIZE + place] = joint
        weights[vertex * SET_SIZE + place] = weight / total
      }
    }
    attributes[`JOINTS_${set}`] = builder.addAccessor(joints, 'VEC4', { target: 'vertices' })
    attributes[`WEIGHTS_${set}`] = builder.addAccessor(weights, 'VEC4', { target: 'vertices' })
  }
  return attributes
}
