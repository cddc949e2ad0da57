import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { LINK_LIMITS } from '../../src/link/protocol.ts'
import { eventually, linkedBrowser } from '../support/linked-page.js'

const addClip = ({ editor }, name) => editor.run([{ do: 'newClip', name }])
const clipsOf = ({ document }) => document.clips.map(({ name }) => name)

async function savedTab() {
  const browser = await linkedBrowser()
  const tab = await browser.openTab(await browser.read())
  await eventually(tab.disk).toBe('unwritten')
  expect(await tab.sharing.save()).toBe(true)
  return { browser, tab }
}

test('a tab that read the project before another changed it never puts its older work over that', async () => {
  const { browser, tab } = await savedTab()
  const slowToOpen = await browser.read()
  addClip(tab, 'Newer')
  await tab.sharing.save()
  const second = await browser.openTab(slowToOpen)
  await eventually(() => second.sharing.company.joined).toHaveLength(1)
  await eventually(() => clipsOf(second.editor.state)).toEqual(['Clip', 'Newer'])
  expect(await second.sharing.save()).toBe(true)
  for (const project of [await browser.onDisk('Play.bunraku'), tab.editor.state])
    expect(clipsOf(project)).toEqual(['Clip', 'Newer'])
  expect(readdirSync(browser.served)).toEqual(['Play.bunraku'])
})

test('Save says that it has saved only once a file holds the project, even if that was removed or rewritten', async () => {
  const { browser, tab } = await savedTab()
  rmSync(join(browser.served, 'Play.bunraku'))
  expect(await tab.sharing.save()).toBe(true)
  expect(readdirSync(browser.served)).toEqual(['Play.bunraku'])
  browser.put('Play.bunraku', 'of another program')
  expect([await tab.sharing.save(), tab.sharing.path]).toEqual([true, 'Play (2).bunraku'])
  expect(clipsOf(await browser.onDisk('Play (2).bunraku'))).toEqual(['Clip'])
})

test('Save waits for the studio’s socket if the rest of the link is back before it', async () => {
  const { browser, tab } = await savedTab()
  tab.sharing.line.socket.reconnect()
  addClip(tab, 'Later')
  expect(await tab.sharing.save()).toBe(true)
  expect(clipsOf(await browser.onDisk('Play.bunraku'))).toEqual(['Clip', 'Later'])
})

test('a file that was rewritten is what opens, though a device is still in the project', async () => {
  const { browser, tab } = await savedTab()
  const other = await browser.onDisk('Play.bunraku')
  other.run([{ do: 'newClip', name: 'Scripted' }])
  browser.put('Play.bunraku', await other.export('bunraku'))
  expect(clipsOf((await tab.sharing.line.fetch('Play.bunraku')).message)).toEqual(['Clip', 'Scripted'])
  await eventually(() => tab.sharing.path).toBe('Play (2).bunraku')
})

test('a page of another build shares nothing, and says what to do', async () => {
  const browser = await linkedBrowser()
  writeFileSync(join(browser.page, 'index.html'), '<title>Studio</title><script src="newer.js"></script>')
  const tab = await browser.openTab(await browser.read())
  addClip(tab, 'Mine')
  await eventually(tab.disk).toBe('failed')
  expect(tab.editor.state.notice.text).toMatch(/updated.*Reload.*kept in this browser/)
  expect([await tab.sharing.save(), readdirSync(browser.served)]).toEqual([false, []])
})

test('a name with any characters, of any length, gets a file', async () => {
  const browser = await linkedBrowser()
  const first = await browser.read()
  first.project.commit({ ...first.project.document, name: `.a\t/${'人'.repeat(190)}` })
  const tab = await browser.openTab(first)
  await eventually(tab.disk).toMatch(/saved|failed/)
  expect(readdirSync(browser.served)).toEqual([expect.stringMatching(/^-a--人+\.bunraku$/)])
})

test('work past the limit of a message stays in the page, and the line stays open', async () => {
  const { browser, tab } = await savedTab()
  const { project, document } = tab.editor.state
  project.commit({ ...document, name: '人'.repeat(LINK_LIMITS.socketMessageBytes / 3) })
  expect(await tab.sharing.save()).toBe(false)
  expect([tab.sharing.store.getState().problem, tab.sharing.line.isOpen]).toEqual([
    expect.stringContaining('limit of 16 MiB'),
    true,
  ])
  expect((await browser.onDisk('Play.bunraku')).document.name).toBe('Play')
  project.undo()
  await eventually(tab.disk).toBe('saved')
  addClip(tab, 'Smaller')
  await tab.sharing.save()
  expect(clipsOf(await browser.onDisk('Play.bunraku'))).toEqual(['Clip', 'Smaller'])
})

test('a drag is sent five times a second, and its last move is not lost', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
  const { tab } = await savedTab()
  vi.setTimerTickMode('manual')
  let steps = 0
  tab.sharing.line.send = ({ type }) => {
    if (type === 'step' && ++steps) tab.sharing.hear({ message: { type: 'accepted' } })
  }
  for (let x = 1; x <= 100; x++) {
    tab.editor.run([{ do: 'key', control: 'root', time: 0, position: [x, 0, 0] }])
    await vi.advanceTimersByTimeAsync(10)
  }
  expect(steps).toBe(5)
  await vi.advanceTimersByTimeAsync(200)
  expect(tab.sharing.replica.hasUnsent).toBe(false)
})

test('a device that is unpaired from the terminal can write no more, though its socket was open', async () => {
  const { browser, tab } = await savedTab()
  await browser.pairings.forgetAll()
  addClip(tab, 'Late')
  expect(await tab.sharing.save()).toBe(false)
  expect(clipsOf(await browser.onDisk('Play.bunraku'))).toEqual(['Clip'])
})
