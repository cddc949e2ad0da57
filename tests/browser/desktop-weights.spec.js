import { test } from './support/desk.js'
import { alongThigh, openLegs, PAINTING, paintingScene } from './support/painting-scene.js'
import { mouseDriver } from './support/rigging-drivers.js'

test.use({ actionTimeout: 20_000, deviceScaleFactor: 0.5 })

test(PAINTING, async ({ page, desk }) => {
  await openLegs(page)
  // In so small a window, the warning that no limbs were rigged covers the thighs.
  await desk.button('Dismiss').click()
  const pixelAt = async (share) => (await alongThigh(desk.locateOnScreen, share)).point
  await paintingScene(mouseDriver(page, desk), {
    async stroke(from, to) {
      const [start, end] = [await pixelAt(from), await pixelAt(to)]
      await desk.drag(start, [end[0] - start[0], end[1] - start[1]])
    },
    tap: async (share) => page.mouse.click(...(await pixelAt(share))),
  })
})
