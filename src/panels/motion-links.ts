// The motion layers that the current clip plays.

import type { Studio } from '../editor/studio.ts'
import { SECONDS } from './fields.ts'
import { button, listRow, type NumberField, noteRow, type Row } from './items.ts'
import { backRow, boneLabel } from './motion-items.ts'
import { secondsLabel } from './wording.ts'

export function linksRows(studio: Studio): Row[] {
  const { editor, motion } = studio
  const { part } = motion.evaluator
  const { actor } = part
  const entries = part.links.map(({ time, layer }, index) => ({
    choose: button({
      id: `link${index}`,
      label: layer.name,
      detail: `at ${secondsLabel(time)}`,
      tip: `Go to this link. It moves: ${boneLabel(studio, layer.bone)}.`,
      run: () => {
        editor.transport.seek(time)
        motion.goTo('link', { actor, index })
      },
    }),
    remove: button({
      id: `unlink${index}`,
      label: `Unlink ${layer.name} at ${secondsLabel(time)}`,
      tip: 'Remove this link from the clip.',
      icon: 'delete',
      run: () => editor.run([{ do: 'unlinkLayer', actor, index }]),
    }),
  }))
  return [
    backRow(() => motion.goTo('home')),
    entries.length > 0
      ? listRow('links', 'Links', entries)
      : noteRow('motionNote', 'This clip links no motion layers yet.'),
  ]
}

export function linkRows({ editor, motion }: Studio): Row[] {
  const { openLink, state } = motion
  const { link } = state
  if (!link || !openLink) return []
  const moveTo = (time: number): void => void editor.run([{ do: 'setLink', ...link, time }])
  const start: NumberField = {
    kind: 'number',
    id: 'linkTime',
    label: 'Link start',
    mark: '',
    ...SECONDS,
    read: () => openLink.time,
    set: moveTo,
  }
  const toPlayhead = button({
    id: 'linkToPlayhead',
    label: 'To playhead',
    tip: 'Start this link at the playhead.',
    run: () => moveTo(editor.transport.time),
  })
  const edit = button({
    id: 'editLink',
    label: 'Edit link',
    tip: "Change this link's own copy of the layer.",
    run: () => motion.startEditing(),
  })
  const keep = button({
    id: 'keepLink',
    label: 'Keep copy',
    tip: 'Add this layer to your own, for other clips and projects.',
    run: () => motion.adopt(openLink.layer),
  })
  const remove = button({
    id: 'unlink',
    label: 'Unlink',
    tip: 'Remove this link from the clip.',
    run: () => {
      motion.goTo('links')
      editor.run([{ do: 'unlinkLayer', ...link }])
    },
  })
  return [
    backRow(() => motion.goTo('links')),
    { id: 'start', label: 'Start', items: [start, toPlayhead] },
    { id: 'actions', items: [edit, keep, remove] },
  ]
}
