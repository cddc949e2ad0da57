// Small BVH files, and their poses worked out with three's maths alone.
import { Euler, MathUtils, Quaternion, Vector3 } from 'three'

const limbs = (side, x) => [
  [`${side} Thigh`, 'Hips', [10 * x, -5, 0]],
  [`${side} Shin`, `${side} Thigh`, [0, -44, 0]],
  [`${side} Foot`, `${side} Shin`, [0, -42, 0], [0, -7, 16]],
  [`${side} Collar`, 'Chest', [3 * x, 18, 0]],
  [`${side} Arm`, `${side} Collar`, [15 * x, 0, 0]],
  [`${side} Forearm`, `${side} Arm`, [29 * x, 0, 0]],
  [`${side} Hand`, `${side} Forearm`, [25 * x, 0, 0], [16 * x, 0, 0]],
]

/** A T-pose in centimetres, whose hips are 98 above its toes. Each joint is its name, parent, offset and End Site. */
export const PERSON = [
  ['Hips', null, [0, 0, 0]],
  ['Spine', 'Hips', [0, 12, 0]],
  ['Chest', 'Spine', [0, 18, 0]],
  ['Neck', 'Chest', [0, 22, 0]],
  ['Head', 'Neck', [0, 9, 0], [0, 18, 0]],
  ...limbs('Left', 1),
  ...limbs('Right', -1),
]

export const turn = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis), MathUtils.degToRad(degrees))

/** A second of walking along +Z. A frame is the root's position, and the local turns by joint. */
export const WALK = Array.from({ length: 21 }, (_, frame) => {
  const swing = 25 * Math.sin((frame * Math.PI) / 10)
  const turns = {
    'Left Thigh': turn([1, 0, 0], Math.min(swing, 0)),
    'Right Thigh': turn([1, 0, 0], Math.min(-swing, 0)),
    'Left Shin': turn([1, 0, 0], Math.max(-2 * swing, 0)),
    'Right Shin': turn([1, 0, 0], Math.max(2 * swing, 0)),
    'Left Arm': turn([0, 0, 1], -70),
    'Right Arm': turn([0, 0, 1], 70),
    'Left Forearm': turn([0, 1, 0], -30 - swing),
    'Right Forearm': turn([0, 1, 0], 30 - swing),
  }
  return { position: new Vector3(0, 98, 5 * frame), turns }
})

/** The same frames, turned and then moved as a whole. */
export function carried(frames, by, shift = [0, 0, 0]) {
  return frames.map(({ position, turns }) => ({
    position: position
      .clone()
      .applyQuaternion(by)
      .add(new Vector3(...shift)),
    turns: { ...turns, Hips: by.clone().multiply(turns.Hips ?? new Quaternion()) },
  }))
}

/** The same motion on a skeleton whose every bone runs along its own +Y, so that with no turns it is a bundle. */
export function alongBones(joints, frames) {
  const axes = { null: new Quaternion() }
  for (const [name, , , end] of joints) {
    const bone = end ?? joints.find(([, parent]) => parent === name)[2]
    axes[name] = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...bone).normalize())
  }
  const within = (name, point) => point && new Vector3(...point).applyQuaternion(axes[name].clone().invert()).toArray()
  const localOf = (turns, name, parent) =>
    axes[parent]
      .clone()
      .invert()
      .multiply(turns[name] ?? new Quaternion())
      .multiply(axes[name])
  return {
    joints: joints.map(([name, parent, offset, end]) => [name, parent, within(parent, offset), within(name, end)]),
    frames: frames.map(({ position, turns }) => ({
      position,
      turns: Object.fromEntries(joints.map(([name, parent]) => [name, localOf(turns, name, parent)])),
    })),
  }
}

/** Twenty frames a second. The joints take their channel orders from `orders` in turn. */
export function bvhText({ joints = PERSON, frames = WALK, orders = ['ZXY'] } = {}) {
  const written = []
  const block = ([name, parent, offset, end]) => {
    const order = orders[written.length % orders.length]
    written.push({ name, order })
    const turns = [...order].map((axis) => `${axis}rotation`).join(' ')
    return [
      `${parent ? 'JOINT' : 'ROOT'} ${name}\n{\nOFFSET ${offset.join(' ')}`,
      parent ? `CHANNELS 3 ${turns}` : `CHANNELS 6 Xposition Yposition Zposition ${turns}`,
      ...joints.filter((joint) => joint[1] === name).map(block),
      ...(end ? [`End Site\n{\nOFFSET ${end.join(' ')}\n}`] : []),
      '}',
    ].join('\n')
  }
  const hierarchy = block(joints[0])
  const lines = frames.map(({ position, turns }) => {
    const angles = written.flatMap(({ name, order }) => {
      const euler = new Euler().setFromQuaternion(turns[name] ?? new Quaternion(), order)
      return [...order.toLowerCase()].map((axis) => MathUtils.radToDeg(euler[axis]))
    })
    return [...position, ...angles].map((value) => value.toFixed(5)).join(' ')
  })
  return `HIERARCHY\n${hierarchy}\nMOTION\nFrames: ${frames.length}\nFrame Time: 0.05\n${lines.join('\n')}\n`
}

/** Where each of `PERSON`'s joints is in a frame, in metres. */
export function positionsIn({ position, turns }) {
  const poses = { null: { point: position, axes: new Quaternion() } }
  for (const [name, parent, offset] of PERSON) {
    const { point, axes } = poses[parent]
    poses[name] = {
      point: new Vector3(...offset).applyQuaternion(axes).add(point),
      axes: axes.clone().multiply(turns[name] ?? new Quaternion()),
    }
  }
  return PERSON.map(([name]) => [name, poses[name].point.clone().multiplyScalar(0.01).toArray()])
}
