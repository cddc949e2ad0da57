import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { open } from '../../src/index.ts'
import { linkFolders, spawnLink } from '../support/link.js'
import { puppetFile } from '../support/puppets.js'
import { expect, headsetAt } from './support/headset.js'
import { add, expectNear, mmApart } from './support/headset-geometry.js'
import { handDriver } from './support/rigging-drivers.js'
import { consoleOf, test, untilReady } from './support/studio.js'

const HAND = 'leftArm.target'

test.use({ ignoreHTTPSErrors: true })

test('a desktop watches a headset record, and the take outlives the server', async ({ browser, page, faults }) => {
  const folders = linkFolders({ 'hero.glb': puppetFile().glb() })
  let server = await spawnLink(folders, { flags: ['--lan'] })
  const worn = await browser.newContext({ viewport: { width: 640, height: 480 }, ignoreHTTPSErrors: true })
  worn.on('weberror', (error) => faults.push(error.error().message))
  const desk = consoleOf(page)
  const status = page.getByRole('banner')
  const watched = async () => (await desk.shown()).controls[HAND].position
  const onDisk = () => open('hero.bunraku', readFileSync(join(folders.served, 'hero.bunraku')))
  try {
    const headset = await headsetAt(worn, `${server.url}#${server.code}`)
    const ui = await handDriver(headset)
    await ui.open('Folder')
    await ui.press('file hero.glb', 'openChosen')
    await expect.poll(async () => (await ui.inspect()).actors[0].name).toBe('hero')
    await page.goto(`${server.url}#${server.code}`)
    await untilReady(page)
    await expect(status).toContainText('With a headset.')
    expect((await desk.inspect()).actors[0].name).toBe('hero')

    const { right } = await headset.hands()
    const performed = []
    const perform = async (offset) => {
      await right.glideTo(add(right.position, offset))
      await headset.frames(45)
      performed.push((await headset.control(HAND)).position)
    }
    await right.click('record')
    await right.grab(HAND)
    await perform([-0.04, 0.04, 0.04])
    await expect(status).toContainText('a headset (recording)')
    await expect.poll(async () => mmApart(await watched(), performed[0])).toBeLessThan(0.1)
    expect(await desk.duration()).toBe(0)
    expect(faults).toEqual([])

    await server.kill()
    await expect(status).toContainText('Offline')
    await perform([0, -0.08, 0])
    server = await spawnLink(folders, { flags: ['--lan'], port: server.port })
    await perform([-0.03, 0, 0.02])
    await expect.poll(async () => mmApart(await watched(), performed[2])).toBeLessThan(0.1)
    await right.release()
    await right.click('record')
    await expect(status).toContainText('Saved on disk. With a headset.')

    const [saved, seconds] = [await onDisk(), await headset.duration()]
    expect(saved.inspect().clips).toEqual([{ name: 'Clip', duration: seconds }])
    const times = Array.from({ length: 61 }, (_, i) => (i * seconds) / 60)
    const path = times.map((time) => saved.pose(time).controls[HAND].position)
    for (const place of performed) expect(Math.min(...path.map((each) => mmApart(each, place)))).toBeLessThan(3)
    expectNear((await desk.poseAt(times[30])).controls[HAND].position, path[30], 0.01)

    await server.kill()
    await desk.run({ do: 'newClip', name: 'Notes' })
    await expect(page.locator('[data-saving=saved]')).toContainText('Offline')
    await page.goto('about:blank')
    server = await spawnLink(folders, { flags: ['--lan'], port: server.port })
    await page.goto(server.url)
    await expect.poll(async () => (await ui.inspect()).clips.length).toBe(2)
    await expect(status).toContainText('Saved on disk. With a headset.')
    expect((await onDisk()).inspect().clips.map(({ name }) => name)).toEqual(['Clip', 'Notes'])
    expect(readdirSync(folders.served)).toEqual(['hero.bunraku', 'hero.glb'])
    expect(faults.splice(0).filter((fault) => !/ERR_CONNECTION|WebSocket/.test(fault))).toEqual([])
  } finally {
    await Promise.all([worn.close(), page.close()])
    await server.kill()
    folders.remove()
  }
})
