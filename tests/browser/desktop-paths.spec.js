import { mouseBuilder } from './support/building-drivers.js'
import { test } from './support/desk.js'
import { PATHS, pathScene } from './support/path-scene.js'
import { openTailedPuppet } from './support/tailed-puppet.js'

test.use({ actionTimeout: 20_000, deviceScaleFactor: 0.5 })

test(PATHS, async ({ page, desk }) => {
  await openTailedPuppet(page)
  const ui = mouseBuilder(page, desk)
  await pathScene(ui, ui.carry)
})
