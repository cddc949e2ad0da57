import { decode } from 'fast-png'
import { deskOf, expect, HAND, test } from './support/desk.js'
import { scriptBytesUntilPosed } from './support/loading.js'
import { untilReady } from './support/studio.js'

test('the mannequin is posed with under 700 kB of gzipped script, on a first visit and on the next', async ({
  page,
  studioUrl,
}) => {
  for (const visit of ['first', 'next']) {
    const bytes = await scriptBytesUntilPosed(page, studioUrl, HAND)
    console.log(`Gzipped script on the ${visit} visit: ${Math.round(bytes / 1000)} kB`)
    expect(bytes).toBeGreaterThan(300_000)
    expect(bytes).toBeLessThan(700_000)
  }
})

test.describe(() => {
  test.use({ isDrawn: true })

  test('the scene is lit as before when a lost graphics context comes back', async ({ page, studioUrl }) => {
    await page.goto(studioUrl)
    await untilReady(page)
    const desk = deskOf(page)
    const [x, y] = await desk.locateOnScreen({ position: [0.05, 1.25, 0.1] })
    const chest = async () => [...decode(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data]
    await expect.poll(async () => (await chest())[0]).toBeGreaterThan(100)
    const before = await chest()
    await page.locator('.viewport canvas').evaluate(async (canvas) => {
      const next = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)))
      const context = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')
      context.loseContext()
      await next('webglcontextlost')
      context.restoreContext()
      await next('webglcontextrestored')
    })
    await desk.frames()
    expect(await chest()).toEqual(before)
  })
})
