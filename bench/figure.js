// What is measured: a humanoid of 65 joints, every one of them animated at 30 keys a second.
import { GltfFile } from '../tests/support/gltf-files.js'

const KEYS_A_SECOND = 30
const SAMPLES_A_SECOND = 72
const PERFORMED = ['hips', 'head', 'leftArm.target', 'rightArm.target', 'leftLeg.target', 'rightLeg.target']

export const range = (count) => Array.from({ length: count }, (_, i) => i)

function skeleton() {
  const nodes = []
  const line = (parent, offsets) =>
    Object.entries(offsets).reduce((above, [name, translation]) => {
      const at = translation.map((metres, axis) => metres + (nodes[above]?.at[axis] ?? 0))
      if (above >= 0) nodes[above].children = [...(nodes[above].children ?? []), nodes.length]
      return nodes.push({ name, translation, at }) - 1
    }, parent)
  const up = (metres) => [0, metres, 0]
  const hips = line(-1, { Hips: up(1) })
  const chest = line(hips, { Spine: up(0.1), Spine1: up(0.12), Spine2: up(0.13) })
  line(chest, { Neck: up(0.15), Head: up(0.1), HeadTop_End: up(0.2) })
  for (const [side, sign] of Object.entries({ Left: 1, Right: -1 })) {
    const sided = (parent, offsets) =>
      line(
        parent,
        Object.fromEntries(Object.entries(offsets).map(([name, [x, y, z]]) => [side + name, [sign * x, y, z]])),
      )
    const arm = { Shoulder: [0.06, 0.1, 0], Arm: [0.12, 0, 0], ForeArm: [0.28, 0, -0.01], Hand: [0.26, 0, 0.01] }
    const hand = sided(chest, arm)
    for (const [i, finger] of ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].entries()) {
      const offsets = [[i ? 0.09 : 0.03, 0, 0.045 - 0.02 * i], ...range(3).fill([0.03, 0, 0])]
      sided(hand, Object.fromEntries(offsets.map((offset, k) => [`Hand${finger}${k + 1}`, offset])))
    }
    const foot = sided(hips, { UpLeg: [0.09, -0.06, 0], Leg: [0, -0.43, 0.01], Foot: [0, -0.43, -0.01] })
    sided(foot, { ToeBase: [0, -0.07, 0.12], Toe_End: [0, 0, 0.08] })
  }
  return nodes
}

export function figureGlb(seconds) {
  const joints = skeleton()
  const file = new GltfFile([...joints.map(({ at, ...node }) => node), { name: 'Body', mesh: 0, skin: 0 }])
  const corners = joints.flatMap(({ at }, joint) =>
    range(3).map((axis) => ({ joint, position: at.with(axis, at[axis] + 0.01) })),
  )
  const attributes = {
    POSITION: file.accessor(
      'VEC3',
      corners.map(({ position }) => position),
    ),
    JOINTS_0: file.accessor(
      'VEC4',
      corners.map(({ joint }) => [joint, 0, 0, 0]),
      { Storage: Uint8Array },
    ),
    WEIGHTS_0: file.accessor(
      'VEC4',
      corners.map(() => [1, 0, 0, 0]),
    ),
  }
  const inverses = joints.map(({ at: [x, y, z] }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1])
  file.json.scenes[0].nodes.push(joints.length)
  file.json.meshes = [{ primitives: [{ attributes }] }]
  file.json.skins = [{ joints: range(joints.length), inverseBindMatrices: file.accessor('MAT4', inverses) }]
  file.json.animations = [swaying(file, joints.length, seconds)]
  return file.glb()
}

function swaying(file, jointCount, seconds) {
  const times = range(seconds * KEYS_A_SECOND + 1).map((key) => key / KEYS_A_SECOND)
  const input = file.accessor('SCALAR', times)
  const samplerOf = (type, width, valueAt) => {
    const values = new Float32Array(times.length * width)
    for (const [key, time] of times.entries()) values.set(valueAt(time), key * width)
    const accessor = { bufferView: file.view(values), componentType: 5126, type, count: times.length }
    return { input, output: file.json.accessors.push(accessor) - 1 }
  }
  const turning = (node) => (time) => {
    const wave = (axis) => 0.06 * Math.sin((1.5 + 0.7 * axis + 0.03 * node) * time + node)
    const [x, y, z] = [wave(0), wave(1), wave(2)]
    return [x, y, z, Math.sqrt(1 - x * x - y * y - z * z)]
  }
  const targets = [...range(jointCount).map((node) => ({ node, path: 'rotation' })), { node: 0, path: 'translation' }]
  const samplers = [
    ...range(jointCount).map((node) => samplerOf('VEC4', 4, turning(node))),
    samplerOf('VEC3', 3, (time) => [0.05 * Math.sin(time), 0.97 + 0.02 * Math.sin(3 * time), 0]),
  ]
  return { name: 'Sway', samplers, channels: targets.map((target, sampler) => ({ sampler, target })) }
}

/** The commands that record a take on six controls. `rest` is where the controls stand. */
export function takeCommands(rest, seconds) {
  const times = range(seconds * SAMPLES_A_SECOND + 1).map((sample) => sample / SAMPLES_A_SECOND)
  const rotation = times.flatMap((time) => [0, Math.sin(0.1 * Math.sin(time)), 0, Math.cos(0.1 * Math.sin(time))])
  return PERFORMED.map((control) => {
    const at = (time) => rest[control].position.map((metres, axis) => metres + 0.04 * Math.sin((2 + axis) * time))
    const samples = { position: times.flatMap(at), rotation }
    return { do: 'record', take: 'Take', control, times, samples, raw: samples }
  })
}

/** The commands that fill a clip to the usual size: a take of ten seconds, and 120 keys over it. */
export function clipCommands(rest) {
  const keys = PERFORMED.flatMap((control) =>
    range(20).map((i) => {
      const position = rest[control].position.map((metres) => metres + 0.01 * Math.sin(i))
      return { do: 'key', control, time: i / 2, position }
    }),
  )
  return [...takeCommands(rest, 10), ...keys]
}
