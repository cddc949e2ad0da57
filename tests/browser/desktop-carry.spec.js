import { expectCarried, RIGHT_HAND } from './support/carry-scene.js'
import { expect, middleYOf, test } from './support/desk.js'
import { untilReady } from './support/studio.js'

test.use({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 })

test('a box is lifted from a table and put down, and follows the hand in the export', async ({ page, desk }) => {
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click()
  const press = (name) => desk.button(name).click()
  const moveHandAt = async (time, pixels) => {
    await page.mouse.click(await desk.xOf(time), await middleYOf(desk.ruler))
    await desk.frames()
    await desk.drag(await desk.pixelOf(RIGHT_HAND), pixels)
  }
  await tab('Scene')
  await press('Add table')
  await press('Add box')
  await desk.select('Right hand')
  await tab('Control')
  await tab('Carry')
  await press('Reach for Box')
  await expect(desk.field('Time')).toHaveValue('1.00')
  await press('Pick up Box')
  await expect(desk.lane('Box: 1 pin')).toBeVisible()

  // Let go too high, it is warned of. The warning then moves out of the way.
  await moveHandAt(1.5, [0, -80])
  await press('Put down')
  const warning = page.getByRole('alert')
  await expect(warning).toContainText('left in the air')
  const { y: top } = await warning.boundingBox()
  await page.mouse.click(...(await desk.pixelOf(RIGHT_HAND)))
  await expect.poll(async () => (await warning.boundingBox()).y).toBeGreaterThan(top + 300)
  await page.keyboard.press('Control+z')
  await moveHandAt(2, [25, 75])
  await press('Put down')
  await expect(desk.lane('Box: 2 pins')).toBeVisible()

  const [saved] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')])
  expect(saved.suggestedFilename()).toBe('puppet.bunraku')
  await page.reload()
  await untilReady(page)
  await tab('Export')
  const [download] = await Promise.all([page.waitForEvent('download'), press('Export GLB')])
  await expectCarried(download, await desk.inspect(), { from: 1, to: 2 })
})
