import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor } from '../document/document.ts'
import { textField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, jointOf } from '../document/queries.ts'
import { springFields } from '../document/rig-schema.ts'
import { DEFAULT_SPRING, type Rig } from '../rig/rig.ts'
import { childrenOf, isWithin, pathBetween, type Skeleton } from '../rig/skeleton.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'
import { editRig, givenOf } from './edit-rig.ts'

const settingFields = z.object(springFields).partial().shape

/** On the joints of a chain, or from `first` to `last`. With no `last`, it goes down the longest way to an end. */
export const addSpring = defineCommand(
  z.strictObject({
    ...actorFields,
    chain: textField.optional(),
    first: textField.optional(),
    last: textField.optional(),
    ...settingFields,
  }),
  (document, { actor: actorName, chain, first, last, ...settings }, assets) => {
    const actor = actorOf(document, actorName)
    if ((chain === undefined) === (first === undefined) || (chain !== undefined && last !== undefined))
      throw new Error('A spring takes either a "chain", or a "first" joint and perhaps a "last".')
    const joints =
      first === undefined ? findNamed(actor.rig.chains, chain ?? '', 'chain').joints : runOf(actor, first, last, assets)
    if (joints.length > LIMITS.chainJoints) throw new Error(`A spring has at most ${LIMITS.chainJoints} joints.`)
    const spring = { joints: [...joints], ...DEFAULT_SPRING, ...givenOf(settings) }
    return editRig(document, actor, assets, ({ springs }) => void springs.push(spring))
  },
)

/** `joint` is any of the spring's. */
export const setSpring = defineCommand(
  z.strictObject({ ...actorFields, joint: textField, ...settingFields }),
  (document, { actor: actorName, joint, ...settings }, assets) => {
    const actor = actorOf(document, actorName)
    const index = springIndexOf(actor, joint, assets)
    return editRig(document, actor, assets, ({ springs }) => void Object.assign(springs[index], givenOf(settings)))
  },
)

export const removeSpring = defineCommand(
  z.strictObject({ ...actorFields, joint: textField }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const index = springIndexOf(actor, command.joint, assets)
    return editRig(document, actor, assets, ({ springs }) => void springs.splice(index, 1))
  },
)

function springIndexOf(actor: Actor, joint: string, assets: Assets): number {
  const node = jointOf(actor, joint, assets)
  const index = actor.rig.springs.findIndex(({ joints }) => joints.includes(node))
  if (index < 0) throw new Error(`${joint} is on no spring.`)
  return index
}

function runOf(actor: Actor, first: string, last: string | undefined, assets: Assets): number[] {
  const { skeleton } = assets.modelOf(actor)
  const top = jointOf(actor, first, assets)
  const bottom = last === undefined ? endUnder(top, skeleton, actor.rig) : jointOf(actor, last, assets)
  if (!isWithin(skeleton, bottom, top)) throw new Error(`${last} does not lie under ${first}.`)
  return pathBetween(skeleton, top, bottom).filter((node) => skeleton.joints.includes(node))
}

/** It stops above another spring, so that each strand of a fork can have its own. */
function endUnder(top: number, skeleton: Skeleton, rig: Rig): number {
  const jointsUnder = (node: number): number =>
    skeleton.joints.filter((joint) => isWithin(skeleton, joint, node)).length
  const [next] = childrenOf(skeleton, top)
    .filter((child) => jointsUnder(child) > 0 && !rig.springs.some(({ joints }) => joints.includes(child)))
    .sort((a, b) => jointsUnder(b) - jointsUnder(a))
  return next === undefined ? top : endUnder(next, skeleton, rig)
}
