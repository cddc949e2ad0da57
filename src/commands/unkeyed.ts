// Moves made with autokey off. They are in the document so that they are undone and saved like anything else.
import { z } from 'zod'
import { TWEENS } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { choiceField, secondsField } from '../document/fields.ts'
import { actorOf, controlOf, currentClipOf } from '../document/queries.ts'
import { withChannelPlaced } from './anchors.ts'
import { currentPartOf, defineCommand, edit, editPart, evaluatedAt } from './context.ts'
import { channelValuesOf, controlFields, valueFields } from './control-values.ts'
import { type ChannelRef, isSameChannel } from './key-destination.ts'
import { inKeyingOrder } from './key-layers.ts'

export const move = defineCommand(
  z.strictObject({ ...controlFields, time: secondsField, ...valueFields }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const control = controlOf(actor, command.control, assets)
    const values = channelValuesOf(control, command)
    if (values.length === 0) throw new Error(`Give ${control.name} one of: ${control.channels.join(', ')}.`)
    return values.reduce(
      (earlier, [channel, valueInScene]) =>
        withChannelMoved(earlier, actor, { control: control.name, channel }, command.time, valueInScene, assets),
      document,
    )
  },
)

export function withChannelMoved(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  time: number,
  valueInScene: readonly number[],
  assets: Assets,
): ProjectDocument {
  const stored = [...valueInScene]
  const { space } = evaluatedAt(document, actor, time, assets, { showsUnkeyed: true, control: ref.control }).control(
    ref.control,
  )[ref.channel]
  space.fromScene(ref.channel, stored)
  return editPart(document, actor, (part) => {
    part.unkeyed = [...part.unkeyed.filter((moved) => !isSameChannel(moved, ref)), { ...ref, stored }]
  })
}

export const keyMoves = defineCommand(
  z.strictObject({ time: secondsField, tween: choiceField(TWEENS).optional() }),
  (document, { time, tween }, assets) => {
    let keyed = document
    for (const actor of document.actors) {
      const { unkeyed } = currentPartOf(document, actor)
      if (unkeyed.length === 0) continue
      // In the order of evaluation, so that each key is measured against the keys that it rides on.
      const { listed } = evaluatedAt(document, actor, time, assets, { showsUnkeyed: true }).controls
      const channels = listed.flatMap((control) => control.channels.map((channel) => ({ control, channel })))
      for (const { control, channel } of inKeyingOrder(channels)) {
        const ref = { control: control.name, channel }
        if (!unkeyed.some((moved) => isSameChannel(moved, ref))) continue
        keyed = withChannelPlaced(keyed, actor, ref, { time, value: control[channel].value, tween }, assets)
      }
    }
    return withoutMoves(keyed)
  },
)

export const revertMoves = defineCommand(z.strictObject({}), withoutMoves)

function withoutMoves(document: ProjectDocument): ProjectDocument {
  return edit(document, (draft) => {
    for (const part of currentClipOf(draft).parts) if (part.unkeyed.length > 0) part.unkeyed = []
  })
}
