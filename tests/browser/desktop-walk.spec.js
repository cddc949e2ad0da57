import { mouseBuilder } from './support/building-drivers.js'
import { test } from './support/desk.js'
import { WALK, walkScene } from './support/walk-scene.js'

test.use({
  actionTimeout: 20_000,
  deviceScaleFactor: process.env.PICTURES ? 1 : 0.5,
  viewport: { width: 1000, height: 760 },
})

/** From where the camera starts, round to the character's left side. */
const ORBIT_DEGREES = 90 - (Math.atan(0.36) * 180) / Math.PI

test(WALK, async ({ page, desk }) => {
  test.slow()
  const ui = mouseBuilder(page, desk)
  const { x, y, width, height } = await page.locator('.viewport canvas').boundingBox()
  await page.keyboard.press('q')
  await desk.drag([x + width - 20, y + height - 100], [(-height * ORBIT_DEGREES) / 360, 0])
  await ui.open('Takes', 'Record')
  await ui.press('recordSpeed0.5')
  await walkScene(ui, async (start, placeAt, seconds) => {
    await desk.frames()
    await page.mouse.move(...(await desk.locateOnScreen({ position: start })))
    await page.mouse.down()
    for (let time = 0; time < seconds; time = await desk.time())
      await page.mouse.move(...(await desk.locateOnScreen({ position: placeAt(time) })))
    await page.mouse.up()
  })
})
