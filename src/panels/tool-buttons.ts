// The two modes, and the tools that build a rig.
import type { ToolName } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button } from './items.ts'

const TOOLS: Record<ToolName, Pick<Button, 'label' | 'tip' | 'icon' | 'shortcut'>> = {
  select: { label: 'Select', icon: 'select', tip: 'Select and move joints and parts.', shortcut: 'V' },
  bone: { label: 'Bone', icon: 'bone', tip: 'Draw a chain of joints, one at each click or pinch.', shortcut: 'Mod+B' },
  lasso: { label: 'Lasso', icon: 'lasso', tip: 'Cut a piece out of an image, as a part of its own.' },
  paint: { label: 'Paint', icon: 'brush', tip: 'Paint the weights of the selected joint on the skin.', shortcut: 'P' },
  vertex: { label: 'Vertex', icon: 'vertex', tip: 'Pick one vertex, and type its weights.', shortcut: 'I' },
}

export function modeButtons({ editor, weighting }: Studio): [pose: Button, rest: Button] {
  const isResting = editor.state.mode === 'rest'
  return [
    button({
      id: 'poseMode',
      label: 'Pose',
      tip: 'Animate the rig.',
      isOn: !isResting,
      shortcut: isResting ? 'T' : undefined,
      run: () => weighting.setMode('pose'),
    }),
    button({
      id: 'restMode',
      label: 'Rest',
      tip: 'Turn IK and animation off, and edit joints, parts and weights.',
      isOn: isResting,
      shortcut: isResting ? undefined : 'T',
      run: () => weighting.setMode('rest'),
    }),
  ]
}

export function toolButton({ editor, rigging }: Studio, tool: ToolName): Button {
  const isOn = editor.state.tool === tool
  return button({ id: `${tool}Tool`, ...TOOLS[tool], isOn, run: () => rigging.setTool(isOn ? 'select' : tool) })
}

/** Pick Vertex is of no use without its panel, and so is found there. */
export function toolButtons(studio: Studio): Button[] {
  return (['select', 'bone', 'lasso', 'paint'] as const).map((tool) => toolButton(studio, tool))
}

export function mirrorButton({ editor: { session, state } }: Studio): Button {
  return button({
    id: 'mirror',
    label: 'Mirror',
    tip: 'Do the same on the other side when you draw, move or paint.',
    icon: 'mirror',
    shortcut: 'X',
    isOn: state.isMirrored,
    run: () => session.setState({ isMirrored: !state.isMirrored }),
  })
}

export function endChainButton({ editor }: Studio): Button {
  return button({
    id: 'endChain',
    label: 'End',
    tip: 'End the chain that you are drawing. The next joint has no parent, unless you select one.',
    icon: 'done',
    shortcut: 'Enter',
    isDisabled: editor.state.tool !== 'bone' || !editor.state.selection,
    run: () => editor.select(null),
  })
}
