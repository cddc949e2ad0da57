import { z } from 'zod'
import { itemAt, TWEENS, withItem } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { choiceField, secondsField, textField } from '../document/fields.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { actorOf, controlOf, editableTracksOf, jointOf } from '../document/queries.ts'
import { type ChannelName, type Control, jointControl, jointHandleControl, ownControlName } from '../rig/controls.ts'
import { withChannelPlaced } from './anchors.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt, withPartFields } from './context.ts'
import { actorFields, channelValuesOf, controlFields, valueFields } from './control-values.ts'
import { isSameChannel } from './key-destination.ts'
import type { KeyRequest } from './key-layers.ts'
import { withTracksChanged } from './key-timing.ts'

const keyFields = { ...controlFields, time: secondsField }

const tweenField = choiceField(TWEENS).optional()

export const key = defineCommand(
  z.strictObject({
    ...actorFields,
    control: textField.optional(),
    joint: textField.optional(),
    time: secondsField,
    ...valueFields,
    tween: tweenField,
  }),
  (document, command, assets) => {
    const { time, tween, joint } = command
    const actor = actorOf(document, command.actor)
    if ((joint === undefined) === (command.control === undefined))
      throw new Error('A key needs either a "control" or a "joint".')
    const { skeleton } = assets.modelOf(actor)
    const control =
      joint === undefined
        ? controlOf(actor, command.control ?? '', assets)
        : jointControl('joint', jointOf(actor, joint, assets), skeleton)
    if (joint !== undefined && command.position)
      throw new Error('An FK key takes a "rotation". To move a joint, use "moveJoint".')
    const given = channelValuesOf(control, command)
    const values = given.length > 0 ? given : valuesShown(document, actor, control, time, assets)
    const isStored = joint !== undefined && given.length > 0
    return withControlKeyed(document, actor, control, values, { time, tween, isStored }, assets)
  },
)

/** As dragging a joint: with IK on it pulls its parents, and otherwise only its children follow. */
export const moveJoint = defineCommand(
  z.strictObject({
    ...actorFields,
    joint: textField,
    time: secondsField,
    position: valueFields.position,
    rotation: valueFields.rotation,
    tween: tweenField,
  }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const node = jointOf(actor, command.joint, assets)
    const control = jointHandleControl(node, actor.rig, assets.modelOf(actor).skeleton)
    const values = channelValuesOf(control, command)
    if (values.length === 0) throw new Error('Give the joint a "position", a "rotation", or both.')
    return withControlKeyed(document, actor, control, values, command, assets)
  },
)

function withControlKeyed(
  document: ProjectDocument,
  actor: Actor,
  control: Control,
  values: [ChannelName, number[]][],
  { time, tween, isStored }: Omit<KeyRequest, 'value'>,
  assets: Assets,
): ProjectDocument {
  return values.reduce((earlier, [channel, value]) => {
    const ref = { control: control.name, channel }
    const keyed = withChannelPlaced(earlier, actor, ref, { time, value, tween, isStored }, assets)
    if (!currentPartOf(keyed, actor).unkeyed.some((moved) => isSameChannel(moved, ref))) return keyed
    return editPart(keyed, actor, (part) => {
      part.unkeyed = part.unkeyed.filter((moved) => !isSameChannel(moved, ref))
    })
  }, document)
}

/** Keying a control where it is must not stop a hand from following its forearm, or tie a joint to a place. */
function valuesShown(
  document: ProjectDocument,
  actor: Actor,
  { name }: Control,
  time: number,
  assets: Assets,
): [ChannelName, number[]][] {
  const live = evaluatedAt(document, actor, time, assets, { control: name }).control(name)
  const isEndFollowing = live.role === 'target' && live.chain?.type !== 'leg'
  const leftFree = isEndFollowing ? 'rotation' : ['chest', 'head', 'joint'].includes(live.role) ? 'position' : null
  const channels = live.channels.filter((channel) => channel !== leftFree || live[channel].isDriven)
  return channels.map((channel) => [channel, [...live[channel].value]])
}

export const deleteKey = defineCommand(z.strictObject(keyFields), (document, command) =>
  editKeyedTracks(document, command, ({ keys }) => keys.filter((other) => other !== itemAt(keys, command.time))),
)

export const setTween = defineCommand(
  z.strictObject({ ...keyFields, tween: choiceField(TWEENS) }),
  (document, command) =>
    editKeyedTracks(document, command, ({ keys }) => {
      const found = itemAt(keys, command.time)
      return found ? withItem(keys, { ...found, tween: command.tween }) : keys
    }),
)

/** Changes each of a control's tracks, once it is known that one of them has a key at the time. */
function editKeyedTracks(
  document: ProjectDocument,
  { actor: actorName, control: given, time }: { actor?: string; control: string; time: number },
  change: (track: KeyTrack) => KeyTrack['keys'],
): ProjectDocument {
  const actor: Actor = actorOf(document, actorName)
  const control = ownControlName(given, actor.rig)
  const part = currentPartOf(document, actor)
  const isKeyed = (track: KeyTrack): boolean => track.control === control && itemAt(track.keys, time) !== undefined
  if (!editableTracksOf(part).some(isKeyed)) throw new Error(`${control} has no key at ${time} s.`)
  const { layers } = withTracksChanged(part, (track) => (isKeyed(track) ? { ...track, keys: change(track) } : track))
  return withPartFields(document, actor, { layers })
}
