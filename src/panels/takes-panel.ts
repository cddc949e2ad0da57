import type { Studio } from '../editor/studio.ts'
import { captureRows } from './capture-rows.ts'
import { cleanUpRows } from './clean-up-rows.ts'
import { onPage, type Panel } from './items.ts'
import { layerRows } from './layer-rows.ts'
import { recordRows } from './record-rows.ts'
import { reduceRows } from './reduce-rows.ts'
import { soundRows } from './sound-rows.ts'

/** From a performance to finished motion, a page for each step. */
export function takesPanel(studio: Studio): Panel {
  return {
    title: 'Takes',
    rows: [
      ...onPage('Record', recordRows(studio.editor.transport)),
      ...onPage('Layers', layerRows(studio)),
      ...onPage('Clean-up', cleanUpRows(studio)),
      ...onPage('Reduce', reduceRows(studio)),
      ...onPage('Capture', captureRows(studio)),
      ...onPage('Sound', soundRows(studio)),
    ],
  }
}
