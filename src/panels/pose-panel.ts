import type { Studio } from '../editor/studio.ts'
import { aidRows } from './aid-rows.ts'
import { faceRows } from './face-rows.ts'
import { onPage, type Panel } from './items.ts'
import { poseEditRows } from './pose-edit-rows.ts'
import { poseLibraryRows } from './pose-library-rows.ts'

export function posePanel(studio: Studio): Panel {
  return {
    title: 'Pose',
    rows: [
      ...onPage('Aids', aidRows(studio)),
      ...onPage('Edit', poseEditRows(studio)),
      ...onPage('Library', poseLibraryRows(studio)),
      ...onPage('Face', faceRows(studio)),
    ],
  }
}
