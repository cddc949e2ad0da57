import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import { chainSettingFields, choiceField, newNameField, textField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { actorOf, findNamed, jointOf } from '../document/queries.ts'
import { restOf } from '../evaluate/rest.ts'
import { newVec3 } from '../math/geometry.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { CHAIN_TYPES, type Chain, newChain } from '../rig/rig.ts'
import { isWithin, pathBetween } from '../rig/skeleton.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'
import { editRig } from './edit-rig.ts'

/** A tail or the like that starts nearer than this to the middle of the body, in lengths of its own, is on neither side. */
const CENTRE_SHARE = 0.1

export const addChain = defineCommand(
  z.strictObject({
    ...actorFields,
    name: newNameField,
    type: choiceField(CHAIN_TYPES),
    first: textField,
    last: textField,
    middle: textField.optional(),
    clavicle: textField.optional(),
  }),
  (document, { name, type, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const { pose } = restOf(actor, assets.modelOf(actor))
    const nodeOf = (joint?: string): number | null => (joint === undefined ? null : jointOf(actor, joint, assets))
    const [first, last] = [jointOf(actor, command.first, assets), jointOf(actor, command.last, assets)]
    if (actor.rig.chains.some((other) => other.name === name))
      throw new Error(`There is already a chain named "${name}".`)
    if (first === last || !isWithin(pose.skeleton, last, first))
      throw new Error(`${command.last} does not lie under ${command.first}.`)
    if (command.clavicle !== undefined && type !== 'arm') throw new Error('Only an arm has a clavicle.')

    const path = pathBetween(pose.skeleton, first, last)
    const joints = jointsOf(type, path, nodeOf(command.middle), pose)
    const turned = new Set(path.slice(0, -1))
    const clash = actor.rig.chains.find((other) => other.joints.slice(0, -1).some((joint) => turned.has(joint)))
    if (clash) throw new Error(`Some of those joints are already in the chain "${clash.name}". Remove it first.`)

    const [start, end] = [pose.positionOf(first, newVec3()), pose.positionOf(last, newVec3())]
    const leftward = start[0] - actor.home[0]
    const isCentred = type !== 'arm' && type !== 'leg' && Math.abs(leftward) <= CENTRE_SHARE * vec3.distance(start, end)
    const side = isCentred ? 'centre' : leftward < 0 ? 'right' : 'left'
    const chain = newChain({ name, type, side, joints, clavicle: nodeOf(command.clavicle) })
    return editRig(document, actor, assets, ({ chains }) => void chains.push(chain))
  },
)

/** A two-bone chain over more than three joints bends at the one nearest half way, and the rest ride along. */
function jointsOf(type: Chain['type'], path: number[], middle: number | null, restPose: PoseBuffer): number[] {
  if (path.length > LIMITS.chainJoints) throw new Error(`A chain has at most ${LIMITS.chainJoints} joints.`)
  if (type === 'long' || (type === 'leg' && path.length === 4 && middle === null)) return path
  if (path.length < 3) throw new Error(`A chain of type "${type}" needs a joint between its first and its last.`)
  const between = path.slice(1, -1)
  if (middle !== null && !between.includes(middle)) throw new Error('"middle" must lie between "first" and "last".')
  const [first, last] = [path[0], path[path.length - 1]]
  const distance = (a: number, b: number): number =>
    vec3.distance(restPose.positionOf(a, newVec3()), restPose.positionOf(b, newVec3()))
  const imbalance = (joint: number): number => Math.abs(distance(first, joint) - distance(joint, last))
  return [first, middle ?? between.toSorted((a, b) => imbalance(a) - imbalance(b))[0], last]
}

export const setChain = defineCommand(
  z
    .strictObject(chainSettingFields)
    .partial()
    .extend({ ...actorFields, chain: textField }),
  (document, { actor: actorName, chain, ...settings }, assets) =>
    editRig(document, actorOf(document, actorName), assets, ({ chains }) => {
      const given = Object.entries(settings).filter(([, value]) => value !== undefined)
      Object.assign(findNamed(chains, chain, 'chain'), Object.fromEntries(given))
    }),
)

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
