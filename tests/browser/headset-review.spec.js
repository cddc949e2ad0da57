import { apart } from './support/desk.js'
import { readPng, saved } from './support/footage.js'
import { expect, test } from './support/headset.js'

test('a camera is recorded hand-held beside its viewfinder, and a picture is saved through it', async ({ headset }) => {
  const { page } = headset
  const { right } = await headset.hands()
  const handle = () => headset.locate({ actor: 'Camera', control: 'root' })
  await right.open('Review')
  await right.click('addCamera')
  await headset.button('viewfinderGrip')
  const start = await handle()
  await right.click('record')
  await right.reach(start)
  await right.press()
  await right.moveBy([0.1, 0.05, 0])
  await headset.frames(60)
  expect(apart(await handle(), [start[0] + 0.1, start[1] + 0.05, start[2]])).toBeLessThan(0.005)
  await right.release()
  await right.click('record')
  expect(await headset.duration()).toBeGreaterThan(0.5)
  expect(apart(await handle(), start)).toBeLessThan(0.005)

  await right.click('page Video')
  // Only the picture is drawn, as the headset's own frames are slow in software.
  await page.evaluate(() => {
    const gl = window.emulator.device.activeSession.renderState.baseLayer.context
    Object.defineProperty(window.emulator.display, 'isDrawing', { get: () => gl.getParameter(gl.VIEWPORT)[2] === 1280 })
  })
  const { bytes } = await saved(page, () => right.click('savePicture')).finally(() =>
    page.evaluate(
      () => void Object.defineProperty(window.emulator.display, 'isDrawing', { value: false, writable: true }),
    ),
  )
  const { width, height, pixels } = readPng(bytes)
  expect([width, height]).toEqual([1280, 720])
  // The camera was aimed at the mannequin, which is pale on a dark stage.
  expect(Math.max(...pixels[370 * width + 640])).toBeGreaterThan(60)
  expect(pixels[0]).toEqual([0x14, 0x16, 0x1b])
})
