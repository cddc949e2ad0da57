import { isWeighing, type Session } from '../editor/session.ts'
import { buildPanel } from './build-panel.ts'
import { chainPanel } from './chain-panel.ts'
import { checkPanel } from './check-panel.ts'
import { clipsPanel } from './clips-panel.ts'
import { controlPanel } from './control-panel.ts'
import type { PanelSource } from './items.ts'
import { keysPanel } from './keys-panel.ts'
import { motionPanel } from './motion-panel.ts'
import { posePanel } from './pose-panel.ts'
import { rigPanel } from './rig-panel.ts'
import { scenePanel } from './scene-panel.ts'
import { takesPanel } from './takes-panel.ts'
import { weightsPanel } from './weights-panel.ts'

export interface SidePanel {
  name: string
  source: PanelSource
  column: 'outliner' | 'inspector'
  /** With none, it is there in both modes. */
  mode?: Session['mode']
  /** On the desktop it stays folded until this is true, or it is opened. */
  isRelevant(session: Session): boolean
}

/** The panels that are tabs in the headset and sections of a column on the desktop. A new one is listed here alone. */
const SIDE_PANELS: readonly SidePanel[] = [
  // The others change in height with the selection, which would move it under the mouse as a joint is chosen.
  { name: 'Weights', source: weightsPanel, column: 'inspector', isRelevant: ({ tool }) => isWeighing(tool) },
  { name: 'Build', source: buildPanel, column: 'inspector', mode: 'rest', isRelevant: () => true },
  { name: 'Control', mode: 'pose', source: controlPanel, column: 'inspector', isRelevant: () => true },
  { name: 'Chain', source: chainPanel, column: 'inspector', isRelevant: ({ limb }) => limb !== null },
  {
    name: 'Rig',
    source: rigPanel,
    column: 'inspector',
    isRelevant: ({ showsJoints, mode, tool }) => (showsJoints && !isWeighing(tool)) || mode === 'rest',
  },
  { name: 'Pose', mode: 'pose', source: posePanel, column: 'inspector', isRelevant: () => false },
  { name: 'Takes', mode: 'pose', source: takesPanel, column: 'inspector', isRelevant: () => false },
  { name: 'Keys', mode: 'pose', source: keysPanel, column: 'inspector', isRelevant: () => false },
  { name: 'Motion', mode: 'pose', source: motionPanel, column: 'inspector', isRelevant: () => false },
  { name: 'Clips', mode: 'pose', source: clipsPanel, column: 'outliner', isRelevant: () => true },
  { name: 'Check', mode: 'pose', source: checkPanel, column: 'outliner', isRelevant: () => false },
  { name: 'Scene', source: scenePanel, column: 'outliner', isRelevant: ({ document }) => document.actors.length > 1 },
]

export const sidePanelsIn = (mode: Session['mode']): SidePanel[] =>
  SIDE_PANELS.filter((panel) => (panel.mode ?? mode) === mode)
