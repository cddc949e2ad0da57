import { describe, expect, test } from 'vitest'
import {
  bendMode,
  degreesApart,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  openPuppet,
  plus,
  remember,
  steps,
  take,
} from '../support/puppets.js'
import {
  addChain,
  FOOT,
  fkKey,
  HAND,
  metresApart,
  placeOf,
  prop,
  puppetWith,
  setChain,
  solveMode,
  TAILED,
  turnOf,
} from '../support/scenes.js'
import { dog, turnAbout } from '../support/skeletons.js'

const travelling = (control, from, to, turn = [0, 0, 0, 1]) => [
  key(control, 0, { position: from, rotation: [0, 0, 0, 1] }),
  key(control, 2, { position: to, rotation: turn }),
]
const arm = travelling(HAND, [0.4, 1.2, 0.2], [0.3, 1.7, 0.3], turnAbout([1, 0.3, 0], 80))
const leg = travelling(FOOT, [0.1, 0.2, 0.1], [0.2, 0.35, 0.3], turnAbout([0, 1, 0], 30))
const hips = travelling('hips', [0, 0.9, 0], [0.08, 0.8, 0.05], turnAbout([0, 1, 0], 20))
const circling = (time) => [0.35 + 0.1 * Math.cos(2 * time), 1.3 + 0.1 * Math.sin(2 * time), 0.25]
const ramp = prop('Ramp', [0, 0.1, 0.2], { shape: 'ramp', size: [1, 0.2, 1], ground: true })
const hindLeg = addChain('hind', 'leg', 'hindUpper.L', 'hindPaw.L')

const SCENES = {
  'an untouched arm': ['leftArm', []],
  'a keyed arm with a shoulder offset': [
    'leftArm',
    [...arm, key('leftArm.shoulder', 0, { position: [0.18, 1.46, 0.03] })],
  ],
  'a swung arm on moving hips': ['leftArm', [...hips, ...arm, key('leftArm.angle', 0, { value: 30 })]],
  'an arm whose only key comes late': ['leftArm', [key(HAND, 1.9, { position: [0.3, 1.2, 0.3] })]],
  'an arm in goal mode': [
    'leftArm',
    [...arm, bendMode('leftArm', 'goal', 0), key('leftArm.goal', 0, { position: [0.8, 1, -0.3] })],
  ],
  'an arm over a clip': ['leftArm', arm, { sway: true }],
  'an arm in a take': ['leftArm', [take('One', HAND, [0, 2], circling)]],
  'an arm at half weight': ['leftArm', [...arm, key('leftArm.weight', 0, { value: 0.5 })]],
  'a soft arm': [
    'leftArm',
    [...travelling(HAND, [0.6, 1.3, 0.2], [0.7, 1.4, 0.2]), setChain('leftArm', { softness: 0.2 })],
  ],
  'an arm that pulls the body': [
    'leftArm',
    [...travelling(HAND, [0.4, 1.2, 0.6], [0.4, 1, 0.8]), setChain('leftArm', { pullsBody: true })],
  ],
  'a rolled leg': ['leftLeg', [...hips, ...leg, key('leftLeg.roll', 0, { value: 30 })]],
  'a planted leg': ['leftLeg', hips],
  'a leg over a clip': ['leftLeg', [...hips, ...leg], { sway: true }],
  'a leg on a ramp': [
    'leftLeg',
    [ramp, setChain('leftLeg', { ground: true }), key(FOOT, 0, { position: [0.09, 0.08, 0.2] })],
  ],
  'a leg that lowers the hips': [
    'leftLeg',
    [setChain('leftLeg', { ground: true }), ...travelling(FOOT, [0.09, 0.08, 0.2], [0.09, 0.08, 0.4])],
  ],
  'a three-segment leg': [
    'hind',
    [hindLeg, ...travelling('hind.target', [0.1, 0.1, -0.25], [0.12, 0.2, -0.4])],
    { figure: dog() },
  ],
  'a tail': [
    'rope',
    [
      addChain('rope', 'long', 'tail0', 'tail6'),
      ...hips,
      ...travelling('rope.target', [0.2, 0.6, -0.6], [-0.3, 1, -0.5]),
    ],
  ],
}

/** Chains that rigging may have found on the joints of one that a scene adds. */
async function openScene([chain, commands, options]) {
  const project = await openPuppet({ figure: TAILED, ...options })
  const found = project.inspect().actors[0].chains.filter(({ name }) => ['tail', 'leftHindLeg'].includes(name))
  project.run([...found.map(({ name }) => ({ do: 'removeChain', name })), ...commands])
  return [project, chain]
}

