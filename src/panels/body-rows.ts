// What auto-rig made of a character, for a person to put right.

import type { Editor } from '../editor/editor.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { choiceButtons } from './fields.ts'
import { button, type List, noteRow, type Row } from './items.ts'
import { chainLabel } from './labels.ts'
import { askForJoint } from './question.ts'
import { askForStandardChain, STANDARD_CHAINS } from './standard-chains.ts'
import { shortLabel } from './wording.ts'

type Entry = List['entries'][number]

/** What a line of the list has room for in the desktop's column. */
const LETTERS_A_LINE = 29

/** Both ends where they fit, and otherwise the last. */
function jointsLabel(joints: readonly string[], letters: number): string {
  const last = joints.at(-1)
  if (joints.length < 2 || last === undefined) return shortLabel(last ?? 'not set', letters)
  const ends = `${joints[0]} to ${last}`
  return ends.length <= letters ? ends : `to ${shortLabel(last, letters - 3)}`
}

export function bodyRows(editor: Editor, { actor: { name: actor, rig, warnings } }: ActorEvaluator): Row[] {
  const bodies = choiceButtons(
    'body',
    {
      biped: ['Biped', 'It has two arms and two legs.'],
      quadruped: ['Quadruped', 'It stands on four legs.'],
      other: ['Other', 'It has no standard limbs. Add its chains yourself.'],
    },
    rig.body,
    (body) => editor.run([{ do: 'setRig', actor, body }]),
  )
  const flat = button({
    id: 'flat',
    label: 'Flat puppet',
    tip: 'Keep every joint in its own layer, and turn it only as a cut-out turns.',
    isOn: rig.isFlat,
    run: () => editor.run([{ do: 'setRig', actor, flat: !rig.isFlat }]),
  })
  const dismiss = button({
    id: 'dismissWarnings',
    label: 'Dismiss warnings',
    tip: 'Forget what was said of this model when it was opened.',
    run: () => editor.run([{ do: 'setActor', actor, clearWarnings: true }]),
  })
  return [
    { id: 'body', items: bodies },
    { id: 'flat', items: warnings.length > 0 ? [flat, dismiss] : [flat] },
    ...warnings.map((text, i) => noteRow(`warning ${i}`, text, 'warning')),
  ]
}

/** Each part of the trunk and each standard chain, with the joints that it has now. */
export function mapRow(editor: Editor, { actor: { name: actor, rig }, pose }: ActorEvaluator): Row {
  const { names } = pose.skeleton
  const entry = (part: string, nodes: readonly number[], choose: () => void, remove: () => void): Entry => {
    const [label, joints] = [chainLabel(part), nodes.map((node) => names[node])]
    return {
      choose: button({
        id: `map ${part}`,
        label,
        detail: jointsLabel(joints, LETTERS_A_LINE - label.length),
        tip: joints.length > 0 ? `Now ${joints.join(', ')}. Touch other joints for it.` : 'Touch its joints.',
        run: choose,
      }),
      remove: button({
        id: `unmap ${part}`,
        label: `Remove ${label}`,
        tip: 'Remove it, with its keys, takes and pins in every clip.',
        icon: 'delete',
        isDisabled: joints.length === 0,
        run: remove,
      }),
    }
  }
  const trunk = (['hips', 'chest', 'head'] as const).map((role) => {
    const set = (joint: string | null): boolean => editor.run([{ do: 'setTrunk', actor, [role]: joint }])
    const choose = (): void => askForJoint(editor, `Touch the joint of the ${role}.`, actor, ({ joint }) => set(joint))
    return entry(role, rig[role] === null ? [] : [rig[role]], choose, () => set(null))
  })
  const chains = STANDARD_CHAINS[rig.body].map((name) =>
    entry(
      name,
      rig.chains.find((chain) => chain.name === name)?.joints ?? [],
      () => askForStandardChain(editor, actor, name),
      () => editor.run([{ do: 'removeChain', actor, name }]),
    ),
  )
  return {
    id: 'map',
    label: 'Map',
    items: [{ kind: 'list', id: 'map', label: 'Map of the body', entries: [...trunk, ...chains] }],
  }
}
