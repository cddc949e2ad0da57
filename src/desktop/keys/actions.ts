// The actions that only a desktop has, and the list of everything that a key can do.

import type { Editor } from '../../editor/editor.ts'
import type { Session } from '../../editor/session.ts'
import type { Studio } from '../../editor/studio.ts'
import { lookThroughButton } from '../../panels/camera-rows.ts'
import { compareButton, frameStepButtons } from '../../panels/compare-rows.ts'
import { deleteKeyButton } from '../../panels/control-panel.ts'
import type { PanelSource } from '../../panels/items.ts'
import { buttonsOf } from '../../panels/items.ts'
import { linkButton } from '../../panels/motion-items.ts'
import { playbackPanel } from '../../panels/playback-panel.ts'
import { projectPanel } from '../../panels/project-panel.ts'
import { panelsIn, SIDE_PANELS, type SidePanel } from '../../panels/side-panels.ts'
import { modeButtons, toolButtons } from '../../panels/tool-buttons.ts'
import { transportPanel } from '../../panels/transport-panel.ts'
import { desk, type GizmoTool } from '../desk.ts'
import type { Action } from '../items/button-view.tsx'
import { axisActions } from '../review/axis-actions.ts'

const BRUSH_STEP = 1.25

const TOOLS: { id: GizmoTool; label: string; tip: string; shortcut: string }[] = [
  { id: 'select', label: 'No gizmo', tip: 'Show the handles alone.', shortcut: 'Q' },
  { id: 'move', label: 'Move', tip: 'Move the selected control along an axis.', shortcut: 'W' },
  { id: 'turn', label: 'Turn', tip: 'Turn the selected control about an axis.', shortcut: 'E' },
]

export const helpAction: Action = {
  id: 'help',
  label: 'Shortcuts',
  tip: 'List what the keys and the mouse do.',
  icon: 'help',
  shortcut: '?',
  run: () => desk.setState({ isHelpOpen: true }),
}

export const paletteAction: Action = {
  id: 'palette',
  label: 'Commands',
  tip: 'Find any action, panel or field by its name.',
  icon: 'search',
  shortcut: 'Mod+K',
  run: () => desk.setState({ isPaletteOpen: true }),
}

export function viewActions(tool: GizmoTool, mode: Session['mode']): Action[] {
  return [
    ...(mode === 'pose' ? TOOLS : []).map((each) => ({
      ...each,
      icon: each.id,
      isOn: each.id === tool,
      run: () => desk.setState({ tool: each.id }),
    })),
    {
      id: 'frame',
      label: 'Frame',
      tip: 'Bring the character into view.',
      icon: 'frame',
      shortcut: 'F',
      run: () => desk.setState(({ framings }) => ({ framings: framings + 1 })),
    },
    {
      id: 'closeUp',
      label: 'Close-up',
      tip: 'Look closely at the selected control, and orbit round it.',
      icon: 'zoomIn',
      shortcut: 'Z',
      run: () => desk.setState(({ closeUps }) => ({ closeUps: closeUps + 1 })),
    },
  ]
}

function timeActions(editor: Editor): Action[] {
  const { transport } = editor
  return [
    ...frameStepButtons(editor),
    {
      id: 'toEnd',
      label: 'End',
      tip: 'Go to the end of the clip.',
      shortcut: 'End',
      run: () => transport.seek(transport.duration),
    },
  ]
}

function brushActions({ weighting }: Studio): Action[] {
  const times = (factor: number) => (): void => weighting.resize(weighting.state.size * factor)
  return [
    { id: 'smallerBrush', label: 'Smaller brush', tip: 'Shrink the brush.', shortcut: '[', run: times(1 / BRUSH_STEP) },
    { id: 'largerBrush', label: 'Larger brush', tip: 'Widen the brush.', shortcut: ']', run: times(BRUSH_STEP) },
  ]
}

function backOutAction({ editor, cameras, comparison, rigging, sheet }: Studio): Action {
  const run = (): void => {
    const { question, notice, selection, tool } = editor.state
    if (question) editor.select(null)
    else if (editor.transport.take) editor.transport.stop()
    else if (notice) editor.clearNotice()
    else if (comparison.pair) comparison.stop()
    else if (cameras.state.isLookingThrough) cameras.lookThrough(false)
    else if (sheet.state.picked.length > 0) sheet.pick([])
    else if (tool !== 'select' && !selection) rigging.setTool('select')
    else editor.select(null)
  }
  const tip =
    'Cancel a drag, end a take, dismiss a message, leave a camera or a comparison, deselect or put a tool away.'
  return { id: 'escape', label: 'Back out', tip, shortcut: 'Escape', run }
}

/** The panels whose buttons have keys. Describing all the others at each press would be slow. */
function panelsWithShortcuts(mode: Session['mode']): PanelSource[] {
  const ranked = (rank: SidePanel['shortcuts']): PanelSource[] =>
    panelsIn(mode, SIDE_PANELS).flatMap(({ shortcuts, source }) => (shortcuts === rank ? source : []))
  return [
    ...ranked('first'),
    transportPanel,
    ...(mode === 'pose' ? [playbackPanel] : []),
    ...ranked('plain'),
    projectPanel,
  ]
}

/** By shortcut. Where two buttons share one, the first has it. */
export function actionsByShortcut(studio: Studio): Map<string, Action> {
  const { editor } = studio
  const { mode } = editor.state
  const actions: Action[] = [
    ...panelsWithShortcuts(mode).flatMap((source) => buttonsOf(source(studio))),
    ...(mode === 'pose' ? [linkButton(studio), deleteKeyButton(editor), ...timeActions(editor)] : []),
    ...modeButtons(studio),
    ...toolButtons(studio),
    ...brushActions(studio),
    ...viewActions(desk.getState().tool, mode),
    ...axisActions(studio),
    ...(mode === 'pose' ? [lookThroughButton(studio), compareButton(studio)] : []),
    backOutAction(studio),
    paletteAction,
    helpAction,
  ]
  const byShortcut = new Map<string, Action>()
  for (const action of actions)
    if (action.shortcut && !byShortcut.has(action.shortcut)) byShortcut.set(action.shortcut, action)
  return byShortcut
}
