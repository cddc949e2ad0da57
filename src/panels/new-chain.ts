import { freeName } from '../document/names.ts'
import type { Editor } from '../editor/editor.ts'
import type { LimbRef } from '../editor/session.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { Chain } from '../rig/rig.ts'
import { childrenOf, isWithin } from '../rig/skeleton.ts'
import { suggestChain } from '../rig/suggest-chain.ts'
import { choiceButtons } from './fields.ts'
import { type Button, button, type Row, type TextField } from './items.ts'
import { chainLabel } from './labels.ts'
import { askForJoint } from './question.ts'

const NAMES: Record<Chain['type'], string> = { simple: 'Chain', arm: 'Arm', leg: 'Leg', long: 'Tail' }

export const CHAIN_TYPE_WORDS: Record<Chain['type'], [label: string, tip: string]> = {
  simple: ['Simple', 'Two bones and one handle, as for a thumb.'],
  arm: ['Arm', 'From the upper arm to the hand.'],
  leg: ['Leg', 'From the thigh to the foot, in two or three bones.'],
  long: ['Long', 'Any number of bones, as for a tail, a rope or a tentacle.'],
}

/** Makes a chain the one that the Chain panel is about. In Rest mode its target has no handle to select. */
export function showChain(editor: Editor, limb: LimbRef): void {
  if (editor.state.mode === 'rest') editor.session.setState({ limb })
  else editor.select({ actor: limb.actor, control: `${limb.chain}.target` })
}

/** Makes a chain from a joint at once, or shows the one that it is in. */
export function constraintButton(editor: Editor, evaluator: ActorEvaluator, node: number): Button {
  const { actor, rest, pose } = evaluator
  const { names } = pose.skeleton
  const suggested = suggestChain(node, actor.rig, rest.pose)
  const owner = !suggested && actor.rig.chains.findLast(({ joints }) => joints.includes(node))
  if (owner) {
    return button({
      id: 'showChain',
      label: `In the chain ${chainLabel(owner.name)}`,
      tip: 'Show this chain in the Chain panel.',
      run: () => showChain(editor, { actor: actor.name, chain: owner.name }),
    })
  }
  return button({
    id: 'addConstraint',
    label: 'Add IK constraint',
    tip: suggested
      ? `Make a chain from this joint to ${names[suggested.last]}.`
      : 'No one line of joints leads on from this one.',
    icon: 'add',
    isDisabled: !suggested,
    run: () => {
      if (!suggested) return
      const { type, last } = suggested
      const name = freeName(actor.rig.chains, NAMES[type])
      if (addChain(editor, evaluator, { name, type }, [names[node], names[last]]))
        editor.tell('info', `${name} runs to ${names[last]}. Change it under Chain > Joints.`)
    },
  })
}

export function newChainRows(editor: Editor): Row[] {
  const { newChain, document } = editor.state
  const { type } = newChain
  const chains = document.actors.flatMap(({ rig }) => rig.chains)
  const name = freeName(chains, newChain.name || NAMES[type])
  const types = choiceButtons('chainType', CHAIN_TYPE_WORDS, type, (chosen) =>
    editor.session.setState({ newChain: { ...newChain, type: chosen } }),
  )
  const nameField: TextField = {
    kind: 'text',
    id: 'chainName',
    label: 'Chain name',
    value: name,
    set: (text) => editor.session.setState({ newChain: { type, name: text.trim() } }),
  }
  const add = button({
    id: 'addChain',
    label: 'Choose its joints...',
    tip: 'Touch the first joint and then the last, to add the chain.',
    run: () =>
      askForJoint(editor, 'Touch the first joint of the chain, nearest the body.', null, ({ actor, joint }) =>
        askForJoint(editor, `From ${joint}: now touch the last joint.`, actor, (last) =>
          addChain(editor, editor.evaluatorOf(actor), { name, type }, [joint, last.joint]),
        ),
      ),
  })
  return [
    { id: 'chainType', label: 'Type', items: types },
    { id: 'chainName', label: 'Name', items: [nameField] },
    { id: 'addChain', items: [add] },
  ]
}

/** The ends may have been touched in either order. */
function addChain(
  editor: Editor,
  evaluator: ActorEvaluator,
  { name, type }: Pick<Chain, 'name' | 'type'>,
  ends: [string, string],
): boolean {
  const { names } = evaluator.pose.skeleton
  const actor = evaluator.actor.name
  const [first, last] = ends.toSorted((a, b) => names.indexOf(a) - names.indexOf(b))
  const clavicle = type === 'arm' ? clavicleAbove(names.indexOf(first), evaluator) : undefined
  if (!editor.run([{ do: 'addChain', actor, name, type, first, last, clavicle }])) return false
  editor.session.setState({ newChain: { type, name: '' } })
  showChain(editor, { actor, chain: name })
  return true
}

/** A joint under the chest that carries this arm and nothing else. */
export function clavicleAbove(
  upperArm: number,
  { actor: { rig }, pose: { skeleton } }: ActorEvaluator,
): string | undefined {
  const parent = skeleton.parents[upperArm]
  const isJoint = (node: number): boolean => skeleton.joints.includes(node)
  const isUnderChest = rig.chest !== null && parent !== rig.chest && isWithin(skeleton, parent, rig.chest)
  const isFree = rig.chains.every(({ joints }) => !joints.includes(parent))
  const carriesOnlyArm = isJoint(parent) && childrenOf(skeleton, parent).filter(isJoint).length === 1
  return isUnderChest && isFree && carriesOnlyArm ? skeleton.names[parent] : undefined
}
