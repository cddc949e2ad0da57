import { LOCAL_PARTS, type LocalPart, localPartAt } from '../../math/affine.ts'
import { anglesNear } from '../../math/angles.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Matrix } from '../../math/matrix.ts'
import type { Quat } from '../../math/types.ts'
import type { Skeleton } from '../../rig/skeleton.ts'
import { block, type Entry, field, int } from './binary.ts'
import { type FbxFile, type ObjectId, SCENE_ROOT } from './fbx-file.ts'
import { properties, property } from './properties.ts'
import type { FbxTree } from './tree.ts'

export const TRANSFORM_PROPERTIES = { translation: 'Lcl Translation', rotation: 'Lcl Rotation', scale: 'Lcl Scaling' }
/** A child's matrix is its parent's times its own, as in glTF. */
const PLAIN_INHERITANCE = 1
const BONE_CENTIMETRES = 3

/** Three numbers. A rotation is in degrees about X, then Y, then Z. */
export function restOf({ restLocals }: Skeleton, node: number, part: LocalPart): number[] {
  const at = localPartAt(node, part)
  const values = [...restLocals.subarray(at, at + LOCAL_PARTS[part].width)]
  return part === 'rotation' ? anglesNear(newVec3(), values as Quat) : values
}

export function addModel(file: FbxFile, name: string, subtype: string, parent: ObjectId, transform: Entry[]): ObjectId {
  const model = file.add('Model', name, subtype, [
    field('Version', int(232)),
    properties(
      property.choice('InheritType', PLAIN_INHERITANCE),
      property.integer('DefaultAttributeIndex', 0),
      ...transform,
    ),
    field('Shading', true),
    field('Culling', 'CullingOff'),
  ])
  file.connect(model, parent)
  return model
}

/** Gives a model for each node that is written. Those in `meshNodes` are left for their meshes to be joined to. */
export function addNodes(
  file: FbxFile,
  tree: FbxTree,
  meshNodes: ReadonlySet<number>,
  isAnimated: (node: number, part: LocalPart) => boolean,
): ObjectId[] {
  const { skeleton } = tree
  const models: ObjectId[] = []
  for (const [node, kind] of tree.kinds.entries()) {
    if (kind === 'absent') continue
    const transform = (Object.keys(TRANSFORM_PROPERTIES) as LocalPart[]).map((part) =>
      property.transform(TRANSFORM_PROPERTIES[part], restOf(skeleton, node, part), isAnimated(node, part)),
    )
    const subtype = meshNodes.has(node) ? 'Mesh' : kind === 'bone' ? 'LimbNode' : 'Null'
    models[node] = addModel(file, skeleton.names[node], subtype, models[tree.parentOf(node)] ?? SCENE_ROOT, transform)
    if (subtype === 'Mesh') continue
    const fields =
      kind === 'bone'
        ? [properties(property.double('Size', BONE_CENTIMETRES)), field('TypeFlags', 'Skeleton')]
        : [field('TypeFlags', 'Null')]
    file.connect(file.add('NodeAttribute', '', subtype, fields), models[node])
  }
  return models
}

/** Autodesk's reader rejects one that lacks a skinned mesh, a bone or any parent of those, so it has every model. */
export function addBindPose(file: FbxFile, matrices: ReadonlyMap<ObjectId, Matrix>): void {
  file.add('Pose', 'BindPose', 'BindPose', [
    field('Type', 'BindPose'),
    field('Version', int(100)),
    field('NbPoseNodes', int(matrices.size)),
    ...[...matrices].map(([model, matrix]) => block('PoseNode', [], [field('Node', model), field('Matrix', matrix)])),
  ])
}
