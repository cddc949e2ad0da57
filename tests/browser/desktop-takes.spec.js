import { mouseBuilder } from './support/building-drivers.js'
import { expect, test } from './support/desk.js'
import { readSaved } from './support/headset-saved.js'
import { lapsScene } from './support/takes-scene.js'

test.use({ deviceScaleFactor: process.env.PICTURES ? 1 : 0.5 })

test('laps of a loop are recorded after a count-in, chosen and masked', async ({ page, desk }) => {
  const lapCount = async () => (await readSaved(page)).layers.length
  await lapsScene(mouseBuilder(page, desk), {
    countIn: () => expect(page.locator('.recording')).toContainText('recording'),
    async holdOverTwoSeams(control) {
      await desk.pull(await desk.pixelOf(control), [-10, -30])
      await expect.poll(lapCount).toBeGreaterThan(1)
      await page.mouse.up()
    },
  })
})
