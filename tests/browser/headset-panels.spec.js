import { expect, test } from './support/headset.js'
import { add, expectNear } from './support/headset-geometry.js'

const TARGET = 'leftArm.target'
const ANGLE = 'leftArm.angle'
const RAISE = [0, 0.04, 0.04]

const PANELS = 'Weights Control Chain Rig Motion Clips Scene Playback Project Projects View'.split(' ')

const keys = (text) => [...text].map((letter) => `key ${letter}`)
const areToolsOpen = async (headset) => (await headset.locate({ button: 'toolsBoard' })) !== null

/** Makes the angle tell the time: ten degrees a second, for four seconds. */
async function clockOn(headset) {
  await headset.run(...[0, 4].map((time) => ({ do: 'key', control: ANGLE, time, value: time * 10, tween: 'linear' })))
  return async () => (await headset.control(ANGLE)).value / 10
}

test('a poke presses once however the finger wavers, and never from behind', async ({ headset }) => {
  const { right } = await headset.hands()
  const more = await headset.button('more')
  await right.pokeAt(more, [-0.1, -0.03, 0, 0.03, 0.1])
  expect(await areToolsOpen(headset)).toBe(false)
  await right.pokeAt(more, [0.1, 0.03, 0.004, 0.01, 0.002, 0.012, -0.02, 0.003, 0.012, 0, 0.1])
  expect(await areToolsOpen(headset)).toBe(true)
})

test('a finger that touches a button and then pinches presses it once', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.pokeAt(await headset.button('more'), [0.1, 0.03, 0])
  await right.place(await headset.button('more'))
  await right.press()
  await right.release()
  expect(await areToolsOpen(headset)).toBe(true)
})

test('a press that is drawn well off its button does nothing', async ({ headset }) => {
  const { right } = await headset.hands('trigger')
  await right.pointAt(await headset.button('more'))
  await right.press()
  await right.moveBy([-0.2, 0, 0])
  await right.release()
  expect(await areToolsOpen(headset)).toBe(false)
})

for (const [button, aim] of [
  ['pinch', 'reach'],
  ['trigger', 'pointAt'],
  ['gaze', 'pointAt'],
]) {
  test(`a panel is moved by its bar with ${button}, and works where it is put`, async ({ headset }) => {
    const { right } = await headset.hands(button)
    const [panel, handle] = [await headset.button('transportBoard'), await headset.handle(TARGET)]
    await right[aim](await headset.button('transportGrip'))
    await right.press()
    await right.moveBy([-0.3, 0.1, 0.1])
    await right.release()
    expectNear(await headset.button('transportBoard'), add(panel, [-0.3, 0.1, 0.1]), 3)
    expectNear(await headset.handle(TARGET), handle, 0.01)
    await right.click('more')
    expect(await areToolsOpen(headset)).toBe(true)
  })

  test(`the scrub bar is dragged with ${button}`, async ({ headset }) => {
    const { right } = await headset.hands(button)
    const time = await clockOn(headset)
    await right[aim](await headset.button('scrub'))
    await right.press()
    const middle = await time()
    expect(middle).toBeGreaterThanOrEqual(2)
    await right.moveBy([-0.075, 0, 0])
    expect((await time()) / middle).toBeCloseTo(0.5, 1)
    await right.moveBy([-0.2, 0, 0])
    await right.release()
    expect(await time()).toBe(0)
  })
}

test('a poke sets the playhead, a grab keys there, and Play runs on from it', async ({ headset }) => {
  const { right } = await headset.hands()
  const time = await clockOn(headset)
  await right.poke('scrub')
  const poked = await time()
  expect(poked).toBeGreaterThanOrEqual(2)
  await right.drag('rightArm.target', RAISE)
  await headset.run({ do: 'key', control: 'rightArm.target', time: 0, position: [-0.3, 1, 0] })
  const { position } = await headset.control('rightArm.target')
  expectNear((await headset.poseAt(poked)).controls['rightArm.target'].position, position)
  expectNear(await headset.handle('rightArm.target'), right.position)

  await right.poke('play')
  await headset.frames(5, 0.1)
  await right.poke('play')
  expect((await time()) - poked).toBeCloseTo(0.6, 1)
})

