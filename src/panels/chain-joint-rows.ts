// What a chain is made of, and what its target and goal follow.

import type { Command } from '../commands/run.ts'
import type { Editor } from '../editor/editor.ts'
import type { LimbRef, Session } from '../editor/session.ts'
import { controlName } from '../rig/controls.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { isWithin, type Skeleton } from '../rig/skeleton.ts'
import { choiceButtons } from './fields.ts'
import { followRows } from './follow-rows.ts'
import { button, headedListRow, noteRow, type Row, type TextField } from './items.ts'
import { chainLabel } from './labels.ts'
import { CHAIN_TYPE_WORDS, showChain } from './new-chain.ts'
import { askForJoint } from './question.ts'
import { shortLabel } from './wording.ts'

type Place = NonNullable<Session['listedJoint']>
type Changes = Omit<Extract<Command, { do: 'setChain' }>, 'do' | 'chain'>

export function chainJointRows(editor: Editor, limb: LimbRef, chain: Chain): Row[] {
  const { skeleton } = editor.evaluatorOf(limb.actor).pose
  const set = (changes: Changes): boolean => editor.run([{ do: 'setChain', ...limb, ...changes }])
  const list = (listedJoint: Place | null): void => editor.session.setState({ listedJoint })
  const nodes = { first: chain.joints[0], middle: chain.joints[1], last: endOf(chain) }
  const places: Place[] = chain.type === 'long' ? ['first', 'last'] : ['first', 'middle', 'last']

  const listed = places.find((place) => place === editor.state.listedJoint)
  if (listed) {
    const entries = choicesFor(listed, chain, skeleton).map((node) => ({
      choose: button({
        id: `listedJoint ${skeleton.names[node]}`,
        label: skeleton.names[node],
        tip: `Make this the ${listed} joint.`,
        isOn: node === nodes[listed],
        run: () => {
          list(null)
          if (node !== nodes[listed]) set({ [listed]: skeleton.names[node] })
        },
      }),
    }))
    return [headedListRow('listedJoints', `${chainLabel(listed)} joint`, entries)]
  }

  const nameField: TextField = {
    kind: 'text',
    id: 'renameChain',
    label: 'Name of the chain',
    value: chain.name,
    set: (text) => set({ name: text.trim() }) && showChain(editor, { ...limb, chain: text.trim() }),
  }
  const placeRow = (place: Place): Row => ({
    id: `${place}Joint`,
    label: chainLabel(place),
    items: [
      button({
        id: `list ${place}`,
        label: shortLabel(skeleton.names[nodes[place]]),
        tip: `It is ${skeleton.names[nodes[place]]}. Choose the ${place} joint from a list.`,
        run: () => list(place),
      }),
      button({
        id: `point ${place}`,
        label: 'Touch...',
        tip: `Choose the ${place} joint by touching it.`,
        run: () =>
          askForJoint(editor, `Touch the ${place} joint of the chain.`, limb.actor, ({ joint }) =>
            set({ [place]: joint }),
          ),
      }),
    ],
  })
  return [
    { id: 'renameChain', label: 'Name', items: [nameField] },
    {
      id: 'retypeChain',
      label: 'Type',
      items: choiceButtons('retypeChain', CHAIN_TYPE_WORDS, chain.type, (type) => set({ type })),
    },
    ...places.map(placeRow),
  ]
}

/** The joints that could take a place, with the chain's other end where it is. */
function choicesFor(place: Place, chain: Chain, skeleton: Skeleton): number[] {
  const [first, last] = [chain.joints[0], endOf(chain)]
  const isUnderFirst = (node: number): boolean => node !== first && isWithin(skeleton, node, first)
  const isAboveLast = (node: number): boolean => node !== last && isWithin(skeleton, last, node)
  return skeleton.joints.filter(
    (node) => (place === 'first' || isUnderFirst(node)) && (place === 'last' || isAboveLast(node)),
  )
}

export function chainFollowRows(editor: Editor, limb: LimbRef, chain: Chain): Row[] {
  const { names } = editor.evaluatorOf(limb.actor).pose.skeleton
  const carried = chain.carried.map((node) => names[node])
  const setCarried = (joints: string[]): boolean => editor.run([{ do: 'setChain', ...limb, carried: joints }])
  // The Control panel has the same rows for what is selected, and ids are unique on the page.
  const rowsOf = (role: 'target' | 'goal'): Row[] =>
    [
      noteRow('heading', `Its ${role}:`),
      ...followRows(editor, { actor: limb.actor, control: controlName(role, chain) }),
    ].map(({ id, items }) => ({
      id: `${role} ${id}`,
      items: items.map((item) => ({ ...item, id: `${role} ${item.id}` })),
    }))
  const carrying = [
    button({
      id: 'carry',
      label: 'Carry a joint...',
      tip: 'Let a joint that is parented elsewhere, such as a foot under the root, go with the end of the chain.',
      run: () =>
        askForJoint(editor, 'Touch the joint to carry.', limb.actor, ({ joint }) => setCarried([...carried, joint])),
    }),
    button({
      id: 'carryNone',
      label: 'Carry none',
      tip: 'Let the carried joints go with their own parents again.',
      isDisabled: carried.length === 0,
      run: () => setCarried([]),
    }),
  ]
  return [
    ...rowsOf('target'),
    ...rowsOf('goal'),
    ...(carried.length > 0 ? [noteRow('carried', `Its end carries ${carried.join(', ')}.`)] : []),
    { id: 'carry', items: carrying },
  ]
}
