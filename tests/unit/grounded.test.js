import { describe, expect, test } from 'vitest'
import { GltfFile } from '../support/gltf-files.js'
import { degreesApart, expectNear, key, openPuppet, quaternion, remember, steps } from '../support/puppets.js'
import {
  expectSameTurn,
  FOOT,
  HAND,
  longestStep,
  pin,
  placeOf,
  prop,
  puppetWith,
  setChain,
  turnOf,
} from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const ANKLE_HEIGHT = 0.08
const rest = await openPuppet()
const grounded = ['leftLeg', 'rightLeg'].map((chain) => setChain(chain, { ground: true }))
/** Its top is at `height`, and its near edge at `z`. */
const step = (height, z) => prop('Step', [0, height / 2, z + 0.5], { size: [1, height, 1], ground: true })
const footAt = (z, y = ANKLE_HEIGHT) => key(FOOT, 0, { position: [0.09, y, z] })
const heightOf = (project, joint, time) => placeOf(project, joint, time)[1]

test('turning ground on leaves a standing figure as it is', async () => {
  remember(rest, [0])(await puppetWith(grounded))
})

test('a foot sinks through the floor only with ground off', async () => {
  const project = await puppetWith([key('hips', 0, { position: [0, 0.7, 0] }), footAt(0.1, -0.05)])
  expect(heightOf(project, 'foot.L')).toBeCloseTo(-0.05, 5)
  project.run(grounded)
  expectNear(placeOf(project, 'foot.L'), [0.09, ANKLE_HEIGHT, 0.1])
})

test('a foot stands level on a step, but only while that is ground', async () => {
  const project = await puppetWith([...grounded, step(0.2, 0.25), footAt(0.35)])
  expectNear(placeOf(project, 'foot.L'), [0.09, 0.2 + ANKLE_HEIGHT, 0.35])
  expectSameTurn(turnOf(project, 'foot.L'), turnOf(rest, 'foot.L'))
  project.run([{ do: 'setActor', actor: 'Step', ground: false }])
  expectNear(placeOf(project, 'foot.L'), [0.09, ANKLE_HEIGHT, 0.35])
})

test('a foot lies along a ramp', async () => {
  const ramp = prop('Ramp', [0, 0.125, 0.3], { shape: 'ramp', size: [1, 0.25, 1], ground: true })
  const project = await puppetWith([...grounded, ramp, footAt(0.3)])
  const radians = Math.atan(0.25)
  const tilted = quaternion(turnAbout([-1, 0, 0], (radians * 180) / Math.PI)).multiply(
    quaternion(turnOf(rest, 'foot.L')),
  )
  expectSameTurn(turnOf(project, 'foot.L'), tilted.toArray(), 0.01)
  expect(heightOf(project, 'foot.L')).toBeCloseTo(0.125 + ANKLE_HEIGHT / Math.cos(radians), 4)
})

test('a foot stands on an imported mesh', async () => {
  const file = new GltfFile([{ name: 'Land', mesh: 0 }])
  const corners = [
    [-2, 0, -2],
    [0, 0, 2],
    [2, 0, -2],
    [-2, 1, -2],
    [0, 1, 2],
    [2, 1, -2],
  ]
  file.json.meshes = [{ primitives: [{ attributes: { POSITION: file.accessor('VEC3', corners) } }] }]
  const project = await puppetWith(grounded)
  await project.add('land.glb', file.glb())
  project.run([{ do: 'setActor', actor: 'land', ground: true, home: [0, -0.85, 0] }])
  expect(heightOf(project, 'foot.L')).toBeCloseTo(0.15 + ANKLE_HEIGHT, 4)
})

test('a foot rides a prop that rises', async () => {
  const lift = [0.05, 0.25].map((y, time) => key('root', time, { actor: 'Step', position: [0, y, 0], tween: 'linear' }))
  const project = await puppetWith([...grounded, step(0.1, -0.5), ...lift])
  for (const time of [1, 0, 0.5])
    expect(heightOf(project, 'foot.L', time)).toBeCloseTo(0.1 + 0.2 * time + ANKLE_HEIGHT, 5)
})

