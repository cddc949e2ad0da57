import { isWeighing, type Session } from '../editor/session.ts'
import { buildPanel } from './build-panel.ts'
import { chainPanel } from './chain-panel.ts'
import { checkPanel } from './check-panel.ts'
import { clipsPanel } from './clips-panel.ts'
import { controlPanel } from './control-panel.ts'
import { exportPanel } from './export-panel.ts'
import type { IconName, PanelSource } from './items.ts'
import { keysPanel } from './keys-panel.ts'
import { motionPanel } from './motion-panel.ts'
import { posePanel } from './pose-panel.ts'
import { projectsPanel } from './projects-panel.ts'
import { reviewPanel } from './review-panel.ts'
import { rigPanel } from './rig-panel.ts'
import { scenePanel } from './scene-panel.ts'
import { takesPanel } from './takes-panel.ts'
import { weightsPanel } from './weights-panel.ts'

const GROUPS = ['Pose', 'Animate', 'Character', 'Stage', 'Files'] as const

export interface SidePanel {
  /** One short word. Scripts open it by the button `panel ${name}`. */
  name: string
  /** The headset has room for five in a group. */
  group: (typeof GROUPS)[number]
  icon: IconName
  /** What it is for, in a sentence. */
  tip: string
  source: PanelSource
  /** With none, it is there in both modes. */
  mode?: Session['mode']
  /** Whether its buttons' keys work while it is shut. The `first` take a key from any other button that has it. */
  shortcuts?: 'first' | 'plain'
  /** On the desktop it comes to the front when this turns true. */
  isWanted?(session: Session): boolean
}

/** The panels that are shown one at a time, in the headset and on the desktop. A new one is listed here alone. */
export const SIDE_PANELS: SidePanel[] = [
  {
    name: 'Control',
    group: 'Pose',
    icon: 'goal',
    tip: 'The values, key and pins of the selected handle, and what a hand carries.',
    source: controlPanel,
    shortcuts: 'plain',
    mode: 'pose',
  },
  {
    name: 'Chain',
    group: 'Pose',
    icon: 'chain',
    tip: 'How a limb, spine or tail bends, and its fingers.',
    source: chainPanel,
  },
  {
    name: 'Pose',
    group: 'Pose',
    icon: 'mannequin',
    tip: 'Posing aids, mirroring, saved poses and the face.',
    source: posePanel,
    shortcuts: 'plain',
    mode: 'pose',
  },
  {
    name: 'Takes',
    group: 'Animate',
    icon: 'takes',
    tip: 'Record in passes, then layer, clean up and reduce.',
    source: takesPanel,
    mode: 'pose',
  },
  {
    name: 'Keys',
    group: 'Animate',
    icon: 'key',
    tip: 'The dope sheet, curves, motion paths and onion skins.',
    source: keysPanel,
    shortcuts: 'first',
    mode: 'pose',
  },
  {
    name: 'Clips',
    group: 'Animate',
    icon: 'clips',
    tip: 'Choose, trim, loop and retarget clips, and take them over ground.',
    source: clipsPanel,
    mode: 'pose',
  },
  {
    name: 'Motion',
    group: 'Animate',
    icon: 'motion',
    tip: 'Small motions that play on top of any clip.',
    source: motionPanel,
    shortcuts: 'first',
    mode: 'pose',
  },
  {
    name: 'Check',
    group: 'Animate',
    icon: 'check',
    tip: 'Find sliding feet and pops, and lock the feet.',
    source: checkPanel,
    mode: 'pose',
  },
  {
    name: 'Build',
    group: 'Character',
    icon: 'build',
    tip: 'Joints and parts.',
    source: buildPanel,
    shortcuts: 'plain',
    isWanted: ({ tool }) => !isWeighing(tool),
    mode: 'rest',
  },
  { name: 'Rig', group: 'Character', icon: 'bone', tip: 'Chains, joint limits and springs.', source: rigPanel },
  {
    name: 'Weights',
    group: 'Character',
    icon: 'brush',
    tip: 'Paint how the skin follows the joints.',
    source: weightsPanel,
    shortcuts: 'plain',
    isWanted: ({ tool }) => isWeighing(tool),
  },
  { name: 'Scene', group: 'Stage', icon: 'scene', tip: 'Characters, props and the ground.', source: scenePanel },
  {
    name: 'Review',
    group: 'Stage',
    icon: 'camera',
    tip: 'Cameras, video, and two takes side by side.',
    source: reviewPanel,
    mode: 'pose',
  },
  {
    name: 'Projects',
    group: 'Files',
    icon: 'projects',
    tip: 'The projects in this browser, their earlier versions, and the bin.',
    source: projectsPanel,
  },
  {
    name: 'Export',
    group: 'Files',
    icon: 'export',
    tip: 'Write the clips for an engine or another tool.',
    source: exportPanel,
  },
]

export function inGroups(panels: readonly SidePanel[]): { group: string; members: SidePanel[] }[] {
  return GROUPS.map((group) => ({ group, members: panels.filter((panel) => panel.group === group) })).filter(
    ({ members }) => members.length > 0,
  )
}

export const panelsIn = (mode: Session['mode'], panels: readonly SidePanel[]): SidePanel[] =>
  panels.filter((panel) => (panel.mode ?? mode) === mode)
