import { checkLockAndLoop } from './support/checking-scene.js'
import { test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'
import { expect } from './support/studio.js'

test('a slide is found and locked, and the clip is mirrored and closed', async ({ headset }) => {
  // The emulated headset draws a frame only when it is asked to.
  const placeOf = async (button) => {
    await headset.frames(1)
    return headset.page.evaluate((what) => window.bunraku.locate(what), { button })
  }
  const untilShown = (button) => expect.poll(() => placeOf(button), { timeout: 20_000 }).not.toBeNull()
  await checkLockAndLoop({ ...(await handDriver(headset)), untilShown }, 'hand')
})
