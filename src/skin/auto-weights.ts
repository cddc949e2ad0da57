import { INFLUENCES } from '../rig/model.ts'
import type { SkinJoint } from './bones.ts'
import { CutOuts } from './cut-outs.ts'
import { heatWeights, type OnProgress } from './heat-weights.ts'
import { type Influences, newInfluences } from './influences.ts'
import type { TriangleMesh } from './mesh.ts'

/** Skin weights that follow the body: four for each vertex, heaviest first and summing to 1. */
export function autoWeights(mesh: TriangleMesh, joints: readonly SkinJoint[], onProgress?: OnProgress): Influences {
  const cutOuts = CutOuts.of(mesh, joints)
  if (!cutOuts) return heatWeights(mesh, joints, onProgress)
  const all = newInfluences((INFLUENCES * mesh.positions.length) / 3)
  for (const [index, part] of cutOuts.parts.entries()) {
    const own = cutOuts.jointsOf(part)
    const ofPart = own.length > 1 ? heatWeights(part.mesh, onlyOf(joints, own)) : rigidWeights(part.mesh, own[0])
    all.joints.set(ofPart.joints, INFLUENCES * part.firstVertex)
    all.weights.set(ofPart.weights, INFLUENCES * part.firstVertex)
    onProgress?.((index + 1) / cutOuts.parts.length)
  }
  return all
}

/** Binds only some joints, whose bones end at their children. */
function onlyOf(joints: readonly SkinJoint[], own: number[]): SkinJoint[] {
  return joints.map(({ position, parent }, joint) => {
    const isBound = own.includes(joint)
    return { position, isBound, parent: isBound || own.includes(parent) ? parent : -1 }
  })
}

function rigidWeights({ positions }: TriangleMesh, joint: number): Influences {
  const { joints, weights } = newInfluences((INFLUENCES * positions.length) / 3)
  return { joints: joints.fill(joint), weights: weights.map((_, slot) => (slot % INFLUENCES === 0 ? 1 : 0)) }
}
