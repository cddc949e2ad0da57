import { z } from 'zod'
import { itemAt, TWEENS, withItem } from '../curves/keys.ts'
import type { Actor, KeyTrack, ProjectDocument } from '../document/document.ts'
import { choiceField, secondsField } from '../document/fields.ts'
import { actorOf, controlOf, keyTracksOf } from '../document/queries.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { channelValuesOf, controlFields, valueFields } from './control-values.ts'
import { isSameChannel, withChannelKeyed } from './key-layers.ts'

const keyFields = { ...controlFields, time: secondsField }

export const key = defineCommand(
  z.strictObject({ ...keyFields, ...valueFields, tween: choiceField(TWEENS).optional() }),
  (document, command, assets) => {
    const { time, tween } = command
    const actor = actorOf(document, command.actor)
    const control = controlOf(actor, command.control)
    const values = channelValuesOf(control, command)
    if (values.length === 0) {
      const live = evaluatedAt(document, actor, time, assets).control(control.name)
      // Keying a hand where it is must not stop it from following its forearm.
      const isFollowing = control.role === 'target' && control.chain?.type === 'arm' && !live.rotation.isDriven
      for (const channel of control.channels) {
        if (!(isFollowing && channel === 'rotation')) values.push([channel, [...live[channel].value]])
      }
    }
    return values.reduce((earlier, [channel, valueInScene]) => {
      const ref = { control: control.name, channel }
      const keyed = withChannelKeyed(earlier, actor, ref, { time, valueInScene, tween }, assets)
      if (!currentPartOf(keyed, actor).unkeyed.some((moved) => isSameChannel(moved, ref))) return keyed
      return editPart(keyed, actor, (part) => {
        part.unkeyed = part.unkeyed.filter((moved) => !isSameChannel(moved, ref))
      })
    }, document)
  },
)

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
  { actor: actorName, control, time }: { actor?: string; control: string; time: number },
  change: (track: KeyTrack) => KeyTrack['keys'],
): ProjectDocument {
  const actor: Actor = actorOf(document, actorName)
  controlOf(actor, control)
  const part = currentPartOf(document, actor)
  const isKeyed = (track: KeyTrack): boolean => track.control === control && itemAt(track.keys, time) !== undefined
  if (!keyTracksOf(part).some(isKeyed)) throw new Error(`${control} has no key at ${time} s.`)
  const layers = part.layers.map((layer) => {
    if (layer.kind !== 'keys') return layer
    const tracks = layer.tracks.map((track) => (isKeyed(track) ? { ...track, keys: change(track) } : track))
    return { ...layer, tracks: tracks.filter(({ keys }) => keys.length > 0) }
  })
  return editPart(document, actor, (draft) => {
    draft.layers = layers.filter((layer) => layer.kind !== 'keys' || layer.tracks.length > 0)
  })
}
