import { expect, HAND, test } from './support/desk.js'
import { poseInSymmetryAndKeep } from './support/posing-scene.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { untilReady } from './support/studio.js'

test.use({ actionTimeout: 20_000, deviceScaleFactor: 0.5 })

test('a pose is made in symmetry, kept and applied, and shift-click adds to the selection', async ({ page, desk }) => {
  const ui = mouseDriver(page, desk)
  await poseInSymmetryAndKeep(ui)
  await page.keyboard.down('Shift')
  await ui.touch('hips')
  await page.keyboard.up('Shift')
  const [, height] = await desk.positionAt(HAND, 0)
  await ui.nudge('hips')
  expect((await desk.positionAt(HAND, 0))[1]).toBeGreaterThan(height + 0.01)

  await page.reload()
  await untilReady(page)
  await ui.open('Pose', 'Library')
  await expect(page.locator('[data-id="pose Pose"]')).toBeVisible()
})
