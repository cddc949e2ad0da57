// Pose buffers of small figures with scrambled axes, and measurements of them made with three's maths alone.
import fc from 'fast-check'
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { modelOf, seededRandom } from './skeletons.js'

export const MIRRORED = { scale: [-1, 1, 1] }
export const vector = (numbers) => new Vector3(...numbers)
export const degreesBetween = (a, b) => MathUtils.radToDeg(a.angleTo(b))
export const sweep = (from, to, count) => Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count)
export const bonesOf = (points) => points.slice(1).map((point, i) => point.clone().sub(points[i]))
export const farthest = (points, others) => Math.max(...points.map((point, i) => point.distanceTo(others[i])))

export function kinksOf(points) {
  const bones = bonesOf(points)
  return bones.slice(1).map((bone, i) => degreesBetween(bone, bones[i]))
}

export const holds = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns })
const tenth = fc.integer({ min: -5, max: 5 }).map((count) => count / 10)
/** Coarse, so that points often coincide or fall in line. */
export const gridPoint = fc.tuple(tenth, tenth, tenth)

export function poseOf(figure, { seed = 1, ...armature } = {}) {
  const { names, model } = modelOf(figure, seededRandom(seed), armature)
  const pose = new PoseBuffer(model.skeleton, { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 })
  return { pose, node: (name) => names.indexOf(name) }
}

/** A joint at each point, each the parent of the next. */
export function lineThrough(points, options) {
  const figure = points.map((at, i) => ({ name: `j${i}`, parent: i ? `j${i - 1}` : null, at }))
  const { pose, node } = poseOf(figure, options)
  return { pose, joints: figure.map(({ name }) => node(name)) }
}

export const localRotation = (locals, node) => new Quaternion().fromArray(locals, node * 10 + 3)

/** Works the positions out afresh from the local transforms. */
export function pointsOf({ locals, skeleton }, joints) {
  const matrices = []
  for (const [node, parent] of skeleton.parents.entries()) {
    const [position, scale] = [0, 7].map((at) => new Vector3().fromArray(locals, node * 10 + at))
    const matrix = new Matrix4().compose(position, localRotation(locals, node), scale)
    matrices.push(parent < 0 ? matrix : matrix.premultiply(matrices[parent]))
  }
  return joints.map((joint) => new Vector3().setFromMatrixPosition(matrices[joint]))
}
