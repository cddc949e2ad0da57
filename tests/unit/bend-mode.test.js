import { describe, expect, test } from 'vitest'
import { readPose } from '../../src/evaluate/pose.ts'
import { openFile } from '../../src/project/open.ts'
import { loadInThree } from '../support/gltf-readers.js'
import {
  BUILDS,
  bendMode,
  degreesBetween,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  LIMBS,
  limbIn,
  nodeNamed,
  openPuppet,
  plus,
  puppetFile,
  remember,
  steps,
  take,
} from '../support/puppets.js'

const METRES = 1e-4
const [TARGET, GOAL, ANGLE] = ['target', 'goal', 'angle'].map((role) => `leftArm.${role}`)
const toGoal = (time) => bendMode('leftArm', 'goal', time)
const toAngle = (time) => bendMode('leftArm', 'angle', time)
const reaching = [key(TARGET, 0, { position: [0.4, 1.2, 0.25] }), key(TARGET, 2, { position: [0.15, 1.5, 0.35] })]
const swinging = [
  [0, -20],
  [0.6, 10],
  [1.5, 70],
  [2, 75],
].map(([time, value]) => key(ANGLE, time, { value }))

/** Runs each command in turn, and expects it to keep the pose at its time and before. */
function expectPastKept(project, ...switches) {
  for (const command of switches) {
    const expectUnchanged = remember(project, steps(0, command.time, 20), METRES)
    project.run([command])
    expectUnchanged()
  }
}

test.each(Object.entries(BUILDS))('switches keep the pose of every limb with %s', async (_, build) => {
  const project = await openPuppet(build)
  for (const chain of LIMBS) {
    const position = plus(project.pose(0).controls[`${chain}.target`].position, [
      chain.startsWith('left') ? -0.2 : 0.2,
      0.2,
      0.2,
    ])
    project.run([
      key(`${chain}.target`, 0),
      key(`${chain}.target`, 2, { position }),
      key(`${chain}.angle`, 0),
      key(`${chain}.angle`, 2, { value: 50 }),
    ])
    expectPastKept(project, bendMode(chain, 'goal', 0.5), bendMode(chain, 'angle', 1.5))
  }
})

describe.each([
  ['a rest pose', false, []],
  ['keys', false, [...reaching, ...swinging]],
  [
    'linear and stepped keys',
    false,
    [...reaching, ...swinging.map((each, i) => ({ ...each, tween: i % 2 ? 'linear' : 'step' }))],
  ],
  ['an angle past half a turn', false, [...reaching, key(ANGLE, 0, { value: 0 }), key(ANGLE, 1, { value: 250 })]],
  ['an imported clip', true, []],
  ['keys on an imported clip', true, [...reaching, ...swinging]],
  [
    'takes',
    false,
    [
      take('One', TARGET, [0, 2], (t) => [0.4 - 0.1 * t, 1.2, 0.3]),
      take('One', ANGLE, [0, 2], (t) => [30 * t], 'value'),
    ],
  ],
])('over %s', (_, sway, commands) => {
  async function prepared() {
    const project = await openPuppet({ sway })
    project.run(commands)
    return project
  }

  test('switches keep the past, in whatever order they are made', async () => {
    expectPastKept(await prepared(), toGoal(0.4), toAngle(0.9), toGoal(1.3), toAngle(1.8))
    expectPastKept(await prepared(), toGoal(1.6), toAngle(1.9), toGoal(0.3), toAngle(1), toGoal(0))
  })

  test('toggling on the spot changes nothing before it', async () => {
    const project = await prepared()
    expectPastKept(project, toGoal(1), toAngle(1), toGoal(1), toAngle(1), toGoal(0.2))
    project.run([key(GOAL, 0.8, { position: [1.5, 0.5, -0.5] })])
    expectPastKept(project, toAngle(1.2), toGoal(1.2), toAngle(1.2), toGoal(1.2))
  })

  test('later keys leave all before a switch alone', async () => {
    const project = await prepared()
    const expectStartUnchanged = remember(project, steps(0, 1, 20), METRES)
    project.run([toGoal(1), key(ANGLE, 1.1, { value: -120 }), key(GOAL, 1.3, { position: [1, 2, 0] })])
    expectStartUnchanged()
    const expectMiddleUnchanged = remember(project, steps(0, 1.4, 28), METRES)
    project.run([toAngle(1.4), key(GOAL, 1.5, { position: [-1, 0, 0] }), key(ANGLE, 1.7, { value: 90 })])
    expectMiddleUnchanged()
  })

  test('going back to a mode keeps what was recorded in it meanwhile', async () => {
    const project = await prepared()
    project.run([
      toGoal(1),
      key(GOAL, 1.5, { position: [1, 2, 0] }),
      take('Two', ANGLE, [0, 0.9], (t) => [-40 * t], 'value'),
    ])
    expectPastKept(project, toAngle(1.8))
  })
})

test('only the control of the mode in force has a say', async () => {
  const project = await openPuppet()
  const bendAt = (time) => limbIn(project.pose(time), jointsOf(project, 'leftArm')).bend
  project.run([reaching[0], toGoal(1)])
  const natural = bendAt(0)
  project.run([key(ANGLE, 2, { value: 90 })])
  expect(degreesBetween(bendAt(2), natural)).toBeLessThan(1e-3)
  project.run([key(GOAL, 1, { position: [0.3, 3, 0] })])
  expect(degreesBetween(bendAt(0.9), natural)).toBeLessThan(1e-3)
  expect(bendAt(1).y).toBeGreaterThan(0.7)
})

test('a jump at a switch is exported as a jump', async () => {
  const project = await openPuppet()
  project.run([...reaching, toGoal(1.01), key(GOAL, 1.01, { position: [0.3, 3, 0] })])
  const three = await loadInThree(await project.export('glb'))
  const elbow = nodeNamed(puppetFile().json.nodes, 'forearm.L')
  for (const time of [1.008, 1.012]) {
    three.play('Clip', time)
    expectNear(three.pointOf(elbow), project.pose(time).joints['forearm.L'].position, 0.002)
  }
})

test('a switch to the mode in force is no step to undo', async () => {
  const project = await openPuppet()
  project.run([toGoal(1)])
  project.run([toGoal(2)])
  expect(project.inspect().clips[0].duration).toBe(1)
  project.undo()
  expect(project.inspect().clips[0].duration).toBe(0)
})

test.each([false, true])(
  'a switch keeps unkeyed moves on show, and out of the clip (over a clip: %s)',
  async (sway) => {
    const project = await openFile('puppet.glb', puppetFile({ sway }).glb())
    const shown = () => {
      const scene = project.newScene()
      scene.actors[0].controls.showUnkeyed(true)
      scene.evaluateWithControls(1)
      return readPose(scene.actors[0])
    }
    project.run([
      ...reaching,
      { do: 'move', control: TARGET, time: 1, position: [0.3, 1.1, 0.2] },
      { do: 'move', control: ANGLE, time: 1, value: 40 },
    ])
    const before = shown()
    for (const command of [toGoal(1), toAngle(1), toGoal(1)]) {
      expectPastKept(project, command)
      expectSamePose(shown(), before, METRES)
    }
    project.run([{ do: 'keyMoves', time: 1 }])
    expectSamePose(project.pose(1), before, METRES)
  },
)