function expectSwitchToKeepPose(project, chain, mode, time) {
  const expectUnchanged = remember(project, [...steps(0, time - 0.001, 6), time], 1e-4)
  project.run([solveMode(chain, mode, time)])
  expectUnchanged()
}

describe.each(Object.entries(SCENES))('%s', (_, scene) => {
  test('keeps its pose at and before each switch', async () => {
    const [project, chain] = await openScene(scene)
    for (const time of [0.4, 1.2]) {
      expectSwitchToKeepPose(project, chain, 'fk', time)
      project.run([key(`joint:${jointsOf(project, chain)[0]}`, time + 0.2)])
      expectSwitchToKeepPose(project, chain, 'ik', time + 0.4)
    }
  })

  test('keeps its pose when it is switched straight back', async () => {
    const [project, chain] = await openScene(scene)
    for (const mode of ['fk', 'ik', 'fk', 'ik']) expectSwitchToKeepPose(project, chain, mode, 1)
  })

  test('plays the same once a range is converted to FK, and back', async () => {
    const [project, chain] = await openScene(scene)
    const expectSameInside = remember(project, [0.5, 0.71, 1.004, 1.33, 1.5], 2e-3)
    const expectSameOutside = remember(project, [0, 0.3, 0.499, 1.501, 1.6, 2])
    for (const mode of ['fk', 'ik']) {
      project.run([{ do: 'convertChain', chain, mode, from: 0.5, to: 1.5 }])
      expectSameInside()
      expectSameOutside()
    }
  })
})

test('a switch at the time of the first key keeps what that key holds before it', async () => {
  const project = await puppetWith([key(HAND, 1, { position: [0.3, 1.2, 0.3] })])
  expectSwitchToKeepPose(project, 'leftArm', 'fk', 1)
})

test('a switch just before a take keeps the way into it', async () => {
  const project = await puppetWith([take('One', HAND, [1, 2], circling)])
  expectSwitchToKeepPose(project, 'leftArm', 'fk', 0.95)
})

test('in FK the target has no say, a joint turns as keyed, and IK takes over from there', async () => {
  const project = await puppetWith([...arm, solveMode('leftArm', 'fk', 0.5)])
  expectSamePose(project.pose(2), project.pose(0.5))
  const expectPastUnchanged = remember(project, [0, 0.3, 0.5])
  project.run([fkKey('forearm.L', 1, turnAbout([1, 2, 3], 40)), fkKey('upperarm.L', 1, [0, 0, 0, 1])])
  expectPastUnchanged()
  expect(metresApart(placeOf(project, 'hand.L', 1), placeOf(project, 'hand.L', 0.5))).toBeGreaterThan(0.1)
  expectSwitchToKeepPose(project, 'leftArm', 'ik', 1)
  expectNear(placeOf(project, 'hand.L', 2), [0.3, 1.7, 0.3])
})

test('in FK a foot goes with the hips', async () => {
  const project = await puppetWith([solveMode('leftLeg', 'fk', 0)])
  const { joints } = project.pose(0)
  project.run([key('hips', 0, { position: plus(joints.hips.position, [0, -0.1, 0.1]) })])
  expectNear(placeOf(project, 'foot.L'), plus(joints['foot.L'].position, [0, -0.1, 0.1]))
  expectNear(placeOf(project, 'foot.R'), joints['foot.R'].position)
})

test('the weight turns each joint that share of the way from FK to IK', async () => {
  const [rest, project] = [await openPuppet(), await puppetWith(leg)]
  const solved = turnOf(project, 'thigh.L', 2)
  const whole = degreesApart(turnOf(rest, 'thigh.L'), solved)
  for (const value of [0, 0.25, 1]) {
    project.run([key('leftLeg.weight', 0, { value })])
    expect(degreesApart(turnOf(rest, 'thigh.L'), turnOf(project, 'thigh.L', 2))).toBeCloseTo(value * whole, 3)
    expect(degreesApart(solved, turnOf(project, 'thigh.L', 2))).toBeCloseTo((1 - value) * whole, 3)
  }
})

test('a key after a converted range leaves the range and the keys before it alone', async () => {
  const project = await puppetWith([...arm, solveMode('leftArm', 'fk', 2.2), solveMode('leftArm', 'ik', 3)])
  project.run([{ do: 'convertChain', chain: 'leftArm', mode: 'ik', from: 2.2, to: 3 }])
  const expectUnchanged = remember(project, [0, 1, 2, 2.5])
  project.run([key(HAND, 4, { position: [0.3, 1.2, 0.3] })])
  expectUnchanged()
  expectNear(placeOf(project, 'hand.L', 4), [0.3, 1.2, 0.3])
})
