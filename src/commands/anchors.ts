// Pins, which fasten a control for a span of one clip, and follows, which fasten it in every clip.
import { quat, vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor, Anchor, ObjectRef, Pin, ProjectDocument } from '../document/document.ts'
import { flagField, secondsField, textField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { actorOf, controlOf, isEndless, jointOf, pinAt } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { RigidSpace } from '../evaluate/space.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { type ChannelName, type Control, isFastenable, ownControlName } from '../rig/controls.ts'
import {
  currentPartOf,
  defineCommand,
  editActor,
  editPart,
  evaluatedAt,
  refusingCycles,
  withPartFields,
} from './context.ts'
import { controlFields } from './control-values.ts'
import { withStepMoved } from './foot-lock/move-step.ts'
import type { ChannelRef } from './key-destination.ts'
import { type KeyRequest, withChannelKeyed } from './key-layers.ts'

/** A joint of this or another actor, or with no joint named, that actor's root. */
const objectField = z.strictObject({ actor: textField.optional(), joint: textField.optional() })

/** With no `to`, it holds until it is given one, however long the clip grows. */
export const pin = defineCommand(
  z.strictObject({
    ...controlFields,
    from: secondsField,
    to: secondsField.default(LIMITS.clipSeconds),
    object: objectField.optional(),
  }),
  (document, { from, to, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const object = command.object ? objectOf(document, actor, command.object, assets) : null
    const anchor = anchorWhereItIs(
      evaluatedAt(document, actor, from, assets, { showsUnkeyed: true }),
      fastenable(actor, command.control, assets),
      object,
    )
    // A move that was not keyed is now held by the pin.
    const placed = editPart(document, actor, (part) => {
      part.unkeyed = part.unkeyed.filter(({ control }) => control !== anchor.control)
    })
    return withPin(placed, actor, null, { ...anchor, from, to }, assets)
  },
)

const pinFields = { ...controlFields, time: secondsField }

export const setPin = defineCommand(
  z.strictObject({ ...pinFields, from: secondsField.optional(), to: secondsField.optional() }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const old = existingPin(document, actor, command)
    return withPin(document, actor, old, { ...old, from: command.from ?? old.from, to: command.to ?? old.to }, assets)
  },
)

export const unpin = defineCommand(z.strictObject(pinFields), (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  return withPin(document, actor, existingPin(document, actor, command), null, assets)
})

/** Makes an object a control's target or goal. It turns with the object from how both are turned at `time`. */
export const follow = defineCommand(
  z.strictObject({
    ...controlFields,
    object: objectField.nullable(),
    keepOffset: flagField.default(false),
    time: secondsField.default(0),
  }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const control = fastenable(actor, command.control, assets)
    const follows = actor.follows.filter((other) => other.control !== control.name)
    if (command.object) {
      const object = objectOf(document, actor, command.object, assets)
      const anchor = anchorWhereItIs(evaluatedAt(document, actor, command.time, assets), control, object)
      follows.push(command.keepOffset ? anchor : { ...anchor, position: [0, 0, 0] })
    }
    return refusingCycles(
      editActor(document, actor, (draft) => void Object.assign(draft, { follows })),
      assets,
    )
  },
)

/** Keys a channel, unless it is fastened at that time. Then a key would not show, so the fastening moves instead. */
export function withChannelPlaced(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  request: KeyRequest,
  assets: Assets,
): ProjectDocument {
  const { control, channel } = ref
  const { follows } = actorOf(document, actor.name)
  const pinned = pinAt(currentPartOf(document, actor), control, request.time)
  const anchor = pinned ?? follows.find((each) => each.control === control)
  if (channel === 'value' || !anchor?.[channel]) return withChannelKeyed(document, actor, ref, request, assets)
  const value = inObjectSpace(evaluatedAt(document, actor, request.time, assets), anchor.object, channel, request.value)
  if (pinned?.velocity && channel === 'position')
    vec3.scaleAndAdd(value, value, pinned.velocity, pinned.from - request.time)
  if (pinned?.isLock) return withStepMoved(document, actor, pinned, channel, value, assets)
  if (pinned) return withPin(document, actor, pinned, { ...pinned, [channel]: value }, assets)
  return editActor(
    document,
    actor,
    (draft) => void Object.assign(draft.follows[follows.indexOf(anchor)], { [channel]: value }),
  )
}

function withPin(
  document: ProjectDocument,
  actor: Actor,
  removed: Pin | null,
  added: Pin | null,
  assets: Assets,
): ProjectDocument {
  const pins = currentPartOf(document, actor).pins.filter((other) => other !== removed)
  if (added) {
    const { control, from, to } = added
    if (to <= from) throw new Error('A pin must end later than it begins.')
    const clash = pins.find((other) => other.control === control && other.from < to && from < other.to)
    if (clash) {
      const end = isEndless(clash) ? 's on' : `to ${clash.to.toFixed(2)} s`
      throw new Error(`${control} is already pinned from ${clash.from.toFixed(2)} ${end}.`)
    }
    pins.push(added)
  }
  pins.sort((a, b) => a.from - b.from)
  return refusingCycles(withPartFields(document, actor, { pins }), assets)
}

function existingPin(
  document: ProjectDocument,
  actor: Actor,
  { control, time }: { control: string; time: number },
): Pin {
  const found = pinAt(currentPartOf(document, actor), ownControlName(control, actor.rig), time)
  if (!found) throw new Error(`${control.slice(0, 80)} has no pin at ${time} s.`)
  return found
}

function fastenable(actor: Actor, name: string, assets: Assets): Control {
  const control = controlOf(actor, name, assets)
  if (!isFastenable(control)) throw new Error(`${name} cannot be fastened: it has no place of its own in the scene.`)
  return control
}

function objectOf(
  document: ProjectDocument,
  owner: Actor,
  given: z.output<typeof objectField>,
  assets: Assets,
): ObjectRef {
  const actor = actorOf(document, given.actor ?? owner.name)
  return { actor: actor.name, joint: given.joint === undefined ? null : jointOf(actor, given.joint, assets) }
}

function anchorWhereItIs(evaluator: ActorEvaluator, { name, channels }: Control, object: ObjectRef | null): Anchor {
  const control = evaluator.control(name)
  const { position, rotation } = control
  const place = [...position.value]
  // A fastened foot no longer reaches down to the ground by itself.
  if (control.role === 'target') place[1] -= evaluator.chainOf(control)?.aim.metresReachedDown ?? 0
  return {
    control: name,
    object,
    position: inObjectSpace(evaluator, object, 'position', place) as Vec3,
    rotation: channels.includes('rotation')
      ? (inObjectSpace(evaluator, object, 'rotation', rotation.value) as Quat)
      : null,
  }
}

function inObjectSpace(
  evaluator: ActorEvaluator,
  object: ObjectRef | null,
  channel: ChannelName,
  inScene: readonly number[],
): number[] {
  const [space, value] = [new RigidSpace(), [...inScene]]
  if (object) evaluator.surroundings.locate(object, space)
  space.fromScene(channel, value)
  if (channel === 'rotation') quat.normalize(value, value)
  return value
}
