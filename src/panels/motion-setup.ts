// Everything about a motion layer but its curves.
import { AXES } from '../document/motion-layer.ts'
import type { Studio } from '../editor/studio.ts'
import type { Vec3 } from '../math/types.ts'
import { type Button, button, type NumberField, type Row, type TextField } from './items.ts'
import { boneAt, boneLabel, selectedBone } from './motion-items.ts'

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
  const field = { kind: 'number', decimals: 2, step: 0.1, unit: '' } as const
  const scales = (scale: 'translationScale' | 'rotationScale', word: string): Row => ({
    id: scale,
    label: `${word} scale`,
    items: AXES.map((axis, i) => ({
      ...field,
      id: `${scale}${axis.toUpperCase()}`,
      label: `${word} scale ${axis.toUpperCase()}`,
      mark: axis.toUpperCase(),
      read: () => layer[scale][i],
      set: (factor: number) => motion.edit({ [scale]: layer[scale].with(i, factor) as Vec3 }),
    })),
  })
  const timing = (id: 'blendTime' | 'playRate', label: string, mark: string, unit: string): NumberField => ({
    ...field,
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
    scales('translationScale', 'Move'),
    scales('rotationScale', 'Turn'),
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
  const answer = (object: { actor: string; joint?: string }): void => {
    const bone = boneAt(studio, object)
    if (bone) motion.edit({ bone })
    else editor.tell('warning', 'A motion layer moves a joint. Point at one, not at the root or a prop.')
  }
  return [
    button({
      id: 'pointAtBone',
      label: `${boneLabel(studio, motion.layer.bone)}...`,
      tip: 'Point at the joint that this layer is to move.',
      run: () => editor.session.setState({ question: { prompt: 'Point at the joint for this layer.', answer } }),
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
