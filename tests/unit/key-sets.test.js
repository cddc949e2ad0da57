import { Euler, MathUtils, Quaternion } from 'three'
import { beforeEach, expect, test } from 'vitest'
import { openFile } from '../../src/project/open.ts'
import { expectSamePose, key, puppetFile, steps, take } from '../support/puppets.js'
import { expectSameTurn, HAND, pin, solveMode } from '../support/scenes.js'

const ANGLE = 'leftArm.angle'
let project
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
})

const keyAngles = (...rows) => project.run(rows.map(([time, value]) => key(ANGLE, time, { value })))
const angleAt = (time) => project.pose(time).controls[ANGLE].value
const duration = () => project.inspect().clips.at(-1).duration
const angles = (...times) => [{ control: ANGLE, times }]
const reach = (time, y) => key(HAND, time, { position: [0.4, y, 0.25] })
const curveKey = (fields) => ({ do: 'setCurveKey', control: ANGLE, channel: 'value', ...fields })

/** Keys, a free tangent, a pin and a stretch of FK, from 1 s to 5 s. */
function animate() {
  project.run([reach(1, 1.2), reach(2, 1.5), reach(3, 1.3), pin(HAND, 1.4, 1.7), solveMode('leftArm', 'fk', 2.5)])
  project.run([solveMode('leftArm', 'ik', 4), reach(5, 1.1)])
  project.run([{ do: 'setCurveKey', control: HAND, channel: 'position', time: 2, axis: 'y', slope: 0.5 }])
}

function expectPlayedAt(times, newTimeOf, commands) {
  const poses = times.map((time) => project.pose(time))
  project.run(commands)
  for (const [i, time] of times.entries()) expectSamePose(project.pose(newTimeOf(time)), poses[i], 1e-4, `${time} s`)
}

test.each([
  ['an actor', [{}]],
  ["a hand's row alone", [{ control: HAND }]],
])('moving the keys of %s moves its pins, switches and FK keys too', async (_, keys) => {
  animate()
  expectPlayedAt(steps(1, 5, 40), (time) => time + 0.7, [{ do: 'moveKeys', keys, by: 0.7 }])
  const reopened = await openFile('a.bunraku', await project.export('bunraku'))
  expectSamePose(reopened.pose(2.8), project.pose(2.8))
})

test('scaling keeps the shape of the motion, and a jump stays a jump', () => {
  animate()
  // A pin eases in and out for the same time whatever its length.
  const times = [1, 1.5, ...steps(2.2, 5, 28)]
  expectPlayedAt(times, (time) => 1 + (time - 1) * 3, [{ do: 'scaleKeys', keys: [{}], about: 1, factor: 3 }])
})

test('a pin between two moved keys goes with them, and one beside a key that stays does not', () => {
  project.run([reach(1, 1.2), reach(2, 1.5), reach(4, 1.3), pin(HAND, 1.2, 1.6), pin(HAND, 3, 3.5)])
  project.run([{ do: 'moveKeys', keys: [{ control: HAND, times: [1, 2] }], by: -1 }])
  const { pins } = project.document.clips[0].parts[0]
  expect(pins.flatMap(({ from, to }) => [from, to])).toEqual([0.2, 0.6, 3, 3.5].map((time) => expect.closeTo(time)))
})

test('a key that lands on another replaces it, and keys may pass each other', () => {
  keyAngles([0, 10], [1, 20], [2, 30], [3, 40])
  project.run([{ do: 'moveKeys', keys: angles(0), by: 2 }])
  expect([0, 1, 2, 3].map(angleAt)).toEqual([20, 20, 10, 40])
})

test('keys snap to frames, change tween and are deleted', () => {
  keyAngles([0.02, 0], [1.03, 80], [2, 0])
  project.run([
    { do: 'snapKeys', keys: [{ to: 1.5 }], fps: 10 },
    { do: 'setKeys', keys: angles(0), tween: 'linear' },
    { do: 'deleteKeys', keys: [{ control: ANGLE, from: 1.5 }] },
  ])
  expect([angleAt(0.25), duration()]).toEqual([20, 1])
  animate()
  project.run([{ do: 'deleteKeys', keys: [{}] }])
  expect(project.document.clips[0].parts[0]).toMatchObject({ layers: [], pins: [], modes: [] })
})

