import { mkdir, writeFile } from 'node:fs/promises'
import { bvhText } from '../support/bvh-files.js'
import { puppetFile } from '../support/puppets.js'
import { expect, test } from './support/desk.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { stallBvhReading } from './support/stall.js'

const actorNames = async (desk) => (await desk.inspect()).actors.map(({ name }) => name)

async function choose(page, desk, action, files) {
  await desk.button('Project').click()
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), desk.button(action).click()])
  await chooser.setFiles(files)
}

test('a folder opens by button and by drop, with its side files', async ({ page, desk }, testInfo) => {
  const file = puppetFile()
  for (const name of ['chosen', 'dropped']) {
    await mkdir(testInfo.outputPath(name, 'data'), { recursive: true })
    await writeFile(testInfo.outputPath(name, `${name}.gltf`), file.gltf('data/skin.bin'))
    await writeFile(testInfo.outputPath(name, 'data', 'skin.bin'), file.binary)
  }
  await choose(page, desk, 'Open folder', testInfo.outputPath('chosen'))
  await expect.poll(() => actorNames(desk)).toEqual(['chosen'])

  const browser = await page.context().newCDPSession(page)
  const data = { items: [], files: [testInfo.outputPath('dropped')], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 450, y: 250, data })
  await expect.poll(() => actorNames(desk)).toEqual(['dropped'])
})

test('an opening is cancelled, then let through, and its unit is overridden', async ({ page, desk, context }) => {
  const walk = { name: 'walk.bvh', buffer: Buffer.from(bvhText()), mimeType: 'text/plain' }
  const before = await desk.poseAt(0)
  const release = await stallBvhReading(context)
  await choose(page, desk, 'Open', walk)
  await expect(page.getByText('Opening walk.bvh: converting')).toBeVisible()
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', '0.25')
  await desk.button('Cancel').click()
  await expect(page.getByText('Opening walk.bvh')).toBeHidden()
  await expect.poll(() => page.workers()).toEqual([])
  await expect(page.getByRole('alert')).toBeHidden()
  expect(await desk.poseAt(0)).toEqual(before)

  await release()
  await choose(page, desk, 'Open', walk)
  await expect.poll(() => actorNames(desk)).toEqual(['walk'])
  const ui = mouseDriver(page, desk)
  await ui.open('Scene', 'Axes')
  await expect(desk.button('cm')).toHaveAttribute('aria-pressed', 'true')
  await ui.press('fileUnit mm')
  expect((await desk.poseAt(0)).joints.Hips.position[1]).toBeCloseTo(0.098, 4)
})
