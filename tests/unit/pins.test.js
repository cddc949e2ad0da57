import { describe, expect, test } from 'vitest'
import { expectNear, key, limbIn, plus, puppetFile, quaternion, remember, steps, vector } from '../support/puppets.js'
import {
  expectSameTurn,
  FOOT,
  follow,
  HAND,
  longestStep,
  metresApart,
  pin,
  placeOf,
  prop,
  puppetWith,
  setChain,
  turnOf,
} from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const RIGHT_HAND = 'rightArm.target'
const BOX = { actor: 'Box' }
const path = (control, places, fields) =>
  places.map((position, time) => key(control, time, { position, tween: 'linear', ...fields }))
const sweep = path(HAND, [
  [0.4, 1.2, 0.2],
  [0.3, 1.2, 0.3],
  [0.2, 1.4, 0.3],
  [0.3, 1.5, 0.2],
])
/** Where a point lies in a joint's own axes. */
const seenFrom = ({ position, rotation }, point) =>
  vector(point).sub(vector(position)).applyQuaternion(quaternion(rotation).invert())
/** `pose` reports only the first actor, so its unused `look` is made to follow the box. */
const watchBox = follow('look', BOX)
const boxAt = (project, time) => project.pose(time).controls.look.position

describe('a pin', () => {
  test('holds a hand still, eases in and out, and leaves the rest of the clip alone', async () => {
    const project = await puppetWith(sweep)
    const [expectUnchanged, turn] = [remember(project, [0, 0.75, 2.4, 3]), turnOf(project, 'hand.L', 1)]
    project.run([pin(HAND, 1, 2)])
    expectUnchanged()
    for (const time of steps(1, 2, 4)) {
      expectNear(placeOf(project, 'hand.L', time), [0.3, 1.2, 0.3])
      expectSameTurn(turnOf(project, 'hand.L', time), turn)
    }
    expect(longestStep(project, 0.5, 2.5, 200)).toBeLessThan(0.015)
  })

  test('keeps both hands on a table while the body rises and steps', async () => {
    const places = { 'hand.L': [0.25, 0.95, 0.25], 'hand.R': [-0.25, 0.95, 0.25] }
    const project = await puppetWith([
      ...path('hips', [
        [0, 0.6, -0.1],
        [0, 0.88, 0],
      ]),
      ...path('root', [
        [0, 0, 0],
        [0.03, 0, 0.1],
      ]),
      key(HAND, 0, { position: places['hand.L'] }),
      key(RIGHT_HAND, 0, { position: places['hand.R'] }),
      pin(HAND, 0, 1),
      pin(RIGHT_HAND, 0, 1),
    ])
    for (const time of steps(0, 1, 5))
      for (const [hand, place] of Object.entries(places)) expectNear(placeOf(project, hand, time), place)
  })

  test('carries a hand with a prop that moves and turns', async () => {
    const project = await puppetWith([
      prop('Box', [0.2, 1.2, 0.3]),
      key('root', 0, BOX),
      key('root', 1, { ...BOX, position: [0.2, 1.3, 0.3], rotation: turnAbout([0, 0, 1], 90) }),
      key(HAND, 0, { position: [0.3, 1.2, 0.3] }),
      pin(HAND, 0, 2, { object: BOX }),
    ])
    expectNear(placeOf(project, 'hand.L', 1), [0.2, 1.4, 0.3])
    expectSameTurn(
      turnOf(project, 'hand.L', 1),
      quaternion(turnAbout([0, 0, 1], 90))
        .multiply(quaternion(turnOf(project, 'hand.L')))
        .toArray(),
    )
  })

  test('keeps a hand on a joint that is solved after its own arm', async () => {
    const project = await puppetWith([
      ...sweep,
      key(RIGHT_HAND, 0, { position: [0.1, 1.25, 0.25] }),
      pin(RIGHT_HAND, 0, 1, { object: { joint: 'hand.L' } }),
    ])
    const grip = (time) => seenFrom(project.pose(time).joints['hand.L'], placeOf(project, 'hand.R', time))
    for (const time of [0.3, 0.9]) expectNear(grip(time), grip(0))
  })

  test('is moved by a key within it, and leaves no key behind', async () => {
    const project = await puppetWith(sweep)
    const expectUnchanged = remember(project, steps(0, 3, 6))
    project.run([pin(HAND, 1, 2), key(HAND, 1.5, { position: [0.2, 1.1, 0.2] })])
    for (const time of [1, 2]) expectNear(placeOf(project, 'hand.L', time), [0.2, 1.1, 0.2])
    project.run([{ do: 'setPin', control: HAND, time: 1, to: 3 }])
    expectNear(placeOf(project, 'hand.L', 3), [0.2, 1.1, 0.2])
    project.run([{ do: 'unpin', control: HAND, time: 2 }])
    expectUnchanged()
  })

  test('may touch another of the same control, but not overlap it', async () => {
    const project = await puppetWith([...sweep, pin(HAND, 1, 2), pin(HAND, 2, 3)])
    expectNear(placeOf(project, 'hand.L', 2.5), [0.3, 1.2, 0.3])
    expect(() => project.run([pin(HAND, 0, 1.1)])).toThrow(/already pinned from 1.00 to 2.00/)
  })
})

