import { expect, test } from './support/headset.js'
import { add, expectNear, mmApart, subtract, turnAbout, turned, UP } from './support/headset-geometry.js'

const TARGET = 'leftArm.target'
const RAISE = [0, 0.04, 0.04]

/** Moves and turns the wrist, which must go with the hand in the room. `stageTurn` is the stage's heading. */
async function expectPosingFollows(headset, hand, stageTurn) {
  const wrist = { joint: (await headset.inspect()).actors[0].chains.find(({ name }) => name === 'leftArm').joints[2] }
  const before = await headset.control(TARGET)
  await hand.grab(TARGET)
  await hand.moveBy(turned([-0.02, 0.05, 0.02], stageTurn))
  await hand.turnBy(turnAbout(turned([1, 0, 0], stageTurn), 30))
  await hand.release()
  expectNear(await headset.locate(wrist), hand.position)
  const { rotation } = await headset.control(TARGET)
  expectNear(turned(UP, rotation), turned(turned(UP, before.rotation), turnAbout([1, 0, 0], 30)), 10)
}

for (const button of ['pinch', 'squeeze', 'gaze']) {
  test(`by ${button}, one hand drags the stage and two turn and scale it`, async ({ headset }) => {
    const { left, right } = await headset.hands(button)
    const [start, pose] = [await headset.handle(TARGET), await headset.shown()]
    const middle = [0, 1.95, -0.5]
    await left.reach(add(middle, [-0.1, 0, 0]))
    await left.press()
    await left.moveBy(RAISE)
    expectNear(await headset.handle(TARGET), add(start, RAISE))
    await left.moveBy(subtract([0, 0, 0], RAISE))

    await right.reach(add(middle, [0.1, 0, 0]))
    await right.press()
    const turn = turnAbout(UP, 60)
    const doubled = (position) =>
      add(
        middle,
        turned(subtract(position, middle), turn).map((value) => 2 * value),
      )
    for (const hand of [left, right]) await hand.glideTo(doubled(hand.position))
    for (const hand of [left, right]) await hand.release()
    expectNear(await headset.handle(TARGET), doubled(start), 3)
    expect(await headset.shown()).toEqual(pose)
    await expectPosingFollows(headset, right, turn)
  })
}

test('a near miss does not drag the stage', async ({ headset }) => {
  const { right } = await headset.hands()
  const start = await headset.handle(TARGET)
  await right.reach(add(start, [0.05, 0, 0]))
  await right.press()
  await right.moveBy(RAISE)
  await right.release()
  expectNear(await headset.handle(TARGET), start, 0.01)
})

test('at life size the character stands on the floor and is posed as before', async ({ headset }) => {
  const { right } = await headset.hands()
  const puppet = await headset.handle(TARGET)
  await right.open('View')
  await right.click('lifeSize')
  expect((await headset.handle(TARGET))[1]).toBeCloseTo((await headset.control(TARGET)).position[1], 3)
  await expectPosingFollows(headset, right, headset.facing)
  await right.click('undo', 'puppetSize')
  expectNear(await headset.handle(TARGET), puppet)
})

test('a person who enters again, seated and facing another way, finds all before them', async ({ headset }) => {
  const { right } = await headset.hands()
  const places = () => Promise.all([headset.handle('hips'), headset.button('record')])
  const standing = (await places()).map((place) => subtract(place, headset.head))
  await right.open('View')
  await right.click('leave')
  await headset.page.waitForFunction(() => !window.bunraku.locate({ button: 'record' }))

  await headset.placeHead([2, 1.15, 1], 130)
  await headset.enter()
  for (const [i, place] of (await places()).entries()) {
    expectNear(place, add(headset.head, turned(standing[i], headset.facing)))
    expect(mmApart(place, headset.head)).toBeLessThan(700)
  }
  await expectPosingFollows(headset, right, headset.facing)
  await right.poke('undo')
  expect((await headset.saved()).keyed).toEqual([])
})

test('leaving in mid-take keeps what was performed, and gives the desktop its scene back', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  await right.grab(TARGET)
  await right.moveBy(RAISE)
  await headset.leave()
  expect(await headset.duration()).toBeCloseTo(1, 1)
  expectNear(await headset.handle(TARGET), (await headset.control(TARGET)).position, 0.01)
})

test('in passthrough the room shows through, and posing works', async ({ headset }) => {
  const alphaOfCorner = async () => (await headset.paint()).corner[3]
  expect(await alphaOfCorner()).toBe(255)
  await headset.leave()
  await headset.enter('Passthrough')
  expect(await alphaOfCorner()).toBe(0)
  await expectPosingFollows(headset, (await headset.hands()).left, headset.facing)
})

test('a character that walks toward the person stays on its plinth, until that is switched off', async ({
  headset,
}) => {
  const { right } = await headset.hands()
  await headset.run(
    ...[0, 4].map((time) => ({ do: 'key', control: 'root', time, position: [0, 0, time], tween: 'linear' })),
  )
  await headset.frames(1)
  const [, , start] = await headset.handle('hips')
  const nearer = async () => (await headset.handle('hips'))[2] - start
  await right.open('View')
  await right.poke('play')
  await headset.frames(15, 0.1)
  expect((await headset.control('root')).position[2]).toBeGreaterThan(1.4)
  expect(await nearer()).toBeLessThan(0.09)
  await right.poke('keepInView')
  await headset.frames(15, 0.1)
  expect(await nearer()).toBeGreaterThan(0.3)
})
