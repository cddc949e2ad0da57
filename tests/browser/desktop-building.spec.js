import { mouseBuilder } from './support/building-drivers.js'
import { BUILDING_SCENES } from './support/building-scenes.js'
import { test } from './support/desk.js'

test.use({ actionTimeout: 20_000, deviceScaleFactor: process.env.PICTURES ? 1 : 0.5 })

for (const [name, scene] of Object.entries(BUILDING_SCENES))
  test(name, ({ page, desk }) => scene(mouseBuilder(page, desk)))
