import { beforeEach, expect, test } from 'vitest'
import { sampleTrack } from '../../src/curves/sampled-track.ts'
import { bendMode, degreesApart, expectNear, key, NO_TURN, openPuppet, steps } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

const ANGLE = 'leftArm.angle'
let project
beforeEach(async () => {
  project = await openPuppet()
})

const keyAngles = (rows, tween) => project.run(rows.map(([time, value]) => key(ANGLE, time, { value, tween })))
const angleAt = (time) => project.pose(time).controls[ANGLE].value
const rootTurnAt = (time) => project.pose(time).controls.root.rotation

function expectNoOvershoot(rows) {
  for (const [i, [end, to]] of rows.slice(1).entries()) {
    const [start, from] = rows[i]
    const values = steps(start, end, 30).map(angleAt)
    expect(values[0]).toBeCloseTo(from, 9)
    for (const [j, value] of values.slice(1).entries()) {
      if (from === to) expect(value).toBeCloseTo(from, 9)
      else expect((value - values[j]) * Math.sign(to - from)).toBeGreaterThan(-1e-9)
    }
  }
}

test.each([
  ['smooth', [0, 12.5, 40, 67.5, 80]],
  ['linear', [0, 20, 40, 60, 80]],
  ['step', [0, 0, 0, 0, 80]],
])('a %s tween shapes the way to the next key, and the ends hold', (tween, values) => {
  keyAngles(
    [
      [1, 0],
      [2, 80],
    ],
    tween,
  )
  expect(steps(1, 2, 4).map(angleAt)).toEqual(values)
  expect([-5, 0, 3, 1e9].map(angleAt)).toEqual([0, 0, 80, 80])
  expect(project.inspect().clips[0].duration).toBe(2)
})

test('a smooth tween is flat between equal keys and never overshoots, however keys are spaced', () => {
  const rows = [
    [0, 0],
    [0.05, 90],
    [3, 91],
    [4, 91],
    [4.1, -40],
    [9, -45],
    [9.01, 60],
  ]
  keyAngles(rows.toReversed())
  expectNoOvershoot(rows)
})

test('that holds too for keys that a bend switch made and that are changed afterwards', () => {
  keyAngles([
    [0, 0],
    [2, 90],
  ])
  project.run([bendMode('leftArm', 'goal', 1), bendMode('leftArm', 'angle', 1)])
  for (const value of [0, 2, 90, 120]) {
    keyAngles([[1, value]])
    expectNoOvershoot([
      [0, 0],
      [1, value],
      [2, 90],
    ])
  }
})

test('a smooth tween passes through a middle key without stopping or kinking', () => {
  keyAngles([
    [0, 0],
    [1, 30],
    [3, 120],
  ])
  const [before, after] = [(angleAt(1) - angleAt(0.999)) * 1000, (angleAt(1.001) - angleAt(1)) * 1000]
  expect(before).toBeGreaterThan(30)
  expect(after).toBeCloseTo(before, 0)
})

test.each(['smooth', 'linear'])('a %s turn from 170° to -170° goes the short way', (tween) => {
  project.run(
    [150, 170, -170, -150].map((degrees, time) =>
      key('root', time, { rotation: turnAbout([0, 1, 0], degrees), tween }),
    ),
  )
  expect(degreesApart(rootTurnAt(1.5), turnAbout([0, 1, 0], 180))).toBeLessThan(0.01)
  const turns = steps(0, 3, 60).map(rootTurnAt)
  const travelled = turns.slice(1).reduce((sum, turn, i) => sum + degreesApart(turn, turns[i]), 0)
  expect(travelled).toBeCloseTo(60, 3)
})

test('a quaternion is the same turn at any length and with either sign', () => {
  const turn = turnAbout([1, 2, 3], 70)
  project.run([1, -3, 0.5].map((factor, time) => key('root', time, { rotation: turn.map((part) => part * factor) })))
  for (const time of steps(0, 2, 8)) expect(degreesApart(rootTurnAt(time), turn)).toBeLessThan(1e-6)
})

test('a key replaces the one at its time, and keeps its tween unless it names another', () => {
  keyAngles(
    [
      [0.1 + 0.2, 10],
      [1.3, 50],
    ],
    'step',
  )
  keyAngles([[0.3, 20]])
  expect([0, 0.8].map(angleAt)).toEqual([20, 20])
  project.run([{ do: 'setTween', control: ANGLE, time: 0.3, tween: 'linear' }])
  expect(angleAt(0.8)).toBeCloseTo(35)
})

test('deleting keys gives back what lay under them', () => {
  const rest = project.pose(0)
  project.run([
    key('root', 1, { position: [1, 0, 0], rotation: turnAbout([0, 1, 0], 30) }),
    key('root', 2, { position: [2, 0, 0] }),
  ])
  project.run([{ do: 'deleteKey', control: 'root', time: 1 }])
  expectNear(project.pose(0).controls.root.position, [2, 0, 0])
  expect(degreesApart(rootTurnAt(0), NO_TURN)).toBe(0)
  project.run([{ do: 'deleteKey', control: 'root', time: 2 }])
  expect(project.pose(0)).toEqual(rest)
  expect(project.inspect().clips[0].duration).toBe(0)
})

test('a track of one sample holds it before its time too', () => {
  const value = []
  sampleTrack({ times: Float32Array.of(1), values: Float32Array.of(7), width: 1, interpolation: 'linear' }, 0, value, 0)
  expect(value).toEqual([7])
})
