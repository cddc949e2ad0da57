import fc from 'fast-check'
import { Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { Sole } from '../../src/rig/sole.ts'
import { GltfFile } from '../support/gltf-files.js'

const AS_IT_IS = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 }
const block = (xs, ys, zs) => xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => [x, y, z])))
const slab = (back, front) => block([-0.04, 0.04], [0, 0.03], [back, front])
const speck = ([x, y, z]) => [x + 0.02, y, z, x, y + 0.02, z, x, y, z + 0.02]
const [ANKLE, BALL] = [
  [0, 0.08, 0],
  [0, 0.02, 0.12],
]
const LOW_JOINTS = [ANKLE, [0, 0, 0.12], [0, 0, 0.19]]

/** Each is a line of joints from the end joint on, as [position, skin], then its toes, heel and toe tip. */
const FEET = {
  'a shoe': [[[ANKLE, slab(-0.06, 0.12)], [BALL, slab(0.12, 0.2)], [[0, 0.02, 0.2]]], [2], -0.06, 0.2],
  'a clog with an end marker': [[[ANKLE, slab(-0.06, 0.2)], [BALL]], [], -0.06, 0.2],
  'specks at the joints': [LOW_JOINTS.map((joint) => [joint, speck(joint)]), [2], -0.0525, 0.21],
  'joints with no skin': [LOW_JOINTS.map((joint) => [joint]), [2], -0.0475, 0.19],
  'an ankle at floor level': [[[[0, 0, 0], slab(-0.05, 0.15)]], [], -0.05, 0.15],
  'a paw under a high hock': [
    [
      [[0, 0.2, 0], block([-0.02, 0.02], [0.2], [-0.04, 0.02])],
      [[0, 0.02, 0.05], slab(0.03, 0.1)],
    ],
    [2],
    0.03,
    0.1,
  ],
}

/** Node 0 lies above the line, so the end joint is node 1. */
async function rigOf(type, line) {
  const joints = [[[0, 1.7, 0]], ...line]
  const file = new GltfFile([])
  for (const [node, [position, skin]] of joints.entries()) {
    const translation = position.map((value, axis) => value - (joints[node - 1]?.[0][axis] ?? 0))
    file.json.nodes.push({ translation, children: node < line.length ? [node + 1] : undefined })
    if (!skin) continue
    const inNode = skin.flat().map((value, at) => value - position[at % 3])
    file.json.meshes ??= []
    const primitives = [{ attributes: { POSITION: file.accessor('VEC3', inNode) } }]
    file.json.nodes[node].mesh = file.json.meshes.push({ primitives }) - 1
  }
  file.json.skins = [{ joints: [...joints.keys()] }]
  const { model } = await readModel('limb.glb', file.glb())
  const pose = new PoseBuffer(model.skeleton, AS_IT_IS)
  const sole = new Sole(type, 1, pose, model, { ...AS_IT_IS })
  /** Gives a function that says where a point of the rest pose goes with its node. */
  const rolled = (degrees, unrolledTurn = [0, 0, 0, 1]) => {
    const [target, turn] = [[...line[0][0]], [...unrolledTurn]]
    sole.roll(degrees, target, turn)
    pose.reset()
    pose.moveTo(1, target)
    pose.turnTo(1, turn)
    sole.keepToesDown(degrees, pose)
    const places = joints.map((_, node) => [pose.positionOf(node, []), pose.rotationOf(node, [])])
    return (node, point) =>
      new Vector3(...point)
        .sub(new Vector3(...joints[node][0]))
        .applyQuaternion(new Quaternion(...places[node][1]))
        .add(new Vector3(...places[node][0]))
  }
  return { sole, rolled }
}

describe.each(Object.entries(FEET))('%s', (_, [line, toeNodes, heel, tip]) => {
  test('has its toes found, touches the floor, and is left alone by no roll', async () => {
    const { sole } = await rigOf('foot', line)
    expect(sole.toeNodes).toEqual(toeNodes)
    expect(Math.min(...sole.contactsFromEnd.map(([, y]) => y)) + line[0][0][1]).toBeCloseTo(0, 12)
    const placed = { target: [1, 2, 3], turn: [0, 0.6, 0, 0.8] }
    sole.roll(0, placed.target, placed.turn)
    expect(placed).toEqual({ target: [1, 2, 3], turn: [0, 0.6, 0, 0.8] })
  })

  test('rolls without sliding or sinking, whichever way it heads', async () => {
    const { rolled } = await rigOf('foot', line)
    const property = fc.property(
      fc.integer({ min: -120, max: 120 }),
      fc.integer({ min: 0, max: 6 }),
      (degrees, yaw) => {
        const heading = [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)]
        const [flat, place] = [rolled(0, heading), rolled(degrees, heading)]
        const pivot = degrees < 0 ? [1, [0, 0, heel]] : [toeNodes[0] ?? 1, [0, 0, tip]]
        expect(place(...pivot).distanceTo(flat(...pivot))).toBeLessThan(1e-3)
        // A paw rocked far back sits down on its hock.
        if (degrees < -60) return
        for (const [i, [joint, skin = joint]] of line.entries()) {
          const numbers = skin.flat()
          for (let at = 0; at < numbers.length; at += 3) {
            expect(place(i + 1, numbers.slice(at, at + 3)).y).toBeGreaterThan(-1e-3)
          }
        }
      },
    )
    fc.assert(property, { seed: 7, numRuns: 60 })
  })
})

test('the toes stay flat as the heel lifts, and peel off only past the break', async () => {
  const { rolled } = await rigOf('foot', FEET['a shoe'][0])
  const underBall = [0.04, 0, 0.12]
  expect(rolled(30)(1, [0, 0, -0.06]).y).toBeCloseTo(0.18 * Math.sin(Math.PI / 6), 2)
  expect(rolled(30)(2, underBall).distanceTo(new Vector3(...underBall))).toBeLessThan(1e-6)
  expect(rolled(70)(2, underBall).y).toBeCloseTo(0.08 * Math.sin(Math.PI / 6), 6)
})

test('a bare joint is given a sole on the floor', async () => {
  const { sole } = await rigOf('foot', [[ANKLE]])
  expect(sole.contactsFromEnd.flat().every(Number.isFinite)).toBe(true)
  expect(Math.min(...sole.contactsFromEnd.map(([, y]) => y))).toBeCloseTo(-0.08, 12)
})

test.each([
  ['palm down', block([0.7, 0.88], [1.39, 1.41], [-0.04, 0.04]), 1],
  ['thumb up', block([0.7, 0.88], [1.36, 1.44], [-0.01, 0.01]), 2],
])('the palm of a hand that rests %s is its flat side', async (_, skin, axis) => {
  const { sole } = await rigOf('hand', [[[0.7, 1.4, 0], skin]])
  expect(Math.abs(sole.upAtRest[axis])).toBeCloseTo(1, 5)
  expect(Math.max(...sole.contactsFromEnd.map(([x]) => x))).toBeCloseTo(0.18, 5)
})