describe('a prop', () => {
  const START = [0.25, 1.15, 0.3]
  const carrying = (from, to) => pin('root', from, to, { ...BOX, object: { actor: 'puppet', joint: 'hand.L' } })
  const scene = [prop('Box', START), watchBox, ...sweep]
  const grip = (project, time) => seenFrom(project.pose(time).joints['hand.L'], boxAt(project, time))

  test('is picked up, carried and put down, and stays there', async () => {
    const project = await puppetWith([...scene, carrying(1, 2)])
    for (const time of [0, 0.9, 1]) expectNear(boxAt(project, time), START)
    for (const time of [1.5, 2]) expectNear(grip(project, time), grip(project, 1), 1e-5)
    expect(metresApart(boxAt(project, 2), START)).toBeGreaterThan(0.1)
    expectNear(boxAt(project, 60), boxAt(project, 2))
  })

  test('is picked up again from where it was put down', async () => {
    const project = await puppetWith([...scene, carrying(0.5, 1), carrying(2, 2.5)])
    expectNear(boxAt(project, 2), boxAt(project, 1))
    expectNear(boxAt(project, 3), boxAt(project, 2.5))
  })

  test('that is keyed after it was put down still starts where it stood', async () => {
    const project = await puppetWith([...scene, carrying(1, 2)])
    const places = [0, 1.5, 2].map((time) => [time, boxAt(project, time)])
    project.run([key('root', 4, { ...BOX, position: [1, 0, 1] })])
    for (const [time, place] of [...places, [4, [1, 0, 1]]]) expectNear(boxAt(project, time), place)
  })

  test('holds a hand until the moment that the hand takes it', async () => {
    const project = await puppetWith([...scene, pin(HAND, 0.5, 1, { object: BOX }), carrying(1, 2)])
    expectNear(placeOf(project, 'hand.L', 1), [0.35, 1.2, 0.25])
    expectNear(boxAt(project, 1), START)
    expectNear(grip(project, 1.8), grip(project, 1))
    expect(longestStep(project, 0.9, 1.1, 40)).toBeLessThan(0.005)
  })

  test('that one hand carries takes the other along', async () => {
    const project = await puppetWith([
      ...scene,
      key(RIGHT_HAND, 0, { position: [0.1, 1.2, 0.3] }),
      carrying(1, 2),
      pin(RIGHT_HAND, 1, 2, { object: BOX }),
    ])
    const between = (time) => seenFrom(project.pose(time).joints['hand.L'], placeOf(project, 'hand.R', time))
    expectNear(between(1.7), between(1))
  })
})

