import type { Editor } from '../editor/editor.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { jointHandleControl } from '../rig/controls.ts'
import type { Spring } from '../rig/rig.ts'
import { type Button, button, listRow, noteRow, type Row } from './items.ts'
import { jointInHand } from './joint-rows.ts'
import { SHARE, sliderRow } from './sliders.ts'
import { counted, shortLabel } from './wording.ts'

const SETTING_LABELS = { stiffness: 'Stiffness', damping: 'Damping', gravity: 'Gravity', weight: 'Weight' } as const

/** The spring of the selected joint, or the ways to add one. */
export function springRows(editor: Editor, character: ActorEvaluator): Row[] {
  const joint = jointInHand(editor)
  const spring = joint?.evaluator.actor.rig.springs.find(({ joints }) => joints.includes(joint.node))
  if (joint && spring) return settingRows(editor, joint.evaluator, spring)
  const items = tailButtons(editor, character)
  if (joint) {
    const { name: actor } = joint.evaluator.actor
    items.push(
      button({
        id: 'addSpring',
        label: 'From this joint',
        tip: `Let ${joint.name} and the joints under it swing after the body.`,
        icon: 'add',
        run: () => editor.run([{ do: 'addSpring', actor, first: joint.name }]),
      }),
    )
  }
  return [
    noteRow('noSpring', 'Show joints, and touch the first joint of a tail, a lock of hair or an antenna.'),
    ...(items.length > 0 ? [{ id: 'addSpring', items }] : []),
    ...springList(editor, character),
  ]
}

function tailButtons(editor: Editor, { actor }: ActorEvaluator): Button[] {
  const { chains, springs } = actor.rig
  const isSprung = (node: number): boolean => springs.some(({ joints }) => joints.includes(node))
  const tail = chains.find(({ name, joints }) => /tail/i.test(name) && !joints.some(isSprung))
  if (!tail) return []
  const run = (): void => {
    if (editor.run([{ do: 'addSpring', actor: actor.name, chain: tail.name }]))
      editor.select({ actor: actor.name, control: `${tail.name}.target` })
  }
  return [button({ id: 'springTail', label: 'Spring the tail', tip: 'Let the tail swing after the body.', run })]
}

function springList(editor: Editor, { actor, pose: { skeleton } }: ActorEvaluator): Row[] {
  const entries = actor.rig.springs.map(({ joints: [first, ...others] }, index) => ({
    choose: button({
      id: `spring${index}`,
      label: shortLabel(skeleton.names[first]),
      detail: counted(others.length + 1, 'joint'),
      tip: 'Select this spring, to set it.',
      run: () => editor.select({ actor: actor.name, control: jointHandleControl(first, actor.rig, skeleton).name }),
    }),
  }))
  return entries.length > 0 ? [listRow('springs', 'Springs', entries)] : []
}

function settingRows(editor: Editor, { actor: { name: actor }, pose }: ActorEvaluator, spring: Spring): Row[] {
  const [first] = spring.joints
  const joint = pose.skeleton.names[first]
  // A drag outlives this description of the panel.
  const now = (): Spring =>
    editor.evaluatorOf(actor).actor.rig.springs.find(({ joints }) => joints[0] === first) ?? spring
  const sliders = (Object.keys(SETTING_LABELS) as (keyof typeof SETTING_LABELS)[]).map((key) =>
    sliderRow(
      { id: `spring ${key}`, label: SETTING_LABELS[key], ...SHARE, read: () => now()[key] },
      (value, undoGroup) => editor.run([{ do: 'setSpring', actor, joint, [key]: value }], undoGroup),
    ),
  )
  const remove = button({
    id: 'removeSpring',
    label: 'Remove',
    tip: `Remove the spring that begins at ${joint}.`,
    run: () => editor.run([{ do: 'removeSpring', actor, joint }]),
  })
  return [...sliders, { id: 'removeSpring', items: [remove] }]
}