test('a copy plays the same in another clip', () => {
  animate()
  const copy = { do: 'copyKeys', keys: [{}], clip: 'Clip', time: 2 }
  expectPlayedAt(steps(1, 5, 40), (time) => time + 1, [{ do: 'newClip', name: 'Other' }, copy])
})

test('offsets over a take are pasted as offsets', () => {
  project.run([take('One', ANGLE, [0, 4], (time) => 10 * time, 'value'), key(ANGLE, 1, { value: 15 })])
  project.run([key(ANGLE, 2, { value: 20 }), { do: 'copyKeys', keys: angles(1), time: 3 }])
  expect(angleAt(3)).toBeCloseTo(35, 3)
})

test('a free tangent has its slope and may overshoot, a flat one stops, and an automatic one is as before', () => {
  keyAngles([0, 0], [1, 30], [2, 40])
  const [before, speed] = [angleAt(1.4), () => (angleAt(1.0001) - angleAt(0.9999)) / 0.0002]
  project.run([curveKey({ time: 1, slope: 150 })])
  expect(speed()).toBeCloseTo(150, 0)
  expect(angleAt(1.4)).toBeGreaterThan(50)
  project.run([curveKey({ time: 1, tangent: 'flat' })])
  expect(speed()).toBeCloseTo(0, 1)
  project.run([{ do: 'setKeys', keys: angles(1), tangent: 'auto' }])
  expect(angleAt(1.4)).toBe(before)
})

test('a rotation is edited as angles', () => {
  const turn = (...degrees) => new Quaternion().setFromEuler(new Euler(...degrees.map(MathUtils.degToRad), 'YXZ'))
  const degreesAt = (time) =>
    new Euler()
      .setFromQuaternion(new Quaternion(...project.pose(time).controls.root.rotation), 'YXZ')
      .toArray()
      .slice(0, 3)
      .map(MathUtils.radToDeg)
  project.run([0, 1, 2].map((time) => key('root', time, { rotation: turn(10, 70 * time, -20).toArray() })))
  const edit = { do: 'setCurveKey', control: 'root', channel: 'rotation', time: 1 }
  project.run([
    { ...edit, tangent: 'flat' },
    { ...edit, axis: 'x', slope: 50 },
    { ...edit, axis: 'y', value: 120 },
  ])
  expectSameTurn(project.pose(1).controls.root.rotation, turn(10, 120, -20).toArray())
  const rates = degreesAt(1.0001).map((after, i) => (after - degreesAt(0.9999)[i]) / 0.0002)
  expect(rates).toEqual([50, 0, 0].map((rate) => expect.closeTo(rate, 0)))
})

test.each([
  [{ do: 'moveKeys', keys: [{}], by: -2 }, /before the start/],
  [{ do: 'moveKeys', keys: [{ control: HAND, times: [1.1] }], by: 1 }, /no key at 1.1 s/],
  [{ do: 'moveKeys', keys: [{ control: HAND, times: [1.4] }], by: 0.5 }, /would end before it begins/],
  [{ do: 'moveKeys', keys: [{ from: 9 }], by: 1 }, /no keys there/],
  [{ do: 'moveKeys', keys: [{ control: 'nose' }], by: 1 }, /no control "nose"/],
  [{ do: 'deleteKeys', keys: [{ times: [1], to: 2 }] }, /not both/],
  [{ do: 'scaleKeys', keys: [{}], about: 0, factor: -1 }, /"factor" must be/],
  [{ do: 'setKeys', keys: [{}] }, /"tween", a "tangent"/],
  [{ do: 'setCurveKey', control: HAND, channel: 'position', time: 2, value: 1 }, /which "axis"/],
  [{ do: 'pasteKeys', copy: [{ actor: 'puppet' }], time: 0 }, /copy\.0/],
])('%j is refused', (command, message) => {
  animate()
  const before = project.document
  expect(() => project.run([command])).toThrow(message)
  expect(project.document).toBe(before)
})
