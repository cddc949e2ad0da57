import { readFile } from 'node:fs/promises'
import { apart, expect, HAND, test } from './support/desk.js'
import { untilReady } from './support/studio.js'

const WRIST = 'hand.L'

async function openPanel(page, desk) {
  const panel = page.locator('[data-section="Motion"]')
  await desk.open('Motion')
  const press = async (...names) => {
    for (const name of names) await desk.button(name, panel).click()
  }
  return { panel, press }
}

test('a layer is made, previewed, saved, kept, opened and linked', async ({ page, desk }) => {
  const { panel, press } = await openPanel(page, desk)
  const rest = (await desk.poseAt(0)).joints[WRIST].position
  const shownRise = async () => (await desk.shown()).joints[WRIST].position[1] - rest[1]
  const playedRise = async (time) => (await desk.poseAt(time)).joints[WRIST].position[1] - rest[1]

  await press('New layer', 'Hold pose', 'Setup', 'Hips...')
  await page.mouse.click(...(await desk.pixelOf(HAND)))
  await desk.type('Layer name', 'Lift')
  await desk.type('Move scale Y', '2')
  await press('Curves', 'TY', 'Add key', 'Linear')
  await desk.type('Layer key value', '4')
  expect(await shownRise()).toBeCloseTo(0.08, 4)

  const graph = panel.getByRole('img', { name: 'Curve of Move Y: 3 keys' })
  await graph.scrollIntoViewIfNeeded()
  const { x, y, width, height } = await graph.boundingBox()
  await desk.drag([x + 0.41 * width, y + 0.18 * height], [0, 0.32 * height])
  expect(await shownRise()).toBeCloseTo(0, 2)
  await page.keyboard.press('Control+z')
  expect(await shownRise()).toBeCloseTo(0.08, 4)
  await press('Hold pose')
  await expect.poll(shownRise, { intervals: [20] }).toBeLessThan(0.04)
  await expect.poll(shownRise, { intervals: [20] }).toBeGreaterThan(0.02)
  await press('Done')
  expect([await shownRise(), await desk.duration()]).toEqual([0, 0])

  const [download] = await Promise.all([page.waitForEvent('download'), press('Save layer')])
  expect(download.suggestedFilename()).toBe('Lift.motion.json')
  const text = await readFile(await download.path(), 'utf8')
  expect(JSON.parse(text)).toMatchObject({ bone: HAND, translationScale: [1, 2, 1] })

  await page.reload()
  await untilReady(page)
  await openPanel(page, desk)
  await press('Layer: Recoil', 'Lift')
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Open layer')])
  await chooser.setFiles({ name: 'bad.motion.json', mimeType: '', buffer: Buffer.from(text.replace('bone', 'bon')) })
  await expect(page.getByText('bad.motion.json is not a motion layer: "bone"')).toBeVisible()
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'Lift.motion (1).json'))
    return transfer
  }, `\uFEFF${text}`)
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer })
  await expect(desk.button('Layer: Lift 2')).toBeVisible()

  await desk.type('Time', '1')
  await press('Link at playhead', 'Links in this clip', 'Lift 2')
  expect(await playedRise(1.2)).toBeCloseTo(0.08, 4)
  await desk.type('Link start', '2')
  await press('Edit link', 'Remove key', 'Done')
  expect(await playedRise(2)).toBeCloseTo(0.08, 4)
  await press('Unlink')
  expect(await desk.duration()).toBe(0)
})

test('a key links a layer into a take, and the take becomes a layer', async ({ page, desk }) => {
  const { panel, press } = await openPanel(page, desk)
  await page.keyboard.press('r')
  const [x, y] = await desk.pixelOf(HAND)
  await desk.pull([x, y], [0, -15])
  await page.keyboard.press('m')
  await page.mouse.move(x, y - 30, { steps: 3 })
  await desk.frames()
  await page.mouse.up()
  await page.keyboard.press('r')
  const start = await desk.positionAt(HAND, 0)
  const end = await desk.positionAt(HAND, 60)
  expect(end[1] - start[1]).toBeGreaterThan(0.03)

  await press('Links in this clip')
  await expect(desk.button('Recoil', panel)).toHaveText(/at (?!0\.00)/)
  await press('Back', 'From take', 'Take 1: Left hand')
  await desk.button('Undo').click()
  expect(await desk.duration()).toBe(0)

  const before = (await desk.poseAt(0)).joints[WRIST].position
  await press('Link at playhead')
  const after = (await desk.poseAt(60)).joints[WRIST].position
  expect(apart(after, before)).toBeCloseTo(apart(end, start), 2)
})
