import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'
import { readStore } from './support/stored.js'

test('a project is duplicated, named and opened in the headset', async ({ headset }) => {
  const ui = await handDriver(headset)
  const latest = async () =>
    (await readStore(headset.page, 'summaries', 'getAll')).sort((a, b) => b.savedAt - a.savedAt)[0]
  const original = await latest()
  await ui.open('Projects')
  await ui.press(`project ${original.id}`, 'duplicateProject')
  await expect.poll(async () => (await latest()).name).toBe(`${original.name} copy`)
  await ui.type('projectName', 'x')
  await expect.poll(async () => (await latest()).name).toMatch(/x$/i)
  const { id } = await latest()
  await ui.press('openProject')
  await expect.poll(() => readStore(headset.page, 'preferences', 'getAll')).toContain(id)
})
