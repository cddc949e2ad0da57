import { mat4, quat, vec3 } from 'gl-matrix'
import type { LocalPart } from '../../math/affine.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import { geometryOf } from './geometry.ts'
import type { SceneNode } from './nodes.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { childOf, childrenOf, type FbxValue, type NumberList, numbersIn } from './records.ts'
import { clustersOf } from './skins.ts'

export type Local = Record<LocalPart, number[]>

const newMatrix = (): mat4 => mat4.identity(new Float64Array(16))
const product = (a: mat4, b: mat4): mat4 => mat4.mul(newMatrix(), a, b)
const inverse = (matrix: mat4): mat4 => mat4.invert(newMatrix(), matrix) ?? new Float64Array(16).fill(Number.NaN)

/** How each node that the file records lay under its parent when its skin was bound. Files with no skin have none. */
export function readBindPose(objects: readonly FbxObject[], nodes: readonly SceneNode[]): Map<SceneNode, Local> {
  const locals = new Map<SceneNode, Local>()
  const bound = boundMatricesOf(objects, nodes)
  const sceneAtBind = sceneAtBindOf(nodes)
  if (!sceneAtBind) return locals
  const atBind: mat4[] = []
  for (const node of nodes) {
    const parentAtBind = node.parent ? atBind[node.parent.index] : sceneAtBind
    const modelAtBind = bound.get(node.model.record.values[0])
    const nodeAtBind = modelAtBind && mat4.translate(newMatrix(), modelAtBind, node.transform.pivot)
    atBind.push(nodeAtBind ?? product(parentAtBind, savedMatrixOf(node)))
    const local = nodeAtBind && localOf(product(inverse(parentAtBind), nodeAtBind), node.transform.scaling)
    if (local) locals.set(node, local)
  }
  return locals
}

/** By model id. A cluster is surer than a pose, which also lists the nodes between and above the bones. */
function boundMatricesOf(objects: readonly FbxObject[], nodes: readonly SceneNode[]): Map<FbxValue | undefined, mat4> {
  const matrices = new Map<FbxValue | undefined, mat4>()
  const note = (id: FbxValue | undefined, matrix: NumberList): void => {
    if (matrix.length === 16) matrices.set(id, Float64Array.from(matrix))
  }
  const poses = objects.filter(({ type, subtype }) => type === 'Pose' && subtype === 'BindPose')
  for (const entry of poses.flatMap(({ record }) => childrenOf(record, 'PoseNode'))) {
    note(childOf(entry, 'Node')?.values[0], numbersIn(entry, 'Matrix'))
  }
  for (const cluster of nodes.flatMap(({ model }) => clustersOf(geometryOf(model)))) {
    note(inputsOf(cluster, 'Model')[0]?.record.values[0], numbersIn(cluster.record, 'TransformLink'))
  }
  return matrices
}

/** The whole character may have been turned or scaled since it was bound, which its first skinned mesh shows. */
function sceneAtBindOf(nodes: readonly SceneNode[]): mat4 | undefined {
  for (const node of nodes) {
    const [cluster] = clustersOf(geometryOf(node.model))
    const matrices = ['TransformLink', 'Transform'].map((name) => Float64Array.from(numbersIn(cluster?.record, name)))
    if (matrices.some(({ length }) => length !== 16)) continue
    let atBind = mat4.translate(newMatrix(), product(matrices[0], matrices[1]), node.transform.pivot)
    for (let above: SceneNode | undefined = node; above; above = above.parent) {
      atBind = product(atBind, inverse(savedMatrixOf(above)))
    }
    return atBind
  }
  return undefined
}

function savedMatrixOf({ json }: SceneNode): mat4 {
  const { rotation = newQuat(), translation = newVec3(), scale = [1, 1, 1] } = json
  return mat4.fromRotationTranslationScale(newMatrix(), rotation, translation, scale)
}

/** A mirror could be on any axis, so it is kept on those that have it now. */
function localOf(matrix: mat4, scaling: vec3): Local | undefined {
  const sizes = mat4.getScaling(newVec3(), matrix)
  const scale = [0, 1, 2].map((axis) => sizes[axis] * Math.sign(scaling[axis]))
  const unscaled = mat4.scale(newMatrix(), matrix, vec3.inverse(newVec3(), scale))
  const rotation = [...quat.normalize(newQuat(), mat4.getRotation(newQuat(), unscaled))]
  const translation = [...mat4.getTranslation(newVec3(), matrix)]
  const isSound = [...translation, ...rotation, ...scale].every((value) => Number.isFinite(Math.fround(value)))
  return isSound && mat4.determinant(unscaled) > 0.5 ? { translation, rotation, scale } : undefined
}
