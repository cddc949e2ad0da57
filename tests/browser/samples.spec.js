import { deskOf, expect, test } from './support/desk.js'
import { untilReady } from './support/studio.js'

const CLIPS = { Fox: 'Play', Robot: 'Dance', 'Rough ground': 'Walk', 'Rising from a table': 'Rise', Mannequin: 'Hello' }

test('each sample opens from the list, and is fetched only then', async ({ page, studioUrl }) => {
  const fetched = []
  page.on('request', (request) => request.url().endsWith('.bunraku') && fetched.push(request.url()))
  await page.goto(studioUrl)
  await untilReady(page)
  const desk = deskOf(page)
  for (const [index, [label, clip]] of Object.entries(CLIPS).entries()) {
    expect(fetched).toHaveLength(1 + index)
    await desk.button('Project').click()
    await desk.button(label, page.getByRole('list', { name: 'Samples' })).click()
    await expect.poll(() => desk.inspect()).toMatchObject({ clip, warnings: [] })
  }
})
