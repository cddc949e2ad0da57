import type { Studio } from '../editor/studio.ts'
import { keyCurveRows } from './curve-rows.ts'
import { onPage, type Panel } from './items.ts'
import { pathRows } from './path-rows.ts'
import { sheetRows } from './sheet-rows.ts'

export function keysPanel(studio: Studio): Panel {
  const rows = [
    ...onPage('Sheet', sheetRows(studio)),
    ...onPage('Curves', keyCurveRows(studio)),
    ...onPage('Paths', pathRows(studio)),
  ]
  return { title: 'Keys', rows }
}