test('the number pad sets a value, refuses what is no number, and can be cancelled', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.drag(TARGET, RAISE)
  await right.poke('more', 'positionX', ...keys('-..'), 'finishTyping', 'erase', ...keys('15'), 'finishTyping')
  const x = async () => (await headset.poseAt(0)).controls[TARGET].position[0]
  expect(await x()).toBeCloseTo(-0.15, 6)
  await right.poke('positionX', ...keys('9'), 'cancelTyping')
  expect(await x()).toBeCloseTo(-0.15, 6)
})

test('the keyboard names a clip', async ({ headset }) => {
  const { right } = await headset.hands('trigger')
  await right.open('Clips')
  await right.click('clipName', ...keys('hi '), 'shift', ...keys('b2'), 'finishTyping')
  expect((await headset.inspect()).clip).toBe('Hi B2')
})

test('a clip name in another script is drawn, and can be edited', async ({ headset }) => {
  const { right } = await headset.hands()
  await headset.run({ do: 'renameClip', name: 'Поклон 文楽' })
  const written = await headset.page.evaluateHandle(() => {
    const [texts, { fillText }] = [[], CanvasRenderingContext2D.prototype]
    CanvasRenderingContext2D.prototype.fillText = function (text, ...where) {
      texts.push(text)
      fillText.call(this, text, ...where)
    }
    return texts
  })
  await right.open('Clips')
  await right.click('clipName', 'erase', 'finishTyping')
  expect(await written.jsonValue()).toContain('Поклон 文楽')
  expect((await headset.inspect()).clip).toBe('Поклон 文')
})

test('a wall on the stage hides no panel, and a controller behind the wall covers one', async ({ headset }) => {
  const { right } = await headset.hands('trigger')
  /** Autokey is on, and so is filled with the accent colour. */
  const countAccentPixels = () =>
    headset.page.evaluate(() => {
      const { display, device } = window.emulator
      display.paint()
      const gl = device.activeSession.renderState.baseLayer.context
      const pixels = new Uint32Array(gl.drawingBufferWidth * gl.drawingBufferHeight)
      const bytes = new Uint8Array(pixels.buffer)
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
      return pixels.filter((abgr) => abgr === 0xffffa88f).length
    })
  const autokey = await headset.button('autokey')
  await headset.placeHead(add(autokey, [0, 0.15, 0.4]))
  await headset.frames(2)
  const inTheOpen = await countAccentPixels()
  expect(inTheOpen).toBeGreaterThan(100)
  await headset.run({ do: 'addProp', name: 'Wall', shape: 'box', position: [0, 1, 1], size: [4, 4, 0.3] })
  await headset.frames(3)
  expect(await countAccentPixels()).toBe(inTheOpen)
  await right.reach(add(autokey, [0, 0.03, 0.08]))
  await expect.poll(countAccentPixels).toBeLessThan(0.8 * inTheOpen)
})

for (const [device, button] of Object.entries({ hands: 'pinch', controllers: 'trigger' })) {
  test(`with ${device} and the tools open, a frame takes under 80 draw calls an eye`, async ({ headset }) => {
    const { right } = await headset.hands(button)
    await right.drag(TARGET, RAISE)
    for (const panel of [...PANELS, 'all']) {
      await (panel === 'all' ? right.click('allTools') : right.open(panel))
      // From well back, nothing is out of view.
      const { head } = headset
      await headset.placeHead(add(head, [0, 0, 3]))
      const { drawCallsAnEye } = await headset.paint()
      await headset.placeHead(head)
      console.log(`Draw calls an eye, ${device}, ${panel}: ${drawCallsAnEye}`)
      expect(drawCallsAnEye).toBeGreaterThan(20)
      expect(drawCallsAnEye).toBeLessThan(80)
    }
  })
}
