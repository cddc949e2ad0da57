import { heavyFigure } from '../support/heavy-figure.js'
import { expect, test } from './support/headset.js'
import { countsFromAfar, openHeavy } from './support/heavy.js'

const HEAVY = { triangles: 400_000, meshes: 100, materials: 40, textureSizes: [4096], morphs: 50, hasGlass: true }

test('a heavy character is held to the budget in the headset, and is whole in an export and on the desktop', async ({
  headset,
}) => {
  const { page } = headset
  const before = await countsFromAfar(headset)
  const glb = heavyFigure(HEAVY)
  await openHeavy(page, glb)
  const { drawCallsAnEye, trianglesAnEye, textureBytes } = await countsFromAfar(headset)
  expect(drawCallsAnEye).toBeLessThan(70)
  expect(trianglesAnEye).toBeGreaterThan(300_000)
  expect(trianglesAnEye).toBeLessThan(450_000)
  expect(textureBytes - before.textureBytes).toBeLessThan(70e6)

  const exportedBytes = await page.evaluate(async () => (await window.bunraku.project.export('glb')).length)
  expect(exportedBytes).toBeGreaterThanOrEqual(glb.length)
  await headset.leave()
  await expect(page.getByText(/heavy is drawn with \d\d% of its triangles and plainer materials/)).toBeVisible()
  const drawnInAFrame = () =>
    page.evaluate(async () => {
      const { display } = window.emulator
      display.triangles = 0
      window.bunraku.project.run([{ do: 'key', control: 'leftArm.angle', time: 0, value: Math.random() }])
      await new Promise((resolve) => requestAnimationFrame(resolve))
      return display.triangles
    })
  // With its shadow, and once more behind the glass.
  await expect.poll(drawnInAFrame).toBeGreaterThan(2.5 * HEAVY.triangles)
})
