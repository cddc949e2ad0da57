import { expect, test } from './support/headset.js'
import { untilReady } from './support/studio.js'

test('left-handed and seated are found by name, move the room, and are remembered', async ({ headset }) => {
  const { right } = await headset.hands()
  const places = async () => ({
    tools: await headset.button('toolsBoard'),
    record: await headset.button('record'),
    more: await headset.button('more'),
    root: await headset.handle('root'),
  })
  await right.click('more')
  const before = await places()
  await right.click('find', ...[...'seate'].map((letter) => `key ${letter}`), 'found 0', 'handed left')
  const after = await places()
  for (const name of ['tools', 'record', 'more']) expect(after[name][0] * before[name][0], name).toBeLessThan(0)
  for (const name of ['record', 'root']) {
    expect(after[name][1] - before[name][1], `${name} is higher`).toBeCloseTo(0.06, 1)
    expect(after[name][2] - before[name][2], `${name} is nearer`).toBeCloseTo(0.05, 1)
  }

  await headset.leave()
  // A browser that rejects the question about passthrough still has VR.
  await headset.page.evaluate(() => {
    navigator.xr.isSessionSupported = async (mode) => mode === 'immersive-vr' || Promise.reject(new TypeError(mode))
    navigator.xr.dispatchEvent(new Event('devicechange'))
  })
  await expect(headset.page.getByRole('button', { name: 'Passthrough' })).toBeHidden()
  await expect(headset.page.getByRole('button', { name: 'Enter VR' })).toBeEnabled()

  await headset.page.reload()
  await untilReady(headset.page)
  // The tests that share this page start from it.
  await headset.page.evaluate(async () => {
    window.emulator.emptyProject = await window.bunraku.project.export('bunraku')
  })
  // This session begins with a guess that the head is on the floor.
  await headset.placeHead([0, 0, 0])
  await headset.page.evaluate(() => {
    const { getViewerPose } = XRFrame.prototype
    XRFrame.prototype.getViewerPose = function (space) {
      const value = window.emulator.device.position.y === 0
      return Object.defineProperty(getViewerPose.call(this, space), 'emulatedPosition', { value })
    }
  })
  await expect(headset.page.getByRole('button', { name: 'Enter VR' })).toBeEnabled()
  await headset.enter()
  await headset.placeHead([0, 1.2, 0])
  await headset.frames(2)
  const [x, y] = await headset.button('record')
  expect([x, y]).toEqual([expect.closeTo(after.record[0], 2), expect.closeTo(after.record[1] - 0.4, 2)])
  const { left } = await headset.hands()
  await left.open('View')
  await left.click('lifeSize')
  expect((await headset.handle('root'))[1]).toBeCloseTo(-0.4, 1)
  expect((await headset.handle('hips'))[2]).toBeCloseTo(-0.7, 1)
  await left.click('handed right', 'posture standing')
  expect((await headset.handle('root'))[1]).toBeCloseTo(0, 1)
})
