import { checkLockAndLoop } from './support/checking-scene.js'
import { test } from './support/desk.js'
import { mouseDriver } from './support/rigging-drivers.js'

test.use({ actionTimeout: 20_000 })

test('a slide is found and locked, and the clip is mirrored and closed', async ({ page, desk }) => {
  const untilShown = (id) => page.locator(`[data-id="${id}"]`).waitFor()
  await checkLockAndLoop({ ...mouseDriver(page, desk), untilShown }, 'mouse')
})
