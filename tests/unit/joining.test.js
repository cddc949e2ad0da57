import { expect, test } from 'vitest'
import { Joining } from '../../src/editor/joining.ts'
import { studioNote } from '../../src/panels/studio-panel.ts'

test('a device that only watches keeps up with one that moves on while its project is fetched', async () => {
  const desktopIn = (path) => [{ id: 1, place: 'Desktop', path }]
  let devices = desktopIn('Second')
  const editor = { state: { project: { history: {} }, transport: 'paused' }, tell() {} }
  const sharing = { path: 'First', company: { store: { getState: () => ({ devices }) } } }
  const joining = new Joining({ editor }, sharing)
  editor.state.project = { history: {} }
  joining.open = async (path) => {
    devices = desktopIn('Third')
    sharing.path = path
  }
  await joining.follow(devices, desktopIn('First'))
  expect(sharing.path).toBe('Third')
})

test('the status line says that the work has gone on as a copy, until another device joins it there', () => {
  const holding = (state) => ({ store: { getState: () => state } })
  const statusWith = (joined) => {
    const sharing = { ...holding({ disk: 'saved', keptApart: 'Why' }), company: holding({ joined, devices: [] }) }
    return studioNote({ link: holding({ phase: 'connected' }), sharing })
  }
  expect(statusWith([])).toMatchObject({ text: expect.stringContaining('as a copy'), tone: 'warning' })
  expect(statusWith([{ place: 'Desktop' }]).text).toBe('Saved on disk. With a desktop.')
})
