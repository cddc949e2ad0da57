import { expect, test } from './support/headset.js'
import { add, expectNear, mmApart, subtract, turnAbout, turned, UP } from './support/headset-geometry.js'

const LEFT = 'leftArm.target'
const RIGHT = 'rightArm.target'
const RAISE = [0, 0.04, 0.04]
const INWARD = [-0.03, 0, 0]

const LOSSES = {
  'has no pose': (hand, isLost) => hand.setTracking(isLost ? 'lost' : 'tracked'),
  'has an emulated position': (hand, isLost) => hand.setTracking(isLost ? 'guessed' : 'tracked'),
  'is disconnected': (hand, isLost) => hand.setConnected(!isLost),
}

for (const [device, button] of Object.entries({ hand: 'pinch', controller: 'squeeze' })) {
  for (const [loss, setLost] of Object.entries(LOSSES)) {
    // A hand's fingers say that it still pinches. A controller that was switched off has let go.
    if (device === 'controller' && loss === 'is disconnected') continue
    test(`while a ${device} ${loss}, a short gap is bridged and a long one ends the grab`, async ({ headset }) => {
      const { right } = await headset.hands(button)
      await right.click('record')
      await right.grab(LEFT)
      await right.moveBy(RAISE)
      const held = await headset.handle(LEFT)
      await setLost(right, true)
      await right.place(add(right.position, INWARD))
      await headset.frames(3, 0.1)
      expectNear(await headset.handle(LEFT), held, 0.01)
      await setLost(right, false)
      await right.moveBy([0, 0, 0])
      expectNear(await headset.handle(LEFT), add(held, INWARD))

      await setLost(right, true)
      await headset.frames(4, 0.5)
      await setLost(right, false)
      await right.moveBy(RAISE)
      expectNear(await headset.handle(LEFT), add(held, INWARD))
      await right.release()
      const { spans } = await headset.saved()
      expect(spans.map(({ gaps }) => gaps.map(({ from, to }) => to - from))).toEqual([[expect.closeTo(0.33, 1)]])
      expect(spans[0].end).toBeLessThan(2.5)
    })
  }
}

test('a controller that is switched off lets go, and its pose is kept', async ({ headset }) => {
  const { right } = await headset.hands('squeeze')
  await right.grab(LEFT)
  await right.moveBy(RAISE)
  await right.setConnected(false)
  await headset.frames(4, 0.5)
  expect((await headset.saved()).keyed).toEqual([LEFT])
  expectNear(await headset.handle(LEFT), right.position)
  await right.release()
})

test('a hand that comes back already closed takes nothing', async ({ headset }) => {
  const { right } = await headset.hands()
  const start = await headset.handle(LEFT)
  await right.setTracking('lost')
  await right.grab(LEFT)
  await right.setTracking('tracked')
  await right.moveBy(RAISE)
  await right.release()
  expectNear(await headset.handle(LEFT), start, 0.01)
})

test('a hand that is lost on a button does not press it', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.drag(LEFT, RAISE)
  await right.pointAt(await headset.button('undo'))
  await right.press()
  await right.setTracking('lost')
  await headset.frames(4, 0.5)
  await right.release()
  expect((await headset.saved()).keyed).toEqual([LEFT])
})

test('hands that come back in the other order keep their sides', async ({ headset }) => {
  const { left, right } = await headset.hands()
  await left.grab(RIGHT)
  await right.grab(LEFT)
  for (const hand of [left, right]) await hand.setConnected(false)
  await headset.inputs('set', { isOrderReversed: true })
  for (const hand of [right, left]) await hand.setConnected(true)
  await left.moveBy(RAISE)
  await right.moveBy(INWARD)
  expectNear(await headset.handle(RIGHT), left.position)
  expectNear(await headset.handle(LEFT), right.position)
  for (const hand of [left, right]) await hand.release()
})

for (const state of ['visible-blurred', 'hidden']) {
  test(`a session that is ${state} pauses the take and loses nothing`, async ({ headset }) => {
    const { right } = await headset.hands()
    await right.click('record')
    await right.grab(LEFT)
    await right.moveBy(RAISE)
    const { position } = await headset.control(LEFT)
    await headset.setVisibility(state)
    await headset.frames(3, 10)
    await headset.setVisibility('visible')
    await right.release()
    await right.drag(RIGHT, RAISE)
    expectNear((await headset.poseAt(0.95)).controls[LEFT].position, position, 2)
    expect((await headset.saved()).spans.map(({ control }) => control)).toEqual([LEFT, RIGHT])
    expect(await headset.duration()).toBeCloseTo(2, 0)
  })
}

for (const button of ['pinch', 'trigger', 'gaze']) {
  test(`selectend without select cancels a pose and a click by ${button}, but keeps a take`, async ({ headset }) => {
    const { right } = await headset.hands(button)
    const start = await headset.handle(LEFT)
    await headset.inputs('set', { callsOffPresses: true })
    await right.click('record')
    await right.rest()
    await right.pointAt(start)
    await right.press()
    await right.moveBy(RAISE)
    expect(mmApart(await headset.handle(LEFT), start)).toBeGreaterThan(30)
    await right.release()
    expectNear(await headset.handle(LEFT), start, 0.01)
    expect(await headset.saved()).toMatchObject({ keyed: [], spans: [] })

    await headset.inputs('set', { callsOffPresses: false })
    await right.click('record')
    await headset.inputs('set', { callsOffPresses: true })
    await right.drag(LEFT, RAISE)
    expect((await headset.saved()).spans).toHaveLength(1)
  })
}

test('recentring in mid-take makes no jump, in the take or before the eyes', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  await right.grab(LEFT)
  await right.moveBy(RAISE)
  const [before, panel] = [await headset.control(LEFT), await headset.button('record')]

  // Nobody moves, but every place in the room gets new coordinates.
  const turn = turnAbout(UP, 70)
  const renamed = (position) => add(turned(position, turn), [0.5, 0, -0.3])
  await headset.placeHead(renamed(headset.head), 70)
  await right.place(renamed(right.position), turn)
  await headset.inputs('announceRecentring')
  await right.moveBy([0, 0, 0])
  const after = await headset.control(LEFT)
  expectNear(after.position, before.position)
  expectNear(turned(UP, after.rotation), turned(UP, before.rotation))
  expectNear(await headset.handle(LEFT), right.position)
  expectNear(await headset.button('record'), renamed(panel))

  await right.moveBy(turned(INWARD, turn))
  expectNear(await headset.handle(LEFT), right.position)
  await right.release()
  const { spans } = await headset.saved()
  expect(spans).toHaveLength(1)
})

test('recentring with empty hands brings the stage before the person', async ({ headset }) => {
  const fromHead = subtract(await headset.handle(LEFT), headset.head)
  await headset.placeHead([1, 1.2, 2], -90)
  await headset.inputs('announceRecentring')
  await headset.frames(2)
  expectNear(await headset.handle(LEFT), add(headset.head, turned(fromHead, headset.facing)))
})
