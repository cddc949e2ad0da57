import type { Studio } from '../editor/studio.ts'
import { noteRow, type Panel, type Row } from './items.ts'

let describe: (() => Row[]) | undefined
let loading: Promise<void> | undefined

/** The projects kept in this browser. The code is fetched when the panel is first opened. */
export function projectsPanel(studio: Studio): Panel {
  loading ??= import('./projects-rows.ts')
    .then(({ startProjectsRows }) => {
      describe = startProjectsRows(studio)
    })
    .catch(() => {
      describe = () => [noteRow('projectsLost', 'This panel could not be fetched. Reload the page.', 'warning')]
    })
    .then(() => studio.shelf.store.setState({}))
  return { title: 'Projects', rows: describe?.() ?? [] }
}
