import { expectCarried, RIGHT_HAND } from './support/carry-scene.js'
import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

test('a box is picked up, carried in a take and put down, and follows the hand in the export', async ({ headset }) => {
  const ui = await handDriver(headset)
  const { right } = await headset.hands()
  await ui.open('Scene')
  await ui.press('add table', 'add box')
  await ui.touch(RIGHT_HAND)
  await ui.open('Control', 'Carry')
  await ui.press('reach')
  await expect.poll(() => headset.duration()).toBe(1)
  await ui.press('pickUp')

  await ui.press('record')
  await right.grab(RIGHT_HAND)
  await right.moveBy([0, 0.04, 0])
  await right.moveBy([0.05, -0.035, 0])
  await right.release()
  await ui.press('record')
  const to = Math.floor(await headset.duration())
  await ui.seek(to)
  await ui.open('Control', 'Carry')
  await ui.press('putDown')

  await ui.open('Export', 'Clips')
  await ui.press('exportClips current', 'page File')
  const [download] = await Promise.all([headset.page.waitForEvent('download'), ui.press('exportFile')])
  await expectCarried(download, await headset.inspect(), { from: 1, to })
})
