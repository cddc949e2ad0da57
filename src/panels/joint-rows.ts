import type { Editor } from '../editor/editor.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { jointHandleControl, nodeOf } from '../rig/controls.ts'
import { isWithin, pathBetween } from '../rig/skeleton.ts'
import { button, type Row } from './items.ts'
import { chainLabel } from './labels.ts'
import { constraintButton } from './new-chain.ts'
import { askForJoint } from './question.ts'

export interface JointInHand {
  evaluator: ActorEvaluator
  node: number
  name: string
}

/** The joint that the selected control moves most directly. */
export function jointInHand(editor: Editor): JointInHand | null {
  const { selection } = editor.state
  if (!selection) return null
  const evaluator = editor.evaluatorOf(selection.actor)
  const node = nodeOf(editor.control(selection), evaluator.actor.rig)
  return node === null ? null : { evaluator, node, name: evaluator.pose.skeleton.names[node] }
}

export function jointRows(editor: Editor, joint: JointInHand): Row[] {
  const { actor } = joint.evaluator
  const roles = (['hips', 'chest', 'head'] as const).map((role) => {
    const isOn = actor.rig[role] === joint.node
    return button({
      id: `trunk ${role}`,
      label: chainLabel(role),
      tip: isOn ? `Remove the ${role} control, with its keys.` : `Let the ${role} control move this joint.`,
      isOn,
      run: () => editor.run([{ do: 'setTrunk', actor: actor.name, [role]: isOn ? null : joint.name }]),
    })
  })
  return [
    { id: 'constraint', items: [constraintButton(editor, joint.evaluator, joint.node)] },
    pullRow(editor, joint),
    { id: 'trunk', label: 'Use as', items: roles },
  ]
}

function pullRow(editor: Editor, { evaluator: { actor, pose }, node, name }: JointInHand): Row {
  const { skeleton } = pose
  const isOn = actor.rig.pullingJoints.includes(node)
  const setIk = (nodes: number[], ik: boolean): void => {
    editor.run(nodes.map((each) => ({ do: 'setJoint', actor: actor.name, joint: skeleton.names[each], ik })))
    // The joint's handle is now another control's.
    const control = jointHandleControl(node, editor.evaluatorOf(actor.name).actor.rig, skeleton).name
    if (editor.state.mode === 'pose') editor.select({ actor: actor.name, control })
  }
  const setRun = (ik: boolean) => (): void =>
    askForJoint(editor, `Touch the other end of the run from ${name}.`, actor.name, (other) => {
      const end = skeleton.names.indexOf(other.joint)
      const [top, bottom] = [Math.min(node, end), Math.max(node, end)]
      if (!isWithin(skeleton, bottom, top)) editor.tell('error', `${other.joint} is neither above nor below ${name}.`)
      else
        setIk(
          pathBetween(skeleton, top, bottom).filter((each) => skeleton.joints.includes(each)),
          ik,
        )
    })
  const items = [
    button({
      id: 'jointIk',
      label: 'IK on',
      tip: 'Moving or turning this joint draws along its parents that have IK on too.',
      isOn,
      run: () => setIk([node], !isOn),
    }),
    button({
      id: 'runIkOn',
      label: 'On up to...',
      tip: 'Switch IK on for every joint from this one to another.',
      run: setRun(true),
    }),
    button({
      id: 'runIkOff',
      label: 'Off up to...',
      tip: 'Switch IK off for every joint from this one to another.',
      isDisabled: actor.rig.pullingJoints.length === 0,
      run: setRun(false),
    }),
  ]
  return { id: 'pull', items }
}
