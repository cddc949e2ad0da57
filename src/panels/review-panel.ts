import type { Studio } from '../editor/studio.ts'
import { cameraRows } from './camera-rows.ts'
import { compareRows } from './compare-rows.ts'
import { frameTimeRows } from './frame-time-rows.ts'
import { onPage, type Panel } from './items.ts'
import { videoRows } from './video-rows.ts'

export function reviewPanel(studio: Studio): Panel {
  return {
    title: 'Review',
    rows: [
      ...onPage('Cameras', cameraRows(studio)),
      ...onPage('Video', videoRows(studio)),
      ...onPage('Compare', compareRows(studio)),
      ...onPage('Speed', frameTimeRows(studio)),
    ],
  }
}
