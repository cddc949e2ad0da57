import { walkBvh, walkVrma } from '../support/motions.js'
import { puppetFile } from '../support/puppets.js'
import { expect, test } from './support/desk.js'
import { drop, dropAll } from './support/drop.js'
import { copyToAnotherCharacter } from './support/retarget-scene.js'
import { mouseDriver } from './support/rigging-drivers.js'

test('a long motion is cancelled, and a dropped one plays on the character, and is copied to another in place', async ({
  page,
  desk,
}) => {
  const ui = mouseDriver(page, desk)
  const long = puppetFile({ seed: 5 })
    .animate('Long', [{ node: 1, path: 'translation', times: [0, 1700], values: [0, 0, 0, 1, 0, 0] }])
    .edit(({ scenes }) => scenes[0].nodes.pop())
  const before = await desk.inspect()
  await drop(page, 'long.glb', long.glb())
  await expect(page.getByText('long.glb: retargeting')).toBeVisible()
  await ui.press('cancelTask')
  await expect(page.getByText('long.glb: retargeting')).toBeHidden()
  expect(await desk.inspect()).toEqual(before)

  await drop(page, 'walk.bvh', walkBvh())
  await expect(page.getByText('now has the clip "walk"')).toBeVisible()
  await copyToAnotherCharacter(ui)
})

test('several motions are dropped at once, and a model is added as a motion', async ({ page, desk }) => {
  const ui = mouseDriver(page, desk)
  const clips = async () => (await desk.inspect()).clips.slice(1).map(({ name }) => name)
  const model = puppetFile({ sway: true })
  await dropAll(page, { 'walk.bvh': walkBvh(), 'friend.glb': model.glb() })
  await expect(page.getByText('friend.glb is a model')).toBeVisible()

  await ui.open('Clips', 'Retarget')
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), ui.press('addMotion')])
  await chooser.setFiles({ name: 'friend.glb', mimeType: 'model/gltf-binary', buffer: Buffer.from(model.glb()) })
  await expect.poll(clips).toEqual(['friend'])

  const bare = model.edit(({ scenes }) => scenes[0].nodes.pop()).glb()
  await dropAll(page, { 'walk.bvh': walkBvh(), 'smile.vrma': walkVrma(), 'sway.glb': bare })
  await expect.poll(clips).toEqual(['friend', 'walk', 'smile', 'sway'])
})
