import { readFile } from 'node:fs/promises'
import { strFromU8, unzipSync } from 'fflate'
import { Matrix4, Vector3 } from 'three'
import { unpackGlb } from '../support/gltf-files.js'
import { loadInThree, validatorErrors } from '../support/gltf-readers.js'
import { nodeNamed, puppetFile } from '../support/puppets.js'
import { apart, expect, HAND, test } from './support/desk.js'
import { drop } from './support/drop.js'

const swaying = Buffer.from(puppetFile({ sway: true }).glb())
const actorNames = async (desk) => (await desk.inspect()).actors.map(({ name }) => name)

async function fromMenu(desk, action) {
  await desk.button('Project').click()
  await desk.button(action).click()
}

async function choose(page, desk, action, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), fromMenu(desk, action)])
  await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' })
}

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()])
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) }
}

test('files open by chooser and by drop, and bad ones change nothing', async ({ page, desk }) => {
  const before = await desk.poseAt(0)
  await choose(page, desk, 'Open', 'empty.glb', Buffer.alloc(0))
  await expect(page.getByRole('alert')).toContainText('empty.glb')
  for (const [name, bytes] of [
    ['cut.glb', swaying.subarray(0, 500)],
    ['<b>notes.txt', Buffer.from('hello')],
  ]) {
    await drop(page, name, bytes)
    await expect(page.getByRole('alert')).toContainText(name)
  }
  await desk.button('Dismiss').click()
  await expect(page.getByRole('alert')).toBeHidden()
  expect(await desk.poseAt(0)).toEqual(before)

  await choose(page, desk, 'Open', 'chosen.glb', swaying)
  await expect(page.getByRole('img', { name: /^Imported clip/ })).toBeVisible()
  await drop(page, 'dropped.glb', swaying)
  await expect.poll(() => actorNames(desk)).toEqual(['dropped'])
  await choose(page, desk, 'Add model', 'partner.glb', swaying)
  await expect(desk.outliner.getByRole('list', { name: 'Controls of partner' })).toBeAttached()
  expect(await actorNames(desk)).toEqual(['dropped', 'partner'])
})

test('what is saved and exported reads back in other readers', async ({ page, desk }) => {
  await desk.type('Time', '1')
  await desk.drag(await desk.pixelOf(HAND), [-10, -40])
  const { clip, actors } = await desk.inspect()
  const [wrist, pose] = [actors[0].chains.find(({ name }) => name === 'leftArm').joints[2], await desk.poseAt(0.5)]

  const glb = await downloaded(page, () => fromMenu(desk, 'Export GLB'))
  expect(glb.name).toBe('puppet animated.glb')
  expect(await validatorErrors(new Uint8Array(glb.bytes))).toEqual([])
  const read = await loadInThree(glb.bytes)
  read.play(clip, 0.5)
  const wristInFile = new Vector3(...read.pointOf(nodeNamed(unpackGlb(glb.bytes).json.nodes, wrist)))
  const wristInScene = wristInFile.applyMatrix4(new Matrix4().fromArray(actors[0].matrix)).toArray()
  expect(apart(wristInScene, pose.joints[wrist].position)).toBeLessThan(0.0011)

  const saved = await downloaded(page, () => page.keyboard.press('Control+s'))
  expect(saved.name).toBe('puppet.bunraku')
  const [, json] = Object.entries(unzipSync(saved.bytes)).find(([path]) => path.endsWith('.json'))
  expect(strFromU8(json)).toContain(HAND)
  await page.keyboard.press('Control+z')
  expect(await desk.poseAt(0.5)).not.toEqual(pose)
  await drop(page, saved.name, saved.bytes)
  await expect.poll(() => desk.poseAt(0.5)).toEqual(pose)
})
