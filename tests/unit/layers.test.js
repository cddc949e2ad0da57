import { describe, expect, test } from 'vitest'
import {
  degreesApart,
  expectNear,
  expectSamePose,
  key,
  openPuppet,
  plus,
  remember,
  steps,
  take,
} from '../support/puppets.js'
import { HAND, puppetWith } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const handAt = (project, time) => project.pose(time).joints['hand.L'].position
const circling = (time) => [0.35 + 0.1 * Math.cos(3 * time), 1.3 + 0.1 * Math.sin(3 * time), 0.25]
const rising = (time) => [0.2, 1.1 + 0.2 * time, 0.3]
const move = (control, time, fields) => ({ do: 'move', control, time, ...fields })

function expectKeyToLand(project, time) {
  const [position, rotation] = [[0.25, 1.25, 0.35], turnAbout([1, -1, 2], 65)]
  project.run([key(HAND, time, { position, rotation })])
  expectNear(handAt(project, time), position)
  expect(degreesApart(project.pose(time).controls[HAND].rotation, rotation)).toBeLessThan(1e-4)
}

describe.each([
  ['an imported clip', () => openPuppet({ sway: true })],
  ['a take', () => puppetWith([take('One', HAND, [0, 2], circling)])],
])('keys over %s', (_, moving) => {
  test('one key shifts the whole swing', async () => {
    const project = await moving()
    const [times, shift] = [steps(0, 2, 10), [-0.03, 0.02, -0.01]]
    const before = times.map((time) => handAt(project, time))
    project.run([key(HAND, 1, { position: plus(before[5], shift) })])
    for (const [i, time] of times.entries()) expectNear(handAt(project, time), plus(before[i], shift))
  })

  test('keys that say nothing fence a change in', async () => {
    const project = await moving()
    const expectUnchanged = remember(project, [0, 0.2, 0.5, 1.5, 1.8, 2])
    project.run([key(HAND, 0.5), key(HAND, 1.5), key(HAND, 1, { position: [0.3, 1.2, 0.3] })])
    expectUnchanged()
    expectNear(handAt(project, 1), [0.3, 1.2, 0.3])
  })

  test('a key lands where it is put, among others and under a moved root', async () => {
    const project = await moving()
    project.run([
      key('root', 0, { position: [0.05, 0, 0], rotation: turnAbout([0, 1, 0], 20) }),
      key(HAND, 0, { position: [0.4, 1.2, 0.1], rotation: turnAbout([0, 0, 1], 80) }),
    ])
    for (const time of [1.3, 0.6, 0]) expectKeyToLand(project, time)
  })
})

test('a key at a time when a take has no say edits the keys below, and leaves the take and the others alone', async () => {
  const keys = [0, 1, 4, 5].map((time) => key(HAND, time, { position: rising(time / 5) }))
  const project = await puppetWith([...keys, take('One', HAND, [2, 3], circling)])
  for (const time of [1, 5, 0.5]) expectKeyToLand(project, time)
  project.run([{ do: 'deleteKey', control: HAND, time: 0.5 }])
  for (const time of [0, 4]) expectNear(handAt(project, time), rising(time / 5))
  for (const time of [2, 2.5, 3]) expectNear(handAt(project, time), circling(time))
})

