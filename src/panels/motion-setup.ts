// Everything about a motion layer but its curves.
import type { Studio } from '../editor/studio.ts'
import { axisFields } from './fields.ts'
import { type Button, button, type NumberField, type Row, type TextField } from './items.ts'
import { boneAt, boneLabel, selectedBone } from './motion-items.ts'
import { askForJoint } from './question.ts'

/** A link's edits are the project's. The library has a history of its own, and the keys while it has the newer change. */
export function historyButtons({ editor, motion }: Studio): Button[] {
  const { link, isLibraryNewer } = motion.state
  const [owner, { history }] = link ? [editor, editor.state.project] : [motion.library, motion.library]
  const hasKeys = !link && isLibraryNewer
  return [
    button({
      id: 'undoLayer',
      label: 'Undo',
      tip: 'Take back the last change to a layer.',
      shortcut: hasKeys ? 'Mod+Z' : undefined,
      isDisabled: !history.canUndo,
      run: () => owner.undo(),
    }),
    button({
      id: 'redoLayer',
      label: 'Redo',
      tip: 'Bring back what was undone.',
      shortcut: hasKeys ? 'Mod+Shift+Z' : undefined,
      isDisabled: !history.canRedo,
      run: () => owner.redo(),
    }),
  ]
}

export function editingRow(studio: Studio): Row {
  const { motion } = studio
  const { page, link } = motion.state
  const done = button({
    id: 'layerDone',
    label: 'Done',
    tip: 'End the preview. Every change is already kept.',
    run: () => motion.goTo(link ? 'link' : 'home', link),
  })
  const isOnCurves = page === 'curves'
  const turn = button({
    id: isOnCurves ? 'layerSetup' : 'layerCurves',
    label: isOnCurves ? 'Setup' : 'Curves',
    tip: isOnCurves ? 'Its name, bone, scales, blend time and play rate.' : 'Its six curves.',
    run: () => motion.store.setState({ page: isOnCurves ? 'setup' : 'curves' }),
  })
  return { id: 'editing', items: [done, turn, ...historyButtons(studio)] }
}

export function setupRows(studio: Studio): Row[] {
  const { motion } = studio
  const { layer } = motion
  const name: TextField = {
    kind: 'text',
    id: 'layerName',
    label: 'Layer name',
    value: layer.name,
    set: (text) => motion.edit({ name: text.trim() }),
  }
  const factor = { decimals: 2, step: 0.1, unit: '' }
  const scales = (scale: 'translationScale' | 'rotationScale', label: string): Row =>
    axisFields(
      label,
      factor,
      () => layer[scale],
      (factors) => motion.edit({ [scale]: factors }),
    )
  const timing = (id: 'blendTime' | 'playRate', label: string, mark: string, unit: string): NumberField => ({
    kind: 'number',
    decimals: 2,
    id,
    label,
    mark,
    unit,
    step: 0.05,
    read: () => layer[id],
    set: (value) => motion.edit({ [id]: value }),
  })
  return [
    { id: 'name', label: 'Name', items: [name] },
    { id: 'bone', label: 'Bone', items: boneButtons(studio) },
    scales('translationScale', 'Move scale'),
    scales('rotationScale', 'Turn scale'),
    {
      id: 'timing',
      label: 'Timing',
      items: [timing('blendTime', 'Blend time', 'Blend', 's'), timing('playRate', 'Play rate', 'Rate', 'x')],
    },
  ]
}

function boneButtons(studio: Studio): Button[] {
  const { editor, motion } = studio
  const selected = selectedBone(studio)
  return [
    button({
      id: 'pointAtBone',
      label: `${boneLabel(studio, motion.layer.bone)}...`,
      tip: 'Point at the joint that this layer is to move.',
      run: () =>
        askForJoint(editor, 'Point at the joint for this layer to move.', null, (joint) =>
          motion.edit({ bone: boneAt(studio, joint) }),
        ),
    }),
    button({
      id: 'useSelectedBone',
      label: 'Use selected',
      tip: "Move the selected control's joint.",
      isDisabled: selected === undefined || selected === motion.layer.bone,
      run: () => motion.edit({ bone: selected }),
    }),
  ]
}
