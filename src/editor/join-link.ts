import { Link } from '../link/link.ts'
import type { Studio } from './studio.ts'

/** Gives the studio its link. The address that the server prints ends in `#` and the pairing code. */
export async function joinLink(studio: Studio): Promise<void> {
  const link = new Link()
  studio.link = link
  await link.resume()
  const code = location.hash.slice(1)
  if (code === '') return
  history.replaceState(null, '', location.pathname + location.search)
  if (link.store.getState().phase !== 'unpaired') return
  await link.pair(code).catch((error: Error) => studio.editor.tell('error', error.message))
}
