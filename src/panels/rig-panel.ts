import { actorOf, isProp } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { Studio } from '../editor/studio.ts'
import { button, noteRow, onPage, type Panel, type Row } from './items.ts'
import { jointRows, selectedJoint } from './joint-rows.ts'
import { limitRows } from './limit-rows.ts'
import { newChainRows } from './new-chain.ts'

/** How a skeleton is posed, in every clip. */
export function rigPanel({ editor }: Studio): Panel {
  const { showsJoints } = editor.state
  const show = button({
    id: 'showJoints',
    label: 'Show joints',
    tip: 'Give every joint a handle, to select it or to turn it directly.',
    isOn: showsJoints,
    run: () => editor.session.setState({ showsJoints: !showsJoints }),
  })
  const joint = selectedJoint(editor)
  return {
    title: joint ? `Rig: ${joint.name}` : 'Rig',
    rows: [
      { id: 'showJoints', items: [show] },
      ...onPage('Joint', joint ? jointRows(editor, joint) : [noteRow('noJoint', 'Touch a joint to set its IK.')]),
      ...onPage('Limits', [
        ...(joint ? limitRows(editor, joint) : [noteRow('noLimit', 'Touch a joint to set its own limit.')]),
        presetRow(editor),
      ]),
      ...onPage('Add chain', newChainRows(editor)),
    ],
  }
}

function presetRow(editor: Editor): Row {
  const { document, selection } = editor.state
  const selected = actorOf(document, selection?.actor)
  const { name: actor, rig } = isProp(selected) && selected.rig.limits.length === 0 ? actorOf(document) : selected
  const items = [
    button({
      id: 'humanLimits',
      label: 'Human limits',
      tip: "Replace every limit with a person's, for the limbs, spine and head.",
      run: () => editor.run([{ do: 'setLimits', actor, preset: 'human' }]),
    }),
    button({
      id: 'noLimits',
      label: 'No limits',
      tip: 'Remove the limit of every joint.',
      isDisabled: rig.limits.length === 0,
      run: () => editor.run([{ do: 'setLimits', actor, preset: 'none' }]),
    }),
  ]
  return { id: 'presets', items }
}
