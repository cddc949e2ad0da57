import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { expectNear, key, plus, take } from '../support/puppets.js'
import { HAND, pin, placeOf, puppetWith, setChain } from '../support/scenes.js'

const GRIP = { do: 'addController', name: 'Grip', control: HAND }
const controllersOf = (project) => project.inspect().actors[0].controllers

test("a controller's name stands for its control in commands, in a pose and in a player", async () => {
  const project = await puppetWith([GRIP])
  const [a, b] = [
    [-0.2, -0.1, 0.1],
    [-0.3, 0.2, 0.1],
  ].map((by) => plus(placeOf(project, 'hand.L'), by))
  project.run([key('Grip', 0, { position: a }), key('Grip', 1, { position: b })])
  project.run([{ do: 'setTween', control: 'Grip', time: 0, tween: 'step' }])
  expectNear(placeOf(project, 'hand.L', 0.9), a)
  project.run([pin('Grip', 0, 2), { do: 'setPin', control: 'Grip', time: 1, to: 3 }])
  expectNear(project.pose(2.5).controls.Grip.position, a)
  project.run([
    { do: 'unpin', control: 'Grip', time: 1 },
    { do: 'deleteKey', control: 'Grip', time: 0 },
  ])
  expectNear(placeOf(project, 'hand.L'), b)

  const player = project.player()
  player.hold('Grip', a)
  player.evaluate(0)
  expectNear(player.jointPosition('hand.L', []), a)
  project.run([take('Wave', 'Grip', [0, 1], () => a), { do: 'removeController', name: 'Grip' }])
  expectNear(placeOf(project, 'hand.L', 0.5), a)
})

test('a controller is changed, saved and listed, and lasts as long as its joint or its control', async () => {
  const project = await puppetWith([
    GRIP,
    { do: 'addController', name: 'Nod', joint: 'neck', shape: 'cube' },
    { do: 'setController', controller: 'Nod', name: '首', colour: ' F80' },
    { do: 'setJoint', joint: 'neck', ik: true },
    setChain('leftArm', { name: 'Wing' }),
  ])
  const neck = { name: '首', control: 'pull:neck', shape: 'cube', colour: '#ff8800' }
  const saved = await open('saved.bunraku', await project.export('bunraku'))
  expect(controllersOf(saved)).toEqual([expect.objectContaining({ name: 'Grip', control: 'Wing.target' }), neck])
  expect(saved.inspect().actors[0].controls).toContain('首')
  saved.run([{ do: 'removeChain', name: 'Wing' }])
  expect(controllersOf(saved)).toEqual([neck])
})

test.each([
  [{ name: 'Grip', control: 'hips' }, 'already a control named "Grip"'],
  [{ name: 'joint:neck', control: 'hips' }, 'already a control named "joint:neck"'],
  [{ name: 'Other', control: 'Grip' }, 'already has the controller "Grip"'],
  [{ name: 'Other', control: 'leftLeg.roll' }, 'no place in the scene'],
  [{ name: 'Other', joint: 'tail' }, 'no joint "tail"'],
  [{ name: 'Other' }, 'either'],
  [{ name: 'Other', control: 'hips', colour: 'red' }, 'hexadecimal'],
])('%j is refused', async (fields, message) => {
  const project = await puppetWith([GRIP])
  expect(() => project.run([{ do: 'addController', ...fields }])).toThrow(message)
})
