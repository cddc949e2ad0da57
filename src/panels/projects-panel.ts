import type { Studio } from '../editor/studio.ts'
import { noteRow, type Panel, type Row } from './items.ts'

let describe: (() => Row[]) | undefined

/** The projects kept in this browser. The code is fetched when the panel is first opened. */
export function projectsPanel(studio: Studio): Panel {
  if (!describe) void load(studio)
  return { title: 'Projects', rows: describe?.() ?? [] }
}

async function load(studio: Studio): Promise<void> {
  describe = () => []
  describe = await import('./projects-rows.ts').then(
    ({ startProjectsRows }) => startProjectsRows(studio),
    () => () => [noteRow('projectsLost', 'This panel could not be fetched. Reload the page.', 'warning')],
  )
  // Panels are described again when a store changes.
  studio.shelf.store.setState({})
}
