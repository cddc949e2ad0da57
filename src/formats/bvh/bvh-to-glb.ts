import { quat, vec3 } from 'gl-matrix'
import { LIMITS } from '../../document/limits.ts'
import { LOCAL_PARTS, type LocalPart } from '../../math/affine.ts'
import { newQuat, X_AXIS, Y_AXIS, Z_AXIS } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { FileFault } from '../file-fault.ts'
import { GltfBuilder } from '../gltf/gltf-builder.ts'
import type { GltfAnimation, GltfNode } from '../gltf/schema.ts'
import { signatureOf } from '../signatures.ts'
import { uniqueNames } from '../unique-names.ts'
import { BvhText } from './bvh-text.ts'
import { type BvhFrames, readFrames } from './read-frames.ts'
import { type BvhJoint, readJoints } from './read-joints.ts'

const AXES = [X_AXIS, Y_AXIS, Z_AXIS]
export const END_SUFFIX = '_End'
/** Position channels that stray less than this share of their size give a bone's length, not its travel. */
const STEADY_SHARE = 0.1
const NOT_UTF8 = 'Some letters of the joints’ names are lost. Save the file as UTF-8 to keep them.'

/** A GLB of bare joints in the file's zero pose, in its units and axes, with its frames as one animation. */
export function bvhToGlb(clipName: string, bytes: Uint8Array): { glb: Uint8Array; warnings: string[] } {
  const text = new BvhText(bytes)
  if (!text.take(/hierarchy\b/iy)) {
    const kind = signatureOf(bytes)?.kind
    throw new FileFault(kind ? `it is ${kind}, not a BVH in UTF-8` : 'it does not begin with HIERARCHY, as a BVH does')
  }
  const { joints, columnCount } = readJoints(text)
  const frames = readFrames(text, columnCount)
  const nodes = namesOf(joints).map((name, node): GltfNode => ({ name, translation: joints[node].offset }))
  // A skin with no mesh makes other programs show the nodes as bones. Each tree needs its own.
  const skins: { joints: number[] }[] = []
  for (const [node, { parent }] of joints.entries()) {
    if (parent < 0) skins.push({ joints: [] })
    else nodes[parent].children = pushed(nodes[parent].children, node)
    skins[skins.length - 1].joints.push(node)
  }
  const builder = new GltfBuilder({ scene: 0, scenes: [{ nodes: skins.map((skin) => skin.joints[0]) }], nodes, skins })
  if (frames.count > 0) builder.json.animations = [{ name: clipName, ...animate(builder, nodes, joints, frames) }]
  const lostLetters = joints.some(({ name }) => name.includes('\ufffd')) ? [NOT_UTF8] : []
  return { glb: builder.finish(), warnings: [...frames.warnings, ...lostLetters] }
}

function pushed(list: number[] = [], item: number): number[] {
  list.push(item)
  return list
}

/** An End Site is named after its joint, and never takes a name that the file gives. */
function namesOf(joints: readonly BvhJoint[]): string[] {
  const made = ({ parent }: BvhJoint): string =>
    (joints[parent]?.name || 'Joint').slice(0, LIMITS.nameLength / 2) + END_SUFFIX
  const names = joints.map((joint) => joint.name || made(joint))
  return uniqueNames(names, (node) => Number(!joints[node].name))
}

function animate(builder: GltfBuilder, nodes: GltfNode[], joints: BvhJoint[], frames: BvhFrames): GltfAnimation {
  const times = Float32Array.from({ length: frames.count }, (_, frame) => frame * frames.secondsEach)
  const addTimes = (count?: number): number => builder.addAccessor(times.subarray(0, count), 'SCALAR', { bounds: true })
  const allTimes = addTimes()
  const animation: GltfAnimation = { channels: [], samplers: [] }
  for (const [node, joint] of joints.entries()) {
    for (const part of ['translation', 'rotation', 'scale'] as const) {
      // A root always has tracks, so that its rest can be moved to the floor and leave the motion as it is.
      const isPlaced = joint.parent < 0 && part !== 'scale'
      const isMoved = joint.channels.some((channel) => channel.part === part)
      if (!isPlaced && !isMoved) continue
      const [input, keyed] = isMoved ? [allTimes, frames] : [addTimes(1), { ...frames, count: 1 }]
      const values = part === 'rotation' ? rotationsOf(joint, keyed) : vectorsOf(joint, part, keyed)
      if (part === 'translation' && !isPlaced) nodes[node].translation = steadyValueOf(values) ?? joint.offset
      const output = builder.addAccessor(values, part === 'rotation' ? 'VEC4' : 'VEC3')
      animation.channels.push({ sampler: animation.samplers.push({ input, output }) - 1, target: { node, path: part } })
    }
  }
  return animation
}

/** Position channels replace the offset. They are not added to it. */
function vectorsOf(joint: BvhJoint, part: LocalPart, { count, columnCount, values }: BvhFrames): Float32Array {
  const { width } = LOCAL_PARTS[part]
  const vectors = new Float32Array(count * width)
  const channels = joint.channels.filter((channel) => channel.part === part)
  for (let frame = 0; frame < count; frame++) {
    vectors.set(part === 'scale' ? [1, 1, 1] : joint.offset, frame * width)
    for (const { axis, column } of channels) vectors[frame * width + axis] = values[frame * columnCount + column]
  }
  return vectors
}

/** Each quaternion is on the same side as the one before, so that any player takes the short way between them. */
function rotationsOf(joint: BvhJoint, { count, columnCount, values }: BvhFrames): Float32Array {
  const rotations = new Float32Array(count * 4)
  const channels = joint.channels.filter((channel) => channel.part === 'rotation')
  const [rotation, previous, turn] = [newQuat(), newQuat(), newQuat()]
  for (let frame = 0; frame < count; frame++) {
    quat.identity(rotation)
    for (const { axis, column } of channels) {
      quat.setAxisAngle(turn, AXES[axis], values[frame * columnCount + column] * RADIANS_PER_DEGREE)
      quat.multiply(rotation, rotation, turn)
    }
    quat.scale(previous, rotation, quat.dot(rotation, previous) < 0 ? -1 : 1)
    rotations.set(previous, frame * 4)
  }
  return rotations
}

function steadyValueOf(vectors: Float32Array): Vec3 | undefined {
  const first = [...vectors.subarray(0, 3)] as Vec3
  const slack = STEADY_SHARE * vec3.length(first)
  return vectors.every((value, at) => Math.abs(value - first[at % 3]) <= slack) ? first : undefined
}
