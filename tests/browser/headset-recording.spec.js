import { expect, test } from './support/headset.js'
import { add, expectNear, mmApart } from './support/headset-geometry.js'

const LEFT = 'leftArm.target'
const RIGHT = 'rightArm.target'
const RAISE = [0, 0.06, 0.04]

for (const button of ['pinch', 'squeeze', 'gaze']) {
  test(`both hands perform at once by ${button}, and the take is one undo step`, async ({ headset }) => {
    const { left, right } = await headset.hands(button)
    const rest = await headset.poseAt(0)
    await right.click('record')
    await left.grab(RIGHT)
    await right.grab(LEFT)
    // The hands end close together, as in a clap.
    const middle = add(await headset.handle('hips'), [0, 0.06, 0.07])
    await left.glideTo(add(middle, [-0.015, 0, 0]))
    await right.glideTo(add(middle, [0.015, 0, 0]))
    expectNear(await headset.handle(LEFT), right.position)
    expectNear(await headset.handle(RIGHT), left.position)
    const performed = await headset.shown()
    await left.release()
    await right.release()
    await right.click('record')

    const end = (await headset.duration()) - 0.2
    const expectPlayed = async (pose) => {
      const { controls } = await headset.poseAt(end)
      for (const control of [LEFT, RIGHT]) expectNear(controls[control].position, pose.controls[control].position, 2)
    }
    await expectPlayed(performed)
    await right.click('undo')
    await expectPlayed(rest)
    await right.click('redo')
    await expectPlayed(performed)
  })
}

test('time waits while nothing is held', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  await headset.frames(5, 1)
  await right.drag(LEFT, RAISE)
  await right.rest()
  await headset.frames(5, 1)
  await right.drag(RIGHT, RAISE)
  await right.click('record')
  const [first, second] = (await headset.saved()).spans
  expect(first.start).toBe(0)
  expect(first.end).toBeCloseTo(1, 1)
  expect(second.start).toBeCloseTo(first.end, 1)
  expect(await headset.duration()).toBeCloseTo(2 * first.end, 1)
})

test('the first pass plays while a second adds another limb', async ({ headset }) => {
  const { left, right } = await headset.hands('trigger')
  await right.click('record')
  await right.drag(LEFT, RAISE)
  const first = await headset.control(LEFT)
  await right.click('record', 'record')
  expect(mmApart((await headset.control(LEFT)).position, first.position)).toBeGreaterThan(200)

  await left.grab(RIGHT)
  await left.moveBy(RAISE)
  expectNear((await headset.control(LEFT)).position, first.position, 2)
  const second = await headset.control(RIGHT)
  await left.release()
  await right.click('record')
  const { controls } = await headset.poseAt(0.9)
  expectNear(controls[LEFT].position, first.position, 2)
  expectNear(controls[RIGHT].position, second.position, 2)

  await right.click('undo')
  expect((await headset.saved()).spans.map(({ control }) => control)).toEqual([LEFT])
})

test('a take keeps real time as the frame rate changes and frames drop', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  await right.grab(LEFT)
  const intervals = [1 / 120, 1 / 120, 1 / 72, 1 / 72, 0.25, 1 / 90, 1, 1 / 36]
  for (const seconds of intervals) await headset.frames(1, seconds)
  await headset.leave()
  const { spans, samples } = await headset.saved()
  const times = samples(spans[0].times).slice(-intervals.length - 1)
  expect(times.slice(1).map((time, i) => time - times[i])).toEqual(
    intervals.map((seconds) => expect.closeTo(seconds, 4)),
  )
})

test('during a take, a near miss moves nothing and the stage is locked', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  const start = await headset.handle(LEFT)
  for (const miss of [0.045, 0.4]) {
    await right.reach(add(start, [miss, 0, 0]))
    await right.press()
    await right.glideTo(start)
    await right.moveBy(RAISE)
    await right.release()
    expectNear(await headset.handle(LEFT), start, 0.01)
  }
  expect(await headset.saved()).toMatchObject({ spans: [], keyed: [] })
})

test('a near miss does not press a button that lies along the ray', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  await right.reach(add(await headset.handle(LEFT), [0.05, 0, 0]))
  await right.aimFromHere(await headset.button('record'))
  await right.press()
  await right.release()
  await right.drag(LEFT, RAISE)
  expect((await headset.saved()).spans).toHaveLength(1)
})