describe('a follow', () => {
  const point = prop('Point', [0.3, 1.2, 0.3], { shape: 'point' })

  test('puts a target on a point in every clip, until it is let go', async () => {
    const project = await puppetWith([point, follow(HAND, { actor: 'Point' }), { do: 'newClip', name: 'Two' }])
    expectNear(placeOf(project, 'hand.L'), [0.3, 1.2, 0.3])
    project.run([key('root', 0, { actor: 'Point', position: [0.2, 1.5, 0.2] })])
    expectNear(placeOf(project, 'hand.L'), [0.2, 1.5, 0.2])
    project.run([follow(HAND, null)])
    expectNear(placeOf(project, 'hand.L'), [0.72, 1.43, 0])
  })

  test('can keep its offset, which a key then changes', async () => {
    const project = await puppetWith([
      point,
      ...path(
        'root',
        [
          [0.3, 1.2, 0.3],
          [0.2, 1.2, 0.3],
        ],
        { actor: 'Point' },
      ),
      follow(HAND, { actor: 'Point' }, { keepOffset: true }),
    ])
    expectNear(placeOf(project, 'hand.L', 1), [0.62, 1.43, 0])
    project.run([key(HAND, 1, { position: [0.3, 1.3, 0.2] })])
    expectNear(placeOf(project, 'hand.L', 0), [0.4, 1.3, 0.2])
  })

  test('joins hands with an actor that comes later', async () => {
    const project = await puppetWith([])
    await project.add('friend.glb', puppetFile().glb())
    project.run([
      key('root', 0, { actor: 'friend', position: [0.9, 0, 0] }),
      key(RIGHT_HAND, 0, { actor: 'friend', position: [0.45, 1.2, 0.2] }),
      follow(HAND, { actor: 'friend', joint: 'hand.R' }),
    ])
    expectNear(placeOf(project, 'hand.L'), [0.45, 1.2, 0.2])
  })

  test('of a goal bends the elbow toward the object', async () => {
    const goal = [0.6, 1.8, -0.2]
    const project = await puppetWith([...sweep, prop('Box', goal), follow('leftArm.goal', BOX)])
    const { root, axis, bend } = limbIn(project.pose(1), ['upperarm.L', 'forearm.L', 'hand.L'])
    expectNear(bend, vector(goal).sub(root).projectOnPlane(axis).normalize(), 1e-4)
  })
})

const toHand = { actor: 'puppet', joint: 'hand.L' }
test.each([
  ['a hand on itself', [], follow(HAND, toHand)],
  ['a goal on its own elbow', [], follow('leftArm.goal', { joint: 'forearm.L' })],
  ['root on itself', [], follow('root', {})],
  ['root on its own joint', [], pin('root', 1, 2, { object: toHand })],
  ['the hips on a hand', [], follow('hips', toHand)],
  ['a look at its own head', [], follow('look', { joint: 'head' })],
  ['each hand on the other', [follow(RIGHT_HAND, toHand)], follow(HAND, { joint: 'hand.R' })],
  [
    'a hand and a box on each other',
    [pin(HAND, 1, 2, { object: BOX })],
    pin('root', 1.9, 3, { ...BOX, object: toHand }),
  ],
  [
    'a pin stretched over another',
    [pin(HAND, 1, 2, { object: BOX }), pin('root', 2, 3, { ...BOX, object: toHand })],
    { do: 'setPin', control: HAND, time: 1, to: 2.5 },
  ],
  [
    'a follow against a pin of another clip',
    [pin(HAND, 1, 2, { object: BOX }), { do: 'newClip', name: 'Two' }],
    follow('root', toHand, BOX),
  ],
  [
    'a hand on the head that it pulls along',
    [follow(HAND, { joint: 'head' })],
    setChain('leftArm', { pullsBody: true }),
  ],
  [
    'hips moved to above what they follow',
    [{ do: 'setTrunk', hips: 'spine' }, follow('hips', { joint: 'foot.L' })],
    { do: 'setTrunk', hips: 'hips', head: null },
  ],
])('%s is refused as a cycle, and changes nothing', async (_, commands, closing) => {
  const project = await puppetWith([prop('Box', [0.3, 1.2, 0.3]), ...commands])
  const [expectUnchanged, before] = [remember(project, steps(0, 3, 3), 1e-12), project.inspect()]
  expect(() => project.run([closing])).toThrow(/cycle/)
  expectUnchanged()
  expect(project.inspect()).toEqual(before)
})

test('a foot can follow a hand of its own body', async () => {
  const project = await puppetWith([
    key(HAND, 0, { position: [0.25, 1, 0.2] }),
    follow(FOOT, toHand),
    key(FOOT, 0, { position: plus([0.25, 1, 0.2], [0, -0.5, 0.2]) }),
  ])
  expectNear(placeOf(project, 'foot.L'), [0.25, 0.5, 0.4])
})
