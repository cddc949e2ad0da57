import { checkLockAndLoop } from './support/checking-scene.js'
import { test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

test('a slide is found and locked, and the clip is mirrored and closed', async ({ headset }) => {
  const untilShown = (button) => headset.page.waitForFunction((what) => window.bunraku.locate(what), { button })
  await checkLockAndLoop({ ...(await handDriver(headset)), untilShown }, 'hand')
})
