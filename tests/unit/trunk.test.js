import { describe, expect, test } from 'vitest'
import {
  degreesApart,
  degreesBetween,
  expectNear,
  key,
  openPuppet,
  plus,
  puppetFile,
  quaternion,
  remember,
  steps,
  vector,
} from '../support/puppets.js'
import {
  expectSameTurn,
  follow,
  HAND,
  longestStep,
  metresApart,
  placeOf,
  prop,
  puppetWith,
  setChain,
  turnOf,
} from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const rest = await openPuppet()
/** A joint's turn away from rest, in scene axes. */
const turned = (project, joint, time) =>
  quaternion(turnOf(project, joint, time)).multiply(quaternion(turnOf(rest, joint)).invert())

function expectFeetPlanted(project, time, metres) {
  for (const foot of ['foot.L', 'foot.R']) {
    expectNear(placeOf(project, foot, time), placeOf(rest, foot), metres)
    expectSameTurn(turnOf(project, foot, time), turnOf(rest, foot))
  }
}

describe.each([
  ['chest', 'spine', 'hips'],
  ['head', 'neck', 'chest'],
])('the %s', (control, between, base) => {
  test(`shares its turn evenly with the ${between}`, async () => {
    const project = await puppetWith([key(control, 0, { rotation: turnAbout([1, 2, 0], 50) })])
    expectSameTurn(turned(project, control).toArray(), turnAbout([1, 2, 0], 50))
    expectSameTurn(turned(project, between).toArray(), turnAbout([1, 2, 0], 25))
    expectSameTurn(turnOf(project, base), turnOf(rest, base))
    expectFeetPlanted(project)
  })

  test('goes to a place within reach, with the turn that it is given', async () => {
    const pivot = vector(placeOf(rest, between))
    const position = vector(placeOf(rest, control))
      .sub(pivot)
      .applyQuaternion(quaternion(turnAbout([1, 0, 1], 25)))
      .add(pivot)
      .toArray()
    const project = await puppetWith([key(control, 0, { position, rotation: turnAbout([0, 1, 0], 30) })])
    expectNear(placeOf(project, control), position, 1e-4)
    expectSameTurn(turned(project, control).toArray(), turnAbout([0, 1, 0], 30))
  })

  test('adds one key to the whole of a clip', async () => {
    const [clip, project] = [await openPuppet({ sway: true }), await openPuppet({ sway: true })]
    const more = (time) =>
      quaternion(turnAbout([1, 0, 0], 20))
        .multiply(turned(clip, control, time))
        .toArray()
    project.run([key(control, 1, { rotation: more(1) })])
    for (const time of steps(0, 2, 4)) expectSameTurn(turned(project, control, time).toArray(), more(time))
  })

  test('is left as it is by a key that says nothing, or that says where it is', async () => {
    const project = await openPuppet({ sway: true })
    const expectUnchanged = remember(project, steps(0, 2, 4))
    project.run([key(control, 0.5), key(control, 1, { position: placeOf(project, control, 1) })])
    expectUnchanged()
  })
})

describe('the look', () => {
  const facing = (project, time) => vector([0, 0, 1]).applyQuaternion(turned(project, 'head', time))
  const degreesOff = (project, point) =>
    degreesBetween(facing(project), vector(point).sub(vector(placeOf(project, 'head'))))
  const looking = (value = 1, fields = {}) => key('lookWeight', 0, { value, ...fields })
  const POINT = [0.8, 1.9, 1]

  test('faces its target, as far as its weight says', async () => {
    const project = await puppetWith([key('look', 0, { position: POINT })])
    const whole = degreesOff(project, POINT)
    expectSameTurn(turnOf(project, 'head'), turnOf(rest, 'head'))
    project.run([looking(0.5)])
    expect(degreesOff(project, POINT)).toBeCloseTo(whole / 2, 0)
    project.run([looking()])
    expect(degreesOff(project, POINT)).toBeLessThan(0.05)
  })

  test("follows the actor's own hand", async () => {
    const project = await puppetWith([
      key(HAND, 0, { position: [0.2, 1.4, 0.45] }),
      looking(),
      follow('look', { joint: 'hand.L' }),
    ])
    expect(degreesOff(project, [0.2, 1.4, 0.45])).toBeLessThan(0.05)
  })

  test('follows the head of an actor that is looking elsewhere', async () => {
    const project = await puppetWith([prop('Point', [3, 1.555, 2], { shape: 'point' })])
    await project.add('friend.glb', puppetFile().glb())
    const friend = { actor: 'friend' }
    project.run([
      key('root', 0, { ...friend, position: [1, 0, 2], rotation: turnAbout([0, 1, 0], 60) }),
      follow('look', { actor: 'Point' }, friend),
      follow('look', { ...friend, joint: 'head' }),
      looking(1, friend),
      looking(0.5),
    ])
    expect(degreesOff(project, [1, 1.555, 2])).toBeCloseTo(degreesOff(rest, [1, 1.555, 2]) / 2, 0)
  })

  test('neither wrings the neck nor whips across for a target that goes right round', async () => {
    const project = await puppetWith([looking()])
    const turns = steps(0, 2 * Math.PI, 90).map((radians) => {
      project.run([key('look', 0, { position: [Math.sin(radians), 1.6, Math.cos(radians)] })])
      return turnOf(project, 'head')
    })
    for (const [i, turn] of turns.slice(1).entries()) {
      expect(degreesApart(turn, turnOf(rest, 'head'))).toBeLessThan(80.01)
      expect(degreesApart(turn, turns[i])).toBeLessThan(10)
    }
  })
})

describe('a hand that pulls the body', () => {
  const reaching = (from, to) =>
    puppetWith([
      setChain('leftArm', { pullsBody: true }),
      key(HAND, 0, { position: from, tween: 'linear' }),
      key(HAND, 1, { position: to }),
    ])

  test.each([
    ['ahead', [0.2, 1.3, 0.75]],
    ['aside', [0.9, 1.3, 0.1]],
    ['low down', [0.25, 0.7, 0.45]],
  ])('reaches a place %s, with the feet planted', async (_, place) => {
    const project = await reaching([0.3, 1.3, 0.3], place)
    expectNear(placeOf(project, 'hips', 0), placeOf(rest, 'hips'))
    expectNear(placeOf(project, 'hand.L', 1), place, 0.01)
    expect(metresApart(placeOf(project, 'hips', 1), placeOf(rest, 'hips'))).toBeGreaterThan(0.02)
    for (const time of steps(0, 1, 10)) expectFeetPlanted(project, time, 1e-3)
  })

  test('starts without a jump', async () => {
    const project = await reaching([0.2, 1.3, 0.4], [0.2, 1.3, 0.8])
    expect(longestStep(project, 0, 1, 400)).toBeLessThan(0.02)
  })

  test('leaves the body standing, however far it goes', async () => {
    const project = await reaching([0.3, 1.3, 0.3], plus([0.3, 1.3, 0.3], [0, 0, 50]))
    expectFeetPlanted(project, 1, 1e-3)
    expect(placeOf(project, 'head', 1)[1]).toBeGreaterThan(1)
  })
})
