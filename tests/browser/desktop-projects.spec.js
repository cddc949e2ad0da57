import { readFileSync } from 'node:fs'
import { strFromU8, unzipSync } from 'fflate'
import { open } from '../../src/index.ts'
import { deskOf, expect, HAND, test } from './support/desk.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { readStore, untilSaved, writeDatabase } from './support/stored.js'
import { untilReady } from './support/studio.js'

test('projects are renamed, duplicated, restored to a version, binned and erased', async ({ page, desk }) => {
  const ui = mouseDriver(page, desk)
  const panel = page.getByRole('tabpanel', { name: 'Projects' })
  const expectTiles = (names) => expect(panel.locator('.thumbnail')).toHaveText(names)
  const take = (y) => ({
    do: 'record',
    control: HAND,
    take: 'Take',
    times: [0, 1],
    samples: { position: [0.4, y, 0.2, 0.4, y, 0.3] },
  })
  await desk.run(take(1.3))
  const first = await desk.poseAt(0.5)
  await untilSaved(page)
  await page.reload()
  await untilReady(page)
  expect(await desk.poseAt(0.5)).toEqual(first)
  const assetCount = async () => (await readStore(page, 'assets')).length
  const firstCount = await assetCount()
  for (const y of [0.9, 1, 1.1]) {
    await desk.run({ do: 'deleteTake', name: 'Take' }, take(y))
    await untilSaved(page)
  }
  const second = await desk.poseAt(0.5)
  // The version keeps its take's times and positions. Those of the takes in between are gone.
  expect(await assetCount()).toBe(firstCount + 2)

  await page.reload()
  await untilReady(page)
  await ui.open('Projects')
  await ui.press('page Versions')
  const restoreLatest = () => panel.getByRole('list').getByRole('button').first().click()
  await restoreLatest()
  await expect.poll(() => desk.poseAt(0.5)).toEqual(first)
  await expect(panel.getByRole('listitem')).toHaveCount(3)
  await restoreLatest()
  await expect.poll(() => desk.poseAt(0.5)).toEqual(second)
  // The list pushes the button down as it grows.
  await expect(panel.getByRole('listitem')).toHaveCount(4)
  await ui.press('eraseVersions')
  await desk.button('Yes').click()
  await expect.poll(assetCount).toBe(firstCount)

  await ui.press('page Projects')
  await desk.button('puppet', panel).click()
  await ui.press('duplicateProject')
  await expectTiles(['puppet copy', 'puppet'])
  await ui.type('projectName', '<b>文楽')
  await expectTiles(['<b>文楽', 'puppet'])
  await expect.poll(() => readStore(page, 'sketches')).toHaveLength(2)
  await ui.press('openProject')
  await expect(page.locator('.project-name')).toHaveText('<b>文楽')
  expect(await desk.poseAt(0.5)).toEqual(second)
  await ui.press('binProject')
  await expectTiles(['puppet'])
  await desk.button('puppet', panel).click()
  await ui.press('binProject', 'page Bin')
  await panel.getByRole('button', { name: /^<b>文楽/ }).click()
  await expect(panel.getByRole('listitem')).toHaveCount(1)
  await ui.press('emptyBin')
  await desk.button('Yes').click()
  await expect(panel).toContainText(/The bin is empty.*MB used/)
  expect(await assetCount()).toBe(firstCount)
  await ui.press('page Projects')
  await expectTiles(['<b>文楽'])
})

test('two tabs on one project both keep their work', async ({ page, desk, context, studioUrl }) => {
  await untilSaved(page)
  const second = await context.newPage()
  await second.goto(studioUrl)
  await untilReady(second)
  await deskOf(second).run({ do: 'renameClip', name: 'From the second tab' })
  await untilSaved(second)

  await page.bringToFront()
  await desk.run({ do: 'renameClip', name: 'From the first tab' })
  await expect(page.getByRole('alert')).toContainText('kept as a copy')
  await desk.open('Projects')
  await page.locator('.thumbnail').nth(1).click()
  await mouseDriver(page, desk).press('openProject')
  await expect(page.getByRole('combobox', { name: 'Clip' })).toHaveValue('From the second tab')
})

test('a project with an unfinished take of a newer version does not open, and loses nothing', async ({
  page,
  desk,
}) => {
  await desk.run({ do: 'newClip', name: 'Latest work' })
  await untilSaved(page)
  const [saved] = await readStore(page, 'documents', 'getAll')
  await writeDatabase(page, undefined, [
    ['summaries', 'young', { id: 'young', name: 'Future', savedAt: 1, revision: 1 }],
    ['documents', 'young', saved],
    ['takes', 'young', { version: 2, unheardOf: true }],
    ['takeChunks', ['young', 0], { version: 2, packed: [1, 2, 3] }],
  ])
  const stores = ['summaries', 'documents', 'takes', 'takeChunks']
  const readAll = () => Promise.all(stores.map((store) => readStore(page, store, 'getAll')))
  const before = await readAll()

  await page.reload()
  await untilReady(page)
  await expect(page.getByRole('combobox', { name: 'Clip' })).toHaveValue('Latest work')
  const ui = mouseDriver(page, desk)
  await ui.open('Projects')
  await ui.press('project young', 'openProject')
  await expect(page.getByRole('alert')).toContainText('Future has an unfinished take from a newer Bunraku')
  expect(await readAll()).toEqual(before)
})

test('what an earlier Bunraku stored opens whole, and what a newer one did is left alone', async ({
  page,
  studioUrl,
}) => {
  const file = new Uint8Array(readFileSync(new URL('../fixtures/version-1.bunraku', import.meta.url)))
  const { 'project.json': json, ...assets } = unzipSync(file)
  const saved = JSON.parse(strFromU8(json))
  const future = { format: 'bunraku', version: 999, document: { unheardOf: true } }
  await page.goto(`${studioUrl}icon.svg`)
  await writeDatabase(page, 2, [
    ['summaries', 'old', { id: 'old', name: saved.document.name, savedAt: 2, revision: 7 }],
    ['documents', 'old', saved],
    ...Object.entries(assets).map(([path, bytes]) => ['assets', ['old', path.split(/[/.]/)[1]], { bytes: [...bytes] }]),
    ['summaries', 'young', { id: 'young', name: 'Future', savedAt: 1, revision: 1 }],
    ['documents', 'young', future],
    ['preferences', 'projectId', 'old'],
  ])
  await page.goto(studioUrl)
  await untilReady(page)
  const desk = deskOf(page)
  const ui = mouseDriver(page, desk)
  const [shown, expected] = [await desk.poseAt(0.4), (await open('old.bunraku', file)).pose(0.4)]
  for (const [joint, { position }] of Object.entries(expected.joints))
    expect(shown.joints[joint].position).toEqual(position.map((value) => expect.closeTo(value, 6)))

  await ui.open('Projects')
  await ui.press('project young', 'openProject')
  await expect(page.getByRole('alert')).toContainText('Future was saved by a newer Bunraku')
  await desk.button('Dismiss').click()
  await ui.type('projectName', 'Past')
  await expect(page.getByRole('alert')).toContainText('newer Bunraku')

  await writeDatabase(page, 999, [])
  await desk.run({ do: 'newClip', name: 'Too late' })
  await expect(page.getByRole('alert')).toContainText(/could not keep.*A newer Bunraku has stored/)
  page.on('dialog', (dialog) => dialog.accept())
  await page.reload()
  await untilReady(page)
  await expect(page.getByRole('alert')).toContainText('A newer Bunraku has stored')
  expect(await readStore(page, 'documents', 'getAll')).toEqual([saved, future])
})
