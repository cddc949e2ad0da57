import { puppetFile } from '../support/puppets.js'
import { apart, deskOf, expect, HAND, test } from './support/desk.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { readStore, untilSaved } from './support/stored.js'
import { untilReady } from './support/studio.js'

async function newTab(context, url) {
  const page = await context.newPage()
  await page.goto(url)
  await untilReady(page)
  return { page, desk: deskOf(page) }
}

test('a take on a sample that was never saved outlives its tab, and no other tab takes it early', async ({
  context,
  studioUrl,
  page: _setsUpTheContext,
}) => {
  const { page, desk } = await newTab(context, studioUrl)
  const before = await desk.poseAt(0.5)
  await mouseDriver(page, desk).transport('record')
  await desk.pull(await desk.pixelOf(HAND), [30, -40])
  await untilSaved(page)

  const second = await newTab(context, studioUrl)
  await expect(second.page.getByRole('alert')).toContainText('Another tab is recording')
  expect(await second.desk.poseAt(0.5)).toEqual(before)
  await second.desk.run({ do: 'newClip', name: 'From the second tab' })
  await expect(second.page.getByRole('alert')).toContainText('kept as a copy')
  await second.page.close()

  // What is on screen now must reach storage though the control is never let go.
  await expect.poll(() => desk.time()).toBeGreaterThan(2)
  const shownTime = await desk.time()
  const storedTime = async () => (await readStore(page, 'takeChunks', 'getAll')).at(-1).spans[0].times.at(-1)
  await expect.poll(storedTime).toBeGreaterThan(shownTime)
  const devTools = await context.newCDPSession(page)
  const [held, crashTime] = [await desk.shownPosition(HAND), await desk.time()]
  await Promise.all([page.waitForEvent('crash'), void devTools.send('Page.crash').catch(() => {})])

  const next = await newTab(context, studioUrl)
  await expect(next.page.getByRole('alert')).toContainText(/stopped during Take \d\. The take is recovered/)
  await untilSaved(next.page)
  const documents = await readStore(next.page, 'documents', 'getAll')
  const layers = documents.flatMap(({ document }) => document.clips.flatMap(({ parts }) => parts[0]?.layers ?? []))
  const { end } = layers.flatMap(({ spans = [] }) => spans).reduce((a, b) => (a.end > b.end ? a : b))
  console.log(`A crash at ${crashTime} s left the take up to ${end.toFixed(2)} s.`)
  expect(end).toBeGreaterThan(shownTime)
  expect(apart(await next.desk.positionAt(HAND, end - 0.5), held)).toBeLessThan(0.002)
  expect(await readStore(next.page, 'takeChunks')).toEqual([])
  expect(documents.filter(({ document }) => document.currentClip === 'From the second tab')).toHaveLength(1)
  await next.page.keyboard.press('Control+z')
  expect(await next.desk.poseAt(0.5)).toEqual(before)
})

test('full storage loses nothing, says so, and saves again once there is room', async ({
  page,
  context,
  studioUrl,
}) => {
  // The browser remembers its allowance for a while, so it is set before the first write. One long take fits in it.
  const devTools = await context.newCDPSession(page)
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(studioUrl).origin, quotaSize: 3e6 })
  await page.goto(studioUrl)
  await untilReady(page)
  const desk = deskOf(page)
  const ui = mouseDriver(page, desk)
  const open = (name) => page.evaluate(([name, bytes]) => window.bunraku.open(name, bytes), [name, puppetFile().glb()])
  const recordLong = () =>
    page.evaluate((control) => {
      const times = Array.from({ length: 120_000 }, (_, index) => index / 90)
      const position = times.flatMap(() => [0.4, 1.2, 0.2].map((value) => value + Math.random() / 1000))
      window.bunraku.project.run([{ do: 'record', control, take: 'Long', times, samples: { position } }])
    }, HAND)
  await open('first.glb')
  await recordLong()
  await untilSaved(page)
  await open('second.glb')
  const stored = await readStore(page, 'documents', 'getAll')
  await recordLong()
  await expect(page.getByRole('alert')).toContainText('storage is full')
  await expect(page.getByRole('banner')).toContainText('Not saved')
  expect(await readStore(page, 'documents', 'getAll')).toEqual(stored)

  await ui.open('Projects')
  await desk.button('first').click()
  await ui.press('openProject')
  await expect(page.getByRole('alert')).toContainText('opening another would lose it')
  await desk.button('Erase').click()
  await desk.button('Yes').click()
  await untilSaved(page)
  await page.reload()
  await untilReady(page)
  expect(apart(await desk.positionAt(HAND, 100), [0.4, 1.2, 0.2])).toBeLessThan(0.002)
})

test.describe(() => {
  test.use({ isDrawn: true })

  test('a lost WebGL context keeps the take, and the same picture comes back', async ({ page, studioUrl }) => {
    // The mannequin shows the soft light, which has to be drawn anew.
    await page.goto(studioUrl)
    await untilReady(page)
    const desk = deskOf(page)
    const canvas = page.getByRole('main').locator('canvas').first()
    const context = await canvas.evaluateHandle((element) =>
      element.getContext('webgl2').getExtension('WEBGL_lose_context'),
    )
    const picture = async () => {
      await desk.frames()
      return canvas.screenshot({ style: '.messages { display: none }' })
    }
    await picture()
    const before = await picture()
    await context.evaluate((extension) => extension.loseContext())
    await expect(page.getByRole('alert')).toContainText('took the graphics card away')
    expect((await picture()).equals(before)).toBe(false)
    await context.evaluate((extension) => extension.restoreContext())
    await expect(page.getByRole('main')).toContainText('is back')
    await expect.poll(async () => (await picture()).equals(before), { timeout: 60_000 }).toBe(true)

    await mouseDriver(page, desk).transport('record')
    await desk.pull(await desk.pixelOf(HAND), [0, -30])
    await expect.poll(() => desk.time()).toBeGreaterThan(0.3)
    const [name] = (await page.locator('p.recording').textContent()).match(/Take \d+/)
    await context.evaluate((extension) => extension.loseContext())
    await expect.poll(async () => JSON.stringify(await readStore(page, 'documents', 'getAll'))).toContain(name)
  })
})
