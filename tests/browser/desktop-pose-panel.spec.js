import { expect, HAND, test } from './support/desk.js'
import { poseInSymmetryAndKeep } from './support/posing-scene.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { readStore, writeDatabase } from './support/stored.js'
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

  const [{ version, ...pose }] = await readStore(page, 'poses', 'getAll')
  expect(version).toBe(1)
  const future = { version: 999, name: 'Future' }
  await writeDatabase(page, undefined, [
    ['poses', 'unversioned', { ...pose, name: 'Old' }],
    ['poses', 'future', future],
  ])
  await page.reload()
  await untilReady(page)
  await ui.open('Pose', 'Library')
  await expect(page.locator('[data-id="pose Pose"]')).toBeVisible()
  await expect(page.locator('[data-id="pose Old"]')).toBeVisible()
  await expect(page.locator('[data-id="pose Future"]')).toHaveCount(0)
  expect(await readStore(page, 'poses', 'getAll')).toContainEqual(future)
})
