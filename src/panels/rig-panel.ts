import type { Editor } from '../editor/editor.ts'
import type { Studio } from '../editor/studio.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { bodyRows, mapRow } from './body-rows.ts'
import { controllerRows } from './controller-rows.ts'
import { button, noteRow, onPage, type Panel, type Row } from './items.ts'
import { jointInHand, jointRows } from './joint-rows.ts'
import { limitRows } from './limit-rows.ts'
import { newChainRows } from './new-chain.ts'
import { springRows } from './spring-rows.ts'

/** How a skeleton is posed, in every clip. */
export function rigPanel({ editor }: Studio): Panel {
  const { showsJoints, mode } = editor.state
  const show = button({
    id: 'showJoints',
    label: 'Show joints',
    tip: 'Give every joint a handle, to select it or to turn it directly.',
    isOn: showsJoints,
    run: () => editor.session.setState({ showsJoints: !showsJoints }),
  })
  const joint = jointInHand(editor)
  const character = characterOf(editor)
  return {
    title: joint ? `Rig: ${joint.name}` : 'Rig',
    rows: [
      ...(mode === 'pose' ? [{ id: 'showJoints', items: [show] }] : []),
      ...onPage('Joint', joint ? jointRows(editor, joint) : [noteRow('noJoint', 'Touch a joint to set its IK.')]),
      ...onPage('Controller', controllerRows(editor)),
      ...onPage('Limits', [
        ...(joint ? limitRows(editor, joint) : [noteRow('noLimit', 'Touch a joint to set its own limit.')]),
        presetRow(editor),
      ]),
      ...onPage('Springs', springRows(editor, character)),
      ...onPage('Add chain', newChainRows(editor)),
      ...onPage('Body', [...bodyRows(editor, character), mapRow(editor, character)]),
    ],
  }
}

/** The selected actor, or the first where that has no skeleton. */
function characterOf(editor: Editor): ActorEvaluator {
  const selected = editor.evaluators.find(({ actor }) => actor.name === editor.state.selection?.actor)
  return selected && selected.pose.skeleton.joints.length > 1 ? selected : editor.evaluators[0]
}

function presetRow(editor: Editor): Row {
  const { name: actor, rig } = characterOf(editor).actor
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
  return { id: 'presets', label: 'Every joint', items }
}
