import { test } from './support/headset.js'
import { PATHS, pathScene } from './support/path-scene.js'
import { handDriver } from './support/rigging-drivers.js'
import { openTailedPuppet } from './support/tailed-puppet.js'

test(PATHS, async ({ headset }) => {
  await openTailedPuppet(headset.page)
  const { right } = await headset.hands()
  await pathScene(await handDriver(headset), async (from, to) => {
    await right.reach(await headset.locate({ position: from }))
    await right.press()
    await right.glideTo(await headset.locate({ position: to }))
    await right.release()
  })
})
