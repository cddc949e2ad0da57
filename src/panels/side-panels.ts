import { chainPanel } from './chain-panel.ts'
import { clipsPanel } from './clips-panel.ts'
import { controlPanel } from './control-panel.ts'
import type { PanelSource } from './items.ts'
import { motionPanel } from './motion-panel.ts'
import { rigPanel } from './rig-panel.ts'
import { scenePanel } from './scene-panel.ts'

/** The panels that are tabs in the headset and sections of a column on the desktop. A new one is listed here alone. */
export const SIDE_PANELS: readonly { name: string; source: PanelSource; column: 'outliner' | 'inspector' }[] = [
  { name: 'Control', source: controlPanel, column: 'inspector' },
  { name: 'Chain', source: chainPanel, column: 'inspector' },
  { name: 'Rig', source: rigPanel, column: 'inspector' },
  { name: 'Motion', source: motionPanel, column: 'inspector' },
  { name: 'Clips', source: clipsPanel, column: 'outliner' },
  { name: 'Scene', source: scenePanel, column: 'outliner' },
]
