import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

test('head, hands and fingers make a take with no pinch, and only Record can be touched meanwhile', async ({
  headset,
}) => {
  const ui = await handDriver(headset)
  const { left, right } = await headset.hands()
  const rest = (await headset.shown()).controls
  await ui.open('Takes', 'Capture')
  await ui.press('captureRecord')
  await right.reach([0.25, 1.6, -0.3])
  await headset.frames(8, 0.5)
  await headset.placeHead([0, 1.4, 0])
  await headset.frames(8, 0.1)
  const shown = (await headset.shown()).controls
  expect(rest.hips.position[1] - shown.hips.position[1]).toBeGreaterThan(0.15)
  expect(shown['leftArm.target'].position[1]).toBeGreaterThan(1.3)
  expect(shown['leftArm.target'].position[2]).toBeGreaterThan(0.2)
  expect(shown['leftArm.index'].value).toBeGreaterThan(shown['leftArm.little'].value)
  const foot = await headset.handle('leftLeg.target')
  await left.drag('leftLeg.target', [0, 0.1, 0])
  expect(await headset.handle('leftLeg.target')).toEqual(foot)
  await ui.press('undo', 'record')
  expect(await headset.duration()).toBeGreaterThan(2)
  const played = (await headset.poseAt(1.8)).controls
  expect(played.hips.position[1]).toBeCloseTo(shown.hips.position[1], 1)
  await ui.press('undo')
  expect(await headset.duration()).toBe(0)
})
