import { expect, test } from 'vitest'
import { bendMode, expectNear, key, openPuppet, steps } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

function expectToShow(player, project, time) {
  player.evaluate(time)
  for (const [name, { position }] of Object.entries(project.pose(time).joints)) {
    expectNear(player.jointPosition(name, []), position)
  }
}

test('a player shows the poses of its project, in any order of time', async () => {
  const project = await openPuppet({ sway: true })
  project.run([key('hips', 0), key('hips', 2, { position: [0, 0.8, 0.2] }), bendMode('leftArm', 'goal', 1)])
  const player = project.player()
  for (const time of [...steps(3, -1, 8), 0.3, 1e9]) expectToShow(player, project, time)
})

test.each([
  ['root', [1, 0, 2], turnAbout([0, 1, 0], 50)],
  ['hips', [0, 0.7, 0], turnAbout([1, 0, 0], 20)],
  ['leftLeg.target', [0.2, 0.3, 0.2], turnAbout([0, 1, 0], 30)],
  ['leftArm.goal', [0, 3, 0]],
  ['leftLeg.angle', [35]],
])('holding %s is as keying it, and letting go leaves no trace', async (control, numbers, rotation) => {
  const [project, keyed] = [await openPuppet({ sway: true }), await openPuppet({ sway: true })]
  for (const each of [project, keyed])
    each.run([bendMode('leftArm', 'goal', 0), key('root', 0, { position: [0.1, 0, 0] })])
  keyed.run([key(control, 1, numbers.length === 1 ? { value: numbers[0] } : { position: numbers, rotation })])
  const player = project.player()
  player.hold(
    control,
    Float64Array.from(numbers),
    rotation?.map((part) => 2 * part),
  )
  expectToShow(player, keyed, 1)
  player.release(control)
  expectToShow(player, project, 1)
})

test('a player keeps the project as it was, and players do not disturb each other', async () => {
  const project = await openPuppet()
  const [first, second] = [project.player(), project.player()]
  project.run([key('root', 0, { position: [5, 0, 0] })])
  first.hold('root', [1, 0, 0])
  first.evaluate(0)
  second.evaluate(0)
  const out = [0, 0, 0]
  expect(first.jointPosition('root', out)).toBe(out)
  expectNear(out, [1, 0, 0])
  expectNear(second.jointPosition('root', out), [0, 0, 0])
})

test.each([
  ['evaluate', [Number.NaN], /finite number of seconds/],
  ['hold', ['tail.target', [0, 0, 0]], /no control "tail.target"/],
  ['hold', ['root'], /give it 3 finite numbers/],
  ['hold', ['root', [1, Number.NaN, 0]], /give it 3 finite numbers/],
  ['hold', ['leftArm.target', [1e200, 0, 0]], /within 100000 of zero/],
  ['hold', ['leftArm.angle', [1, 2, 3]], /give it 1 finite number/],
  ['hold', ['root', [1, 0, 0], [0, 0, 0, 0]], /must be a quaternion/],
  ['hold', ['root', [1, 0, 0], [0, 1e200, 0, 0]], /must be a quaternion/],
  ['release', ['tail.target'], /no control "tail.target"/],
  ['jointPosition', ['tail', []], /no joint "tail"/],
])('%s(%j) is refused, and the player goes on', async (method, values, message) => {
  const project = await openPuppet()
  const player = project.player()
  expect(() => player[method](...values)).toThrow(message)
  expectToShow(player, project, 0)
})