describe('takes', () => {
  test('play their samples at their own times, with straight lines between', async () => {
    const project = await puppetWith([
      {
        do: 'record',
        take: 'One',
        control: 'root',
        times: [1, 1.01, 3],
        samples: { position: [0, 0, 0, 1, 0, 0, 1, 0, 2] },
      },
    ])
    const rootAt = (time) => project.pose(time).controls.root.position
    expectNear(rootAt(1.005), [0.5, 0, 0])
    expectNear(rootAt(2.005), [1, 0, 1])
    expect(project.inspect().clips[0].duration).toBe(3)
  })

  test('ease in before their start, and stay where they were let go', async () => {
    const rest = handAt(await openPuppet(), 0)
    const project = await puppetWith([take('One', HAND, [1, 2], circling)])
    expectNear(handAt(project, 0.75), rest)
    expectNear(
      handAt(project, 0.875),
      plus(rest, circling(1)).map((sum) => sum / 2),
    )
    expectNear(handAt(project, 1), circling(1))
    expectNear(handAt(project, 50), circling(2))
  })

  test.each([
    ['an imported clip', { sway: true }, []],
    ['keys', {}, [key(HAND, 0, { position: rising(0) }), key(HAND, 2, { position: rising(2) })]],
    ['an earlier take', {}, [take('One', HAND, [0, 2], rising)]],
  ])('fade back into %s that moves on', async (_, options, commands) => {
    const project = await puppetWith(commands, options)
    const expectUnchanged = remember(project, [0, 0.25, 1.25, 1.6, 2])
    project.run([take('Two', HAND, [0.5, 1], circling)])
    expectUnchanged()
    for (const time of steps(0.5, 1, 10)) expectNear(handAt(project, time), circling(time))
  })

  test.each([0, 0.1])('keep every sample when the control is taken again after %s s', async (pause) => {
    const project = await puppetWith([
      take('One', HAND, [0, 1], circling),
      take('One', HAND, [1 + pause, 2], () => circling(1)),
    ])
    for (const time of steps(0, 1, 20)) expectNear(handAt(project, time), circling(time))
  })

  test('ride with root', async () => {
    const project = await puppetWith([
      take('One', HAND, [0, 1], rising),
      key('root', 0, { position: [2, 0, 0], rotation: turnAbout([0, 1, 0], 90) }),
    ])
    expectNear(handAt(project, 1), [2.3, 1.3, -0.2])
  })

  test('are deleted whole, with every control that they hold', async () => {
    const project = await puppetWith([take('One', HAND, [0, 1], rising)])
    const expectUnchanged = remember(project, steps(0, 2, 4))
    project.run([take('Two', HAND, [0, 2], circling), key('hips', 0), take('Two', 'root', [0, 2], rising)])
    project.run([{ do: 'deleteTake', name: 'Two' }])
    expectUnchanged()
  })

  test.each([[['One']], [['Two']], [['One', 'Two']]])(
    'leave keys working when %j are deleted from under them',
    async (names) => {
      const turning = (name) => take(name, HAND, [0, 1], (time) => turnAbout([0, 1, 0], 50 * time), 'rotation')
      const keyed = (degrees) =>
        key(HAND, 0, { position: rising(degrees / 100), rotation: turnAbout([1, 0, degrees / 50], degrees) })
      const project = await puppetWith([
        keyed(20),
        take('One', HAND, [0, 1], circling),
        turning('One'),
        keyed(50),
        take('Two', HAND, [0, 1], circling),
        turning('Two'),
        keyed(80),
        ...names.map((name) => ({ do: 'deleteTake', name })),
      ])
      expectKeyToLand(project, 0.5)
    },
  )
})

describe.each([false, true])('unkeyed moves (over a clip: %s)', (sway) => {
  const places = [
    ['root', { position: [0.1, 0, 0.1], rotation: turnAbout([0, 1, 0], 15) }],
    ['hips', { position: [0.1, 0.85, 0.15] }],
    // Over a clip, a later key on the elbow would turn the hand.
    ['leftArm.angle', { value: 25 }],
    [HAND, { position: [0.4, 1.2, 0.3], rotation: turnAbout([1, 0, 0], 30) }],
  ]
  const moves = places.map(([control, fields]) => move(control, 1, fields))

  test('are no part of the clip until they are keyed, and then are as keys', async () => {
    const project = await openPuppet({ sway })
    const expectUnchanged = remember(project, [0, 1, 2])
    project.run(moves)
    expectUnchanged()
    project.run([{ do: 'keyMoves', time: 1 }])
    const keyed = await puppetWith(
      places.map(([control, fields]) => key(control, 1, fields)),
      { sway },
    )
    for (const time of [0, 1, 2]) expectSamePose(project.pose(time), keyed.pose(time))
  })

  test('are gone once reverted', async () => {
    const project = await openPuppet({ sway })
    const expectUnchanged = remember(project, [0, 1, 2])
    project.run([...moves, { do: 'revertMoves' }, { do: 'keyMoves', time: 1 }])
    expectUnchanged()
  })

  test('give way to a key or a take of the same control', async () => {
    for (const command of [key(HAND, 1, { position: rising(1) }), take('One', HAND, [0, 1], rising)]) {
      const project = await puppetWith(
        [move(HAND, 1, { position: circling(0) }), command, { do: 'keyMoves', time: 1 }],
        { sway },
      )
      expectNear(handAt(project, 1), rising(1))
    }
  })
})
