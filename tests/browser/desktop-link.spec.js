import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { open } from '../../src/index.ts'
import { Pairings } from '../../src/server/pairings.ts'
import { linkFolders, spawnLink } from '../support/link.js'
import { puppetFile } from '../support/puppets.js'
import { human } from '../support/skeletons.js'
import { deskOf, expect, HAND, test } from './support/desk.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { untilReady } from './support/studio.js'

test.use({ ignoreHTTPSErrors: true })

test('a paired desktop opens, reloads and saves in the folder, and outlives the server', async ({ page, faults }) => {
  const folders = linkFolders()
  const putModel = (file) => {
    folders.put('Cast/data/hero.bin', file.binary)
    folders.put('Cast/hero.gltf', file.gltf('data/hero.bin'))
  }
  putModel(puppetFile())
  let server = await spawnLink(folders, { flags: ['--lan'] })
  const ui = mouseDriver(page, deskOf(page))
  const expectNotice = (text) => expect(page.getByRole('main')).toContainText(text)
  const save = () => page.keyboard.press('ControlOrMeta+S')
  const saved = (name) => open(name, readFileSync(join(folders.served, 'Cast', name)))
  try {
    await page.goto(`${server.url}#${server.code}`)
    await untilReady(page)
    expect(page.url()).toBe(server.url)
    await ui.open('Folder')
    await ui.press('folder Cast/', 'file Cast/hero.gltf', 'openChosen')
    await expect.poll(async () => (await ui.inspect()).actors[0].name).toBe('hero')
    await expect(page.locator('[data-id=openChosen]')).toBeHidden()
    const position = [0.4, 1.2, 0.3]
    await ui.run({ do: 'key', control: HAND, time: 1, position })
    const elbow = (await ui.poseAt(1)).joints['forearm.L'].position

    putModel(puppetFile({ figure: human({ fingers: 0, arm: 0.64 }) }))
    await expectNotice('hero.gltf has changed on disk')
    await ui.press('reloadModel')
    await expectNotice('everything matches')
    const { joints } = await ui.poseAt(1)
    expect(joints['forearm.L'].position).not.toEqual(elbow)
    expect(joints['hand.L'].position).toEqual(position.map((value) => expect.closeTo(value, 4)))
    await save()
    await expectNotice('Saved as Work/Cast/hero.bunraku')
    expect((await saved('hero.bunraku')).pose(1).joints['forearm.L'].position[1]).toBeCloseTo(
      joints['forearm.L'].position[1],
      6,
    )
    expect(faults).toEqual([])

    await server.kill()
    await expectNotice('stopped answering')
    // The command palette is loaded apart from the page, and has not been used yet.
    await page.keyboard.press('Control+k')
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeVisible()
    await page.keyboard.press('Escape')
    await ui.run({ do: 'newClip', name: 'Later' })
    await Promise.all([page.waitForEvent('download'), save()])
    await expectNotice(/Not saved in the folder.*in your downloads/)
    server = await spawnLink(folders, { flags: ['--lan'], port: server.port })
    await expectNotice('The server is back')
    await save()
    await expectNotice('Saved as Work/Cast/hero.bunraku')
    expect((await saved('hero.bunraku')).inspect().clip).toBe('Later')
    expect(readdirSync(join(folders.served, 'Cast'))).toEqual(['data', 'hero.bunraku', 'hero.gltf'])

    await ui.open('Projects')
    await page.locator('[data-id^="project "]').click()
    await ui.press('binProject')
    await expectNotice('hero is in the bin')
    await ui.open('Folder')
    await ui.press('file Cast/hero.bunraku', 'openChosen', 'folderUp')
    await expect(page.locator('.project-name')).toHaveText('hero')
    await ui.open('Projects')
    await expect(page.locator('.thumbnail')).toHaveText(['hero'])
    await new Pairings(folders.config).forgetAll()
    await ui.run({ do: 'newClip', name: 'Unpaired' })
    await expectNotice('no longer paired')
    expect(faults.splice(0).filter((fault) => !/ERR_CONNECTION|WebSocket|401/.test(fault))).toEqual([])
  } finally {
    await page.close()
    await server.kill()
    folders.remove()
  }
})
