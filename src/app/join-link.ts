import type { Editor } from '../editor/editor.ts'
import type { FileHost } from '../editor/file-host.ts'
import { LinkedFolder } from '../editor/linked-folder.ts'
import type { Studio } from '../editor/studio.ts'
import { Link } from '../link/link.ts'
import { folderPanel } from '../panels/folder-panel.ts'
import { SIDE_PANELS } from '../panels/side-panels.ts'
import { presence } from '../xr/presence.ts'
import { preloadTools } from './preload-tools.ts'
import { shareStudio } from './share-studio.ts'

/** Gives the studio its link, its folder and their panel. A page on a static host never loads this. */
export async function joinLink(studio: Studio, host: FileHost, build: string): Promise<void> {
  const { editor } = studio
  const link = new Link(build)
  const folder = new LinkedFolder(studio, link, host.download)
  Object.assign(studio, { link, folder })
  host.download = (fileName, bytes) => folder.saves.save(fileName, bytes)
  const tip = 'Open the files of the computer that serves the studio.'
  const source = (studio: Studio) => folderPanel(studio, presence.getState().isInHeadset ? 'headset' : 'desktop')
  SIDE_PANELS.push({ name: 'Folder', group: 'Files', icon: 'folder', tip, source })
  shareStudio(studio, link, host)
  preloadTools().catch(console.warn)

  await link.resume()
  if (link.store.getState().phase === 'unpaired' && location.hash === '' && !editor.state.notice)
    editor.tell('info', 'To pair this device, type the code in the Folder panel.')
  await pairByAddress(link, editor)
  window.addEventListener('hashchange', () => void pairByAddress(link, editor))
  link.store.subscribe(({ phase }, before) => {
    if (before.phase === 'unpaired' && phase !== 'unpaired') editor.tell('info', 'This device is paired.')
    if (phase === 'unpaired' && before.phase !== 'unpaired')
      editor.tell('warning', 'This device is no longer paired, so your work is kept in this browser alone.')
    if (phase === 'lost' && before.phase === 'connected')
      editor.tell('warning', 'The server has stopped answering. Your work is kept in this browser.')
    // What came of catching up matters more.
    const isKeptApart = editor.state.notice?.text === studio.sharing?.store.getState().keptApart
    if (phase === 'connected' && before.phase === 'lost' && !isKeptApart) editor.tell('info', 'The server is back.')
  })
}

/** The address that the server prints ends in `#` and the pairing code. */
async function pairByAddress(link: Link, editor: Editor): Promise<void> {
  const code = location.hash.slice(1)
  history.replaceState(null, '', location.pathname + location.search)
  if (code !== '' && link.store.getState().phase === 'unpaired')
    await link.pair(code).catch((error: Error) => editor.tell('error', error.message))
}
