import { freeName } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { Chain } from '../rig/rig.ts'
import { childrenOf, isWithin } from '../rig/skeleton.ts'
import { choiceButtons } from './fields.ts'
import { button, type Row, type TextField } from './items.ts'
import { askForJoint } from './question.ts'

const NAMES: Record<Chain['type'], string> = { simple: 'Chain', arm: 'Arm', leg: 'Leg', long: 'Tail' }

export function newChainRows(editor: Editor): Row[] {
  const { newChain, document } = editor.state
  const { type } = newChain
  const chains = document.actors.flatMap(({ rig }) => rig.chains)
  const name = freeName(chains, newChain.name || NAMES[type])
  const types = choiceButtons(
    'chainType',
    {
      simple: ['Simple', 'Two bones and one handle, as for a thumb.'],
      arm: ['Arm', 'From the upper arm to the hand. A clavicle above it is found.'],
      leg: ['Leg', 'From the thigh to the foot, in two or three bones.'],
      long: ['Long', 'Any number of bones, as for a tail, a rope or a tentacle.'],
    },
    type,
    (chosen) => editor.session.setState({ newChain: { ...newChain, type: chosen } }),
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
    { id: 'chainType', items: types },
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
): void {
  const { names } = evaluator.pose.skeleton
  const actor = evaluator.actor.name
  const [first, last] = ends.toSorted((a, b) => names.indexOf(a) - names.indexOf(b))
  const clavicle = type === 'arm' ? clavicleAbove(names.indexOf(first), evaluator) : undefined
  if (!editor.run([{ do: 'addChain', actor, name, type, first, last, clavicle }])) return
  editor.session.setState({ newChain: { type, name: '' } })
  editor.select({ actor, control: `${name}.target` })
}

/** A joint under the chest that carries this arm and nothing else. */
function clavicleAbove(upperArm: number, { actor: { rig }, pose: { skeleton } }: ActorEvaluator): string | undefined {
  const parent = skeleton.parents[upperArm]
  const isJoint = (node: number): boolean => skeleton.joints.includes(node)
  const isUnderChest = rig.chest !== null && parent !== rig.chest && isWithin(skeleton, parent, rig.chest)
  const isFree = rig.chains.every(({ joints }) => !joints.includes(parent))
  const carriesOnlyArm = isJoint(parent) && childrenOf(skeleton, parent).filter(isJoint).length === 1
  return isUnderChest && isFree && carriesOnlyArm ? skeleton.names[parent] : undefined
}
