// A model's nodes as an FBX holds them: in centimetres, and with no scale on a bone when its skin is bound.
// Unreal's physics and Blender's bones both go wrong under one, so it is moved into the lengths and vertices below.
import { mat4, quat, vec3 } from 'gl-matrix'
import { LOCAL_PARTS, LOCAL_SIZE } from '../../math/affine.ts'
import { NO_TURN, newPlacement } from '../../math/geometry.ts'
import { type Matrix, matrixOfLocal, product } from '../../math/matrix.ts'
import type { Placement } from '../../math/types.ts'
import type { Model } from '../../rig/model.ts'
import { commonAncestor, type Skeleton } from '../../rig/skeleton.ts'
import { patchesOf } from '../../rig/surface.ts'
import { TOP_NODE_NAME } from '../fbx/top-node.ts'
import { type BindPose, bindPoseOf } from './bind-pose.ts'

/** A node of the last kind is not written. */
type Kind = 'bone' | 'group' | 'absent'

const CENTIMETRES_PER_METRE = 100
const [ROTATION, SCALE] = [LOCAL_PARTS.rotation.offset, LOCAL_PARTS.scale.offset]
const NO_LOCAL = [0, 0, 0, ...NO_TURN, 1, 1, 1]

export const evenScale = (scale: number): Matrix => matrixOfLocal([0, 0, 0, ...NO_TURN, scale, scale, scale])

export class FbxTree {
  /** Numbered as the model's. An absent node has no transform. */
  readonly skeleton: Skeleton
  readonly kinds: readonly Kind[]
  /** For each node, how many of its units here make one of its units in the model. Under a mirror it is negative. */
  readonly units: Float64Array
  readonly bindPose: BindPose
  /** From the model's file to the FBX. */
  readonly fileToFbx: Matrix
  readonly sceneMetresPerUnit: number
  private readonly placement: Placement

  /** A model that came from an FBX keeps that file's space, so that clips fit it. Any other stands as on the stage. */
  constructor(model: Model, fileToScene: Placement) {
    const { skeleton } = model
    const { parents } = skeleton
    const isFromFbx = skeleton.names[0] === TOP_NODE_NAME
    const { position, rotation, scale } = isFromFbx ? newPlacement() : fileToScene
    const topUnit = scale * CENTIMETRES_PER_METRE
    this.placement = { position: [0, position[1] * CENTIMETRES_PER_METRE, 0], rotation, scale: topUnit }
    this.fileToFbx = matrixOfLocal([...this.placement.position, ...rotation, topUnit, topUnit, topUnit])
    this.sceneMetresPerUnit = fileToScene.scale / topUnit
    this.kinds = kindsOf(model, isFromFbx)
    this.bindPose = bindPoseOf(model)

    const sizes = this.bindPose.nodesInFile.map((matrix) => Math.cbrt(mat4.determinant(matrix)))
    this.units = new Float64Array(parents.length)
    for (const [node, parent] of parents.entries()) {
      const ownScale = sizes[node] / (sizes[parent] ?? 1)
      const isNoise = Math.abs(ownScale - 1) < 1e-5
      const isKept = isNoise || !ownScale || !Number.isFinite(ownScale) || (isFromFbx && this.kinds[node] === 'group')
      this.units[node] = (this.units[parent] ?? topUnit) * (isKept ? 1 : ownScale)
    }
    this.skeleton = { ...skeleton, restLocals: new Float64Array(skeleton.restLocals.length) }
    this.convert(skeleton.restLocals, this.skeleton.restLocals)
  }

  /** Takes a matrix from a node's space to the file's, and gives the same between their spaces here. */
  matrixOf(node: number, nodeToFile: Matrix): Matrix {
    return product(this.fileToFbx, nodeToFile, evenScale(1 / this.units[node]))
  }

  /** The nearest node above that is written, or -1. */
  parentOf(node: number): number {
    const parent = this.skeleton.parents[node]
    return this.kinds[parent] === 'absent' ? this.parentOf(parent) : parent
  }

  /** Turns the local transforms of one of the model's poses into those of this tree. */
  convert(locals: Float64Array, out: Float64Array): void {
    const { units, kinds, placement } = this
    const { parents } = this.skeleton
    out.set(locals)
    for (let node = 0; node < parents.length; node++) {
      const [at, parent] = [node * LOCAL_SIZE, parents[node]]
      const unitAbove = parent < 0 ? placement.scale : units[parent]
      for (let axis = 0; axis < 3; axis++) {
        out[at + axis] *= unitAbove
        out[at + SCALE + axis] *= unitAbove / units[node]
      }
      if (parent < 0) carry(out.subarray(at), placement.position, placement.rotation)
      else if (kinds[parent] === 'absent') {
        const above = out.subarray(parent * LOCAL_SIZE)
        carry(out.subarray(at), above, above.subarray(ROTATION))
      }
    }
    for (let node = 0; node < parents.length; node++) if (kinds[node] === 'absent') out.set(NO_LOCAL, node * LOCAL_SIZE)
  }
}

function carry(local: Float64Array, position: Readonly<vec3>, rotation: Readonly<quat>): void {
  vec3.add(local, vec3.transformQuat(local, local, rotation), position)
  const turn = local.subarray(ROTATION)
  quat.multiply(turn, rotation, turn)
}

function kindsOf(model: Model, isFromFbx: boolean): Kind[] {
  const { skeleton, patches, fileNodes } = model
  const { parents, subtreeEnds, joints } = skeleton
  const bindings = new Set(patches.flatMap(({ skin }) => skin?.binding ?? []))
  const bones = new Set(joints.filter((joint) => fileNodes[joint] >= 0))
  // Blender makes an armature of each group that has bones in it, and a skin cannot lie across two.
  for (const { nodes } of bindings) {
    const top = commonAncestor(skeleton, nodes)
    for (const node of nodes) bones.add(node)
    for (const node of nodes) for (let above = node; above !== top; above = parents[above]) bones.add(above)
  }
  return Array.from(parents, (_, node) => {
    const own = patchesOf(model, node)
    // Bones alone place a skin, and Maya would move it twice under a node that moves.
    const isOnlySkin = own.length > 0 && own.every(({ skin }) => skin) && subtreeEnds[node] === node + 1
    if (bones.has(node)) return 'bone'
    return fileNodes[node] < 0 || isOnlySkin || (isFromFbx && node === 0) ? 'absent' : 'group'
  })
}