describe('from the top of a step', () => {
  const steppingDown = [
    ...grounded,
    step(0.15, -0.8),
    key('root', 0, { position: [0, 0.15, 0] }),
    footAt(0.35, 0.15 + ANKLE_HEIGHT),
  ]

  test('a foot reaches down to the floor, and the hips drop just enough', async () => {
    const project = await puppetWith(steppingDown)
    expectNear(placeOf(project, 'foot.L'), [0.09, ANKLE_HEIGHT, 0.35], 1e-5)
    expectNear(placeOf(project, 'foot.R'), [-0.09, 0.15 + ANKLE_HEIGHT, 0], 1e-5)
    expect(heightOf(project, 'thigh.L')).toBeCloseTo(ANKLE_HEIGHT + Math.sqrt(0.85 ** 2 - 0.35 ** 2), 4)
  })

  test('a foot that has reached down stays there when it is pinned', async () => {
    const project = await puppetWith(steppingDown)
    const expectUnchanged = remember(project, [0, 0.9, 1, 1.5, 2.2, 3], 1e-3)
    project.run([pin(FOOT, 1, 2)])
    expectUnchanged()
  })
})

test.each([
  ['root', ['root'], (height) => [0, height, 0]],
  ['the hips and feet', ['hips', FOOT, 'rightLeg.target'], (height, [x, y, z]) => [x, y + height, z]],
])('a jump of %s leaves the ground', async (_, controls, lifted) => {
  const jump = controls.map((name) => key(name, 0, { position: lifted(0.3, rest.pose(0).controls[name].position) }))
  const project = await puppetWith([...grounded, ...jump])
  for (const joint of ['hips', 'foot.L']) expect(heightOf(project, joint)).toBeCloseTo(heightOf(rest, joint) + 0.3, 5)
})

test('a hand rests on a table, and lifts off it freely', async () => {
  const project = await puppetWith([
    setChain('leftArm', { ground: true }),
    prop('Table', [0, 1.05, 0.6], { size: [1.2, 0.1, 0.8], ground: true }),
    ...[1, 1.05, 1.4].map((y, time) =>
      key(HAND, time, { position: [0.3, y, 0.3], rotation: turnAbout([0, 1, 0], -90) }),
    ),
  ])
  expect(heightOf(project, 'hand.L')).toBeGreaterThan(1.1)
  expect(heightOf(project, 'hand.L')).toBeLessThan(1.15)
  expectNear(placeOf(project, 'hand.L', 1), placeOf(project, 'hand.L', 0))
  expectNear(placeOf(project, 'hand.L', 2), [0.3, 1.4, 0.3])
})

describe('foot roll', () => {
  const rolling = () =>
    puppetWith([
      key('hips', 0, { position: [0, 0.85, 0] }),
      key('leftLeg.roll', 0, { value: -30, tween: 'linear' }),
      key('leftLeg.roll', 1, { value: 70 }),
    ])

  test('lifts the heel and keeps the toes down', async () => {
    const project = await rolling()
    expect(degreesApart(turnOf(project, 'foot.L', 0.6), turnOf(rest, 'foot.L'))).toBeCloseTo(30, 3)
    expect(heightOf(project, 'foot.L', 0.6)).toBeGreaterThan(ANKLE_HEIGHT + 0.04)
    expectNear(placeOf(project, 'toe.L', 0.6), placeOf(rest, 'toe.L'))
    expectSameTurn(turnOf(project, 'toe.L', 0.6), turnOf(rest, 'toe.L'))
  })

  test('goes smoothly from heel to toe tip, and never into the floor', async () => {
    const project = await rolling()
    expect(heightOf(project, 'toe.L', 0)).toBeGreaterThan(0.06)
    expect(longestStep(project, 0, 1, 100)).toBeLessThan(0.01)
    for (const time of steps(0, 1, 20)) expect(heightOf(project, 'toe.L', time)).toBeGreaterThan(0.0199)
  })
})
