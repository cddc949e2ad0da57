import { z } from 'zod'
import { chainSettingFields, choiceField, flagField, newNameField, textField } from '../document/fields.ts'
import { checkNameIsFree, findNamed } from '../document/names.ts'
import { actorOf, jointOf } from '../document/queries.ts'
import { restOf } from '../evaluate/rest.ts'
import { canCarry, isOnEnd } from '../rig/check-rig.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { BODIES, CHAIN_TYPES, type Chain, endOf, FINGER_NAMES, newChain } from '../rig/rig.ts'
import { isWithin, type Skeleton } from '../rig/skeleton.ts'
import { type ChainEnds, layChain } from './chain-joints.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'
import { editRig, givenOf } from './edit-rig.ts'
import { withChainRenamed } from './rename-chain.ts'

const chainFields = {
  name: newNameField,
  type: choiceField(CHAIN_TYPES),
  first: textField,
  last: textField,
  middle: textField.optional(),
  clavicle: textField.nullable().optional(),
  carried: z.array(textField).optional(),
}
const fingersField = z.array(z.strictObject({ name: choiceField(FINGER_NAMES), joints: z.array(textField).min(1) }))

export const addChain = defineCommand(
  z.strictObject({ ...actorFields, ...chainFields }),
  (document, { name, type, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const { pose } = restOf(actor, assets.modelOf(actor))
    const nodeOf = (joint: string): number => jointOf(actor, joint, assets)
    const [first, last] = [command.first, command.last].map(nodeOf)
    const [middle, clavicle] = [command.middle, command.clavicle].map((joint) => (joint == null ? null : nodeOf(joint)))
    checkNameIsFree(actor.rig.chains, name, 'a chain')
    const laid = layChain({ type, first, middle, last }, actor.rig.chains, actor, pose)
    const chain = newChain({ name, ...laid, clavicle, carried: command.carried?.map(nodeOf) ?? [] })
    checkClavicle(chain)
    return editRig(document, actor, assets, ({ chains }) => void chains.push(chain))
  },
)

/** Whatever is changed, the controls that the chain still has keep their keys. */
export const setChain = defineCommand(
  z
    .strictObject({ ...chainSettingFields, ...chainFields, fingers: fingersField })
    .partial()
    .extend({ ...actorFields, chain: textField }),
  (document, command, assets) => {
    const { actor: actorName, chain: oldName, name = oldName, ...changes } = command
    const { type, first, middle, last, clavicle, carried, fingers, ...settings } = changes
    const actor = actorOf(document, actorName)
    const { pose } = restOf(actor, assets.modelOf(actor))
    const old = findNamed(actor.rig.chains, oldName, 'chain')
    const others = actor.rig.chains.filter((other) => other !== old)
    const nodeOf = (joint: string): number => jointOf(actor, joint, assets)
    const nodeIfGiven = (joint?: string): number | undefined => (joint === undefined ? undefined : nodeOf(joint))
    checkNameIsFree(others, name, 'a chain')

    const ends = givenOf({ type, first: nodeIfGiven(first), middle: nodeIfGiven(middle), last: nodeIfGiven(last) })
    const laid = Object.keys(ends).length > 0 && layChain(endsAfter(old, ends, pose), others, actor, pose)
    const given = givenOf({
      ...settings,
      clavicle: clavicle === null ? null : nodeIfGiven(clavicle),
      carried: carried?.map(nodeOf),
      fingers: fingers?.map((finger) => ({ ...finger, joints: finger.joints.map(nodeOf) })),
    })
    const chain = { ...(laid ? withWhatStillFits({ ...old, ...laid }, pose.skeleton) : old), ...given }
    checkClavicle(chain)
    const changed = editRig(document, actor, assets, ({ chains }) => {
      Object.assign(findNamed(chains, oldName, 'chain'), chain)
    })
    return name === oldName ? changed : withChainRenamed(changed, actor.name, oldName, name, assets)
  },
)

/** A limb goes on bending at its middle joint, for as long as that lies between its ends. */
function endsAfter(old: Chain, changes: Partial<ChainEnds>, { skeleton }: PoseBuffer): ChainEnds {
  const { type = old.type, first = old.joints[0], last = endOf(old) } = changes
  const middle = old.joints[1]
  const isBetween = first < middle && middle < last && isWithin(skeleton, last, middle)
  const keepsMiddle =
    old.type !== 'long' && old.joints.length === 3 && isBetween && !(type === 'leg' && last !== endOf(old))
  return { type, first, last, middle: changes.middle ?? (keepsMiddle ? middle : null) }
}

function withWhatStillFits(chain: Chain, skeleton: Skeleton): Chain {
  const { type, joints, clavicle } = chain
  const carried = chain.carried.filter((node) => canCarry(chain, node, skeleton))
  const isAbove = clavicle !== null && clavicle !== joints[0] && isWithin(skeleton, joints[0], clavicle)
  const fingers = chain.fingers.filter((finger) => isOnEnd({ ...chain, carried }, finger.joints[0], skeleton))
  return {
    ...chain,
    carried,
    clavicle: type === 'arm' && isAbove ? clavicle : null,
    fingers: type === 'arm' ? fingers : [],
  }
}

function checkClavicle({ type, clavicle }: Chain): void {
  if (clavicle !== null && type !== 'arm') throw new Error('Only an arm has a clavicle.')
}

export const removeChain = defineCommand(
  z.strictObject({ ...actorFields, name: textField }),
  (document, command, assets) =>
    editRig(document, actorOf(document, command.actor), assets, ({ chains }) => {
      chains.splice(chains.indexOf(findNamed(chains, command.name, 'chain')), 1)
    }),
)

const trunkJoint = textField.nullable().optional()

/** Says which joints the `hips`, `chest` and `head` controls move. Null takes a control away. */
export const setTrunk = defineCommand(
  z.strictObject({ ...actorFields, hips: trunkJoint, chest: trunkJoint, head: trunkJoint }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    return editRig(document, actor, assets, (rig) => {
      for (const role of ['hips', 'chest', 'head'] as const) {
        const joint = command[role]
        if (joint !== undefined) rig[role] = joint === null ? null : jointOf(actor, joint, assets)
      }
    })
  },
)

/** What kind of body it is, and whether it is a flat puppet. Chains stay as they are. */
export const setRig = defineCommand(
  z.strictObject({ ...actorFields, body: choiceField(BODIES).optional(), flat: flagField.optional() }),
  (document, { actor, body, flat }, assets) =>
    editRig(
      document,
      actorOf(document, actor),
      assets,
      (rig) => void Object.assign(rig, givenOf({ body, isFlat: flat })),
    ),
)
