// Giving a body one of its usual chains, by pointing at joints.
import { turnsAnyOf } from '../commands/chain-joints.ts'
import type { Command } from '../commands/run.ts'
import { freeName } from '../document/names.ts'
import type { Editor } from '../editor/editor.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Rig } from '../rig/rig.ts'
import { isWithin, pathBetween } from '../rig/skeleton.ts'
import { chainLabel } from './labels.ts'
import { clavicleAbove } from './new-chain.ts'
import { askForJoint } from './question.ts'

export const STANDARD_CHAINS: Record<Rig['body'], readonly string[]> = {
  biped: ['leftArm', 'rightArm', 'leftLeg', 'rightLeg', 'tail'],
  quadruped: ['leftFrontLeg', 'rightFrontLeg', 'leftHindLeg', 'rightHindLeg', 'tail'],
  other: [],
}

const MOST_JOINTS_TOLD = 4
const JOINT_WORDS = { arm: ['shoulder', 'elbow', 'wrist'], leg: ['top', 'knee', 'ankle'], long: ['base', 'tip'] }

export function askForStandardChain(editor: Editor, actor: string, name: string): void {
  const type = name.endsWith('Arm') ? 'arm' : name.endsWith('Leg') ? 'leg' : 'long'
  const {
    actor: { rig },
    pose,
  } = editor.evaluatorOf(actor)
  const joints = rig.chains.find((chain) => chain.name === name)?.joints.map((node) => pose.skeleton.names[node])
  const present = joints && joints.length <= MOST_JOINTS_TOLD ? ` It is now ${joints.join(', ')}.` : ''
  const askOn = (touched: string[]): void => {
    const word = JOINT_WORDS[type][touched.length]
    if (word)
      askForJoint(editor, `${chainLabel(name)}: touch its ${word}.${present}`, actor, ({ joint }) =>
        askOn([...touched, joint]),
      )
    else setStandardChain(editor, actor, name, type, touched)
  }
  askOn([])
}

/** One that is there keeps its keys. Any other that had these joints gives way, as when two limbs were mixed up. */
function setStandardChain(
  editor: Editor,
  actor: string,
  name: string,
  type: keyof typeof JOINT_WORDS,
  touched: string[],
): void {
  const evaluator = editor.evaluatorOf(actor)
  const { rig } = evaluator.actor
  const { skeleton } = evaluator.pose
  const nodes = touched.map((joint) => skeleton.names.indexOf(joint))
  const [first, lower, end] = [nodes[0], nodes[nodes.length - 2], nodes[nodes.length - 1]]
  // A foot that is parented elsewhere is carried by the joint in which its leg ends, which is added if there is none.
  const isDetached = type !== 'long' && !isWithin(skeleton, end, lower) && !isWithin(skeleton, lower, end)
  const last = isDetached ? skeleton.joints.find((node) => node !== lower && isWithin(skeleton, node, lower)) : end
  const lastName =
    last === undefined
      ? freeName(
          skeleton.names.map((each) => ({ name: each })),
          `${touched[1]} end`,
        )
      : skeleton.names[last]
  const position = evaluator.rest.pose.positionOf(end, newVec3())
  const addEnd: Command = { do: 'addBone', actor, name: lastName, parent: touched[1], position }
  const path = last === undefined ? [...pathBetween(skeleton, first, lower), end] : pathBetween(skeleton, first, last)
  const hasThreeBones = rig.body === 'quadruped' && path.length === 4
  const fields = {
    actor,
    type,
    first: touched[0],
    middle: type === 'long' || hasThreeBones ? undefined : touched[1],
    last: lastName,
    clavicle: (type === 'arm' && clavicleAbove(first, evaluator)) || null,
    carried: isDetached ? [skeleton.names[end]] : [],
  }
  const rivals = rig.chains.filter((chain) => chain.name !== name && turnsAnyOf(chain, path))
  const isThere = rig.chains.some((chain) => chain.name === name)
  const isDone = editor.run([
    ...rivals.map((chain): Command => ({ do: 'removeChain', actor, name: chain.name })),
    ...(last === undefined ? [addEnd] : []),
    isThere ? { do: 'setChain', chain: name, ...fields } : { do: 'addChain', name, ...fields },
  ])
  if (isDone && rivals.length > 0)
    editor.tell(
      'warning',
      `${rivals.map((chain) => chainLabel(chain.name)).join(' and ')} had those joints, and was removed.`,
    )
}
