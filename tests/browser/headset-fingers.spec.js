import { quat } from 'gl-matrix'
import { rmsAboutMean, trembling } from '../support/trembling.js'
import { expect, test } from './support/headset.js'
import { add, expectNear, mmApart } from './support/headset-geometry.js'

const TARGET = 'leftArm.target'
const RAISE = [0, 0.04, 0.04]

test('a handle does not twitch as the fingers slacken and open', async ({ headset }) => {
  const { right } = await headset.hands()
  await headset.inputs('set', { areHandsSilent: true })
  await right.grab(TARGET)
  await right.moveBy(RAISE)
  const held = await headset.handle(TARGET)
  for (const fingers of ['slack', 'pinch', 'slack', 'default']) {
    await headset.inputs('setFingers', 'right', fingers)
    await headset.inputs('setButton', 'right', 'pinch', 0)
    await headset.frames(4, 0.1)
    expectNear(await headset.handle(TARGET), held, 0.1)
    expect((await headset.saved()).keyed).toEqual(fingers === 'default' ? [TARGET] : [])
  }
})

test('a trembling hand gives a steady limb, and the raw samples are kept', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('record')
  await right.grab(TARGET)
  await right.moveBy(RAISE)
  const [centre, frameCount] = [right.position, 180]
  for (const { offset, turn } of trembling(frameCount)) {
    await right.place(add(centre, offset), turn)
    await headset.frames(1)
  }
  await right.release()

  const { spans, samples } = await headset.saved()
  for (const { channel, played, raw } of spans[0].tracks) {
    const width = channel === 'position' ? 3 : 4
    const [steadyRms, rawRms] = [played, raw].map((id) => {
      const numbers = samples(id).slice(-frameCount * width)
      return rmsAboutMean(Array.from({ length: frameCount }, (_, i) => numbers.slice(i * width, (i + 1) * width)))
    })
    const inUnits = (rms) =>
      channel === 'position' ? `${(rms * 1000).toFixed(2)} mm` : `${((rms * 360) / Math.PI).toFixed(2)}°`
    console.log(`Trembling, ${channel} on the character: ${inUnits(rawRms)} raw, ${inUnits(steadyRms)} steadied`)
    expect(rawRms).toBeGreaterThan(0.004)
    expect(steadyRms).toBeLessThan(rawRms / 3)
  }
})

test('hands that send no select events grab and press buttons', async ({ headset }) => {
  const { right } = await headset.hands()
  await headset.inputs('set', { areHandsSilent: true })
  const start = await headset.handle(TARGET)
  await right.drag(TARGET, RAISE)
  expectNear(await headset.handle(TARGET), add(start, RAISE))
  await right.click('undo')
  expectNear(await headset.handle(TARGET), start, 0.01)
})

test('one pinch from the joints and as a gaze pointer is one grab', async ({ headset }) => {
  const { right } = await headset.hands('gaze')
  const lookedAt = await headset.handle('rightLeg.target')
  await right.reach(await headset.handle(TARGET))
  right.lookAt(lookedAt)
  await right.press()
  await right.moveBy(RAISE)
  await right.release()
  expectNear(await headset.handle(TARGET), right.position)
  expectNear(await headset.handle('rightLeg.target'), lookedAt, 0.01)
  await right.click('undo')
  expect((await headset.saved()).keyed).toEqual([])
})

test("a gaze pointer is not taken for the other hand's pinch when the two meet", async ({ headset }) => {
  const { left, right } = await headset.hands('gaze')
  const foot = await headset.handle('rightLeg.target')
  await right.pointAt(foot)
  await right.press()
  await left.grab(TARGET)
  await right.moveBy(RAISE)
  await left.glideTo(add(right.position, [0.03, 0, 0]))
  for (const hand of [right, left]) await hand.release()
  expectNear(await headset.handle('rightLeg.target'), add(foot, RAISE))
})

test('a gaze pointer works where the hands have no joints to show', async ({ headset }) => {
  const { left, right } = await headset.hands('gaze')
  for (const hand of [left, right]) await hand.setConnected(false)
  const start = await headset.handle(TARGET)
  await right.pointAt(start)
  await right.press()
  await right.moveBy(RAISE)
  await right.release()
  expectNear(await headset.handle(TARGET), add(start, RAISE))
  await left.click('undo')
  expectNear(await headset.handle(TARGET), start, 0.01)
})

test('a pinch with the palm to the face is left to the system', async ({ headset }) => {
  const { left, right } = await headset.hands()
  const start = await headset.handle(TARGET)
  const pinchPalmUp = async () => {
    await right.place(add(headset.head, [0, 0.4, -0.3]), quat.rotationTo([], right.parts.outOfBack, [0, 0.8, -0.6]))
    await headset.frames(2)
    await right.press()
    await right.moveBy([0.03, 0, 0])
    await right.release()
    expect(mmApart(await headset.handle(TARGET), start)).toBeLessThan(0.01)
  }
  await pinchPalmUp()
  await left.reach(add(start, [-0.5, 0.2, 0]))
  await left.press()
  await pinchPalmUp()
  await left.release()
})
