// Small bipeds as GLB files, and measurements of their poses made with three's maths alone.
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three'
import { expect } from 'vitest'
import { open } from '../../src/index.ts'
import { GltfFile } from './gltf-files.js'
import { ADDITIONS, human, modelOf, posed, seededRandom, turnAbout, withArmsLowered } from './skeletons.js'

export const LIMBS = ['leftArm', 'rightArm', 'leftLeg', 'rightLeg']
export const NO_TURN = [0, 0, 0, 1]
export const vector = (numbers) => new Vector3(...numbers)
export const quaternion = (numbers) => new Quaternion(...numbers)
export const plus = (point, offset) => vector(point).add(vector(offset)).toArray()
export const degreesBetween = (a, b) => MathUtils.radToDeg(a.angleTo(b))
/** `count` even steps, with both ends. */
export const steps = (from, to, count) => Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count)

export function degreesApart(a, b) {
  const { x, y, z, w } = quaternion(a).invert().multiply(quaternion(b))
  return MathUtils.radToDeg(2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)))
}

const plain = human({ fingers: 0 })
const bent = (figure, joint, [x, y, z], degrees) =>
  posed(posed(figure, `${joint}.L`, turnAbout([x, y, z], degrees)), `${joint}.R`, turnAbout([x, -y, -z], degrees))

/** One body, built as different riggers would. Every joint's local axes are scrambled. */
export const BUILDS = {
  'a T-pose': {},
  'an A-pose with soft elbows': { figure: withArmsLowered(bent(plain, 'forearm', [0, -1, 0], 15), 45) },
  'centimetres with Z up': { scale: [100, 100, 100], turn: turnAbout([1, 0, 0], 90) },
  'a mirrored armature': { scale: [-1, 1, 1] },
  'an unevenly scaled armature': { scale: [1.1, 1, 0.9] },
  'twist joints in line': { figure: ADDITIONS['twist joints in line'](plain) },
  'knock knees': { figure: bent(bent(plain, 'thigh', [0, 0, 1], -4), 'shin', [0, 0, 1], 9) },
  'overstretched elbows': { figure: bent(plain, 'forearm', [0, 1, 0], 7) },
}

/** `sway` adds a two-second clip, "Sway", in which the hips travel and every limb bends. */
export function puppetFile({ figure = plain, seed = 1, sway = false, ...armature } = {}) {
  const { skeleton, surface } = modelOf(figure, seededRandom(seed), armature).model
  const matrices = []
  const nodes = skeleton.names.map((name, node) => {
    const local = [...skeleton.restLocals.subarray(node * 10, node * 10 + 10)]
    const [translation, rotation, scale] = [local.slice(0, 3), local.slice(3, 7), local.slice(7)]
    const matrix = new Matrix4().compose(vector(translation), quaternion(rotation), vector(scale))
    matrices.push(matrix.premultiply(matrices[skeleton.parents[node]] ?? new Matrix4()))
    const children = [...skeleton.parents.keys()].filter((child) => skeleton.parents[child] === node)
    return { name, translation, rotation, scale, ...(children.length > 0 && { children }) }
  })
  const file = new GltfFile(nodes)
  const owners = [...surface.owners]
  const inverses = skeleton.joints.map((node) => matrices[node].clone().invert().toArray())
  const [joints, weights] = [owners.map((node) => [node - 1, 0, 0, 0]), owners.map(() => [1, 0, 0, 0])]
  const attributes = {
    POSITION: file.accessor('VEC3', [...surface.positionsInFile]),
    JOINTS_0: file.accessor('VEC4', joints, { Storage: Uint8Array }),
    WEIGHTS_0: file.accessor('VEC4', weights),
  }
  const indices = file.accessor('SCALAR', [0, 1, 2], { Storage: Uint8Array })
  file.json.meshes = [{ primitives: [{ attributes, indices }] }]
  file.json.skins = [{ joints: skeleton.joints, inverseBindMatrices: file.accessor('MAT4', inverses) }]
  file.json.scenes[0].nodes.push(nodes.push({ name: 'Body', mesh: 0, skin: 0 }) - 1)
  return sway ? file.animate('Sway', swayTracks(nodes, skeleton.parents)) : file
}

