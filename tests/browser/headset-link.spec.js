import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { puppetLayers } from '../support/cut-out-puppet.js'
import { linkFolders, spawnLink } from '../support/link.js'
import { puppetFile } from '../support/puppets.js'
import { test as base, expect } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

const test = base.extend({
  link: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folders = linkFolders({
        'Cast/hero.glb': puppetFile().glb(),
        ...Object.fromEntries(
          Object.entries(puppetLayers())
            .slice(0, 2)
            .map(([name, png]) => [`Cast/Drawn/${name}`, png]),
        ),
        'Cast/sway.glb': puppetFile({ sway: true }).glb(),
      })
      const server = await spawnLink(folders)
      await use({ ...folders, ...server })
      await server.kill()
      folders.remove()
    },
    { scope: 'worker' },
  ],
  studioUrl: [({ link }, use) => use(link.url), { scope: 'worker' }],
})

test('a headset pairs on its keypad, opens a model and drawings from the folder, and saves there', async ({
  headset,
  link,
}) => {
  const ui = await handDriver(headset)
  await ui.open('Folder')
  await ui.type('pairingCode', link.code)
  await ui.press('folder Cast/', 'file Cast/hero.glb', 'openChosen')
  await expect.poll(async () => (await ui.inspect()).actors[0].name).toBe('hero')
  await expect.poll(() => headset.frames(1).then(() => ui.locate({ button: 'openChosen' }))).toBeNull()
  await ui.press('file Cast/sway.glb', 'retargetChosen')
  await expect.poll(async () => (await ui.inspect()).clip).toMatch(/sway/i)
  await ui.open('Project')
  await ui.press('save')
  await expect.poll(() => existsSync(join(link.served, 'Cast/hero.bunraku'))).toBe(true)

  await ui.open('Folder')
  await ui.press('folder Cast/Drawn/', `file Cast/Drawn/${Object.keys(puppetLayers())[0]}`, 'openImages')
  await expect.poll(async () => (await ui.inspect()).actors).toMatchObject([{ name: 'Drawn', flat: true }])
})