export const nodeNamed = (nodes, name) => nodes.findIndex((node) => node.name === name)

function swayTracks(nodes, parents) {
  const times = [0, 1, 2]
  const axesOf = (node) =>
    node > 0 ? axesOf(parents[node]).multiply(quaternion(nodes[node].rotation)) : new Quaternion()
  const turning = (name, axis, angles) => {
    const node = nodeNamed(nodes, name)
    const ownAxis = vector(axis).applyQuaternion(axesOf(node).invert()).toArray()
    const turned = (degrees) => quaternion(nodes[node].rotation).multiply(quaternion(turnAbout(ownAxis, degrees)))
    return { node, path: 'rotation', times, values: angles.map((degrees) => turned(degrees).toArray()) }
  }
  return [
    { node: nodeNamed(nodes, 'root'), path: 'translation', times, values: [0, 0, 0, 0, 0, 0.1, 0.05, 0, 0.2] },
    turning('chest', [0, 1, 0], [0, 20, -10]),
    turning('upperarm.L', [0.3, -0.4, -1], [20, 60, 35]),
    turning('forearm.L', [0, -1, 0], [50, 90, 70]),
    turning('upperarm.R', [0.5, 0, 1], [70, 30, 50]),
    turning('forearm.R', [0, 1, 0.2], [0, 30, 100]),
    turning('thigh.L', [1, 0.2, 0], [-20, -50, -10]),
    turning('shin.L', [1, 0, 0], [50, 80, 60]),
    turning('shin.R', [1, 0, 0], [-3, 20, 0]),
  ]
}

export const openPuppet = (options) => open('puppet.glb', puppetFile(options).glb())

export const key = (control, time, fields) => ({ do: 'key', control, time, ...fields })
export const bendMode = (chain, mode, time) => ({ do: 'bendMode', chain, mode, time })

/** A `record` command whose one channel is `valueAt(time)`, sampled twenty times a second. */
export function take(name, control, [from, to], valueAt, channel = 'position') {
  const times = steps(from, to, Math.round((to - from) * 20))
  return { do: 'record', take: name, control, times, samples: { [channel]: times.flatMap(valueAt) } }
}

export const jointsOf = (project, chain) => project.inspect().actors[0].chains.find(({ name }) => name === chain).joints

/** A limb's shape, from its three joints alone. `bend` is where the elbow or knee sticks out. */
export function limbIn(pose, joints) {
  const [root, middle, end] = joints.map((name) => vector(pose.joints[name].position))
  const axis = end.clone().sub(root).normalize()
  const bend = middle.clone().sub(root).projectOnPlane(axis).normalize()
  return { root, middle, end, axis, bend, lengths: [root.distanceTo(middle), middle.distanceTo(end)] }
}

export function expectNear(point, wanted, metres = 1e-6) {
  const [a, b] = [[...point], [...wanted]]
  expect(vector(a).distanceTo(vector(b)), `${a} should be ${b}`).toBeLessThan(metres)
}

/** Holds turns to as much as would move a point a metre away by `metres`. */
export function expectSamePose(pose, wanted, metres = 1e-6, label = '') {
  const errors = Object.entries(wanted.joints).map(([name, { position, rotation }]) => {
    const radians = MathUtils.degToRad(degreesApart(pose.joints[name].rotation, rotation))
    return [name, Math.max(vector(pose.joints[name].position).distanceTo(vector(position)), radians)]
  })
  const moved = errors.filter(([, error]) => !(error < metres))
  expect(moved, `joints that differ ${label}`).toEqual([])
}

/** Notes the poses at some times, and returns a function that expects them to be so still. */
export function remember(project, times, metres) {
  const poses = times.map((time) => project.pose(time))
  return (other = project) => {
    for (const [i, time] of times.entries()) expectSamePose(other.pose(time), poses[i], metres, `at ${time} s`)
  }
}

export function expectFinite({ joints, controls }) {
  const broken = Object.entries({ ...joints, ...controls }).filter(
    ([, { position, rotation }]) => !(position.every(Number.isFinite) && Math.abs(Math.hypot(...rotation) - 1) < 1e-6),
  )
  expect(broken).toEqual([])
}
