import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import { isBumpKey, withBumps } from '../curves/bump.ts'
import { SAME_TIME } from '../curves/keys.ts'
import type { Part } from '../document/document.ts'
import { flagField, numberField, positionField, secondsField } from '../document/fields.ts'
import { type KeyLayer, newRoleLayer } from '../document/layer.ts'
import { actorOf, controlOf, controlsIn, currentClipOf, durationOf, isHeard } from '../document/queries.ts'
import { newVec3 } from '../math/geometry.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { checkHasChannel, controlFields } from './control-values.ts'
import { type ChannelRef, isSameChannel } from './key-destination.ts'

export const DEFAULT_FALLOFF_SECONDS = 0.4

/**
 * Moves a control by `offset` at `time`, and by less and less for `falloff` seconds to each side.
 * It is an offset over all that is there, so the samples of a take stay free to be cleaned up in another way.
 */
export const pushPath = defineCommand(
  z.strictObject({
    ...controlFields,
    time: secondsField,
    offset: positionField,
    falloff: numberField(0.02, 60, 'seconds').default(DEFAULT_FALLOFF_SECONDS),
    loop: flagField.default(false),
  }),
  (document, { time, offset, falloff, loop, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const control = controlOf(actor, command.control, assets)
    checkHasChannel(control, 'position')
    const end = durationOf(currentClipOf(document), document, assets)
    if (end === 0) throw new Error('The clip has no length yet, so there is no path to push.')
    if (time > end + SAME_TIME) throw new Error(`The clip ends at ${end.toFixed(2)} s, and so does the path.`)
    const { position } = evaluatedAt(document, actor, time, assets, { control: control.name }).control(control.name)
    if (position.isFastenedAt(time))
      throw new Error(
        `${control.name} is pinned or follows an object at ${time.toFixed(2)} s, so a push would not show.`,
      )
    if (offset.every((metres) => metres === 0)) return document

    const [from, to] = [[...position.value], vec3.add(newVec3(), position.value, offset) as number[]]
    position.plane?.confine('position', to)
    for (const point of [from, to]) position.space.fromScene('position', point)
    // In a loop, a push that reached right round would add to itself.
    const bump = { seconds: loop ? Math.min(falloff, end) : falloff, offset: to.map((metres, i) => metres - from[i]) }
    const bumps = (loop ? [time - end, time, time + end] : [time]).map((at) => ({ ...bump, time: at }))

    const ref: ChannelRef = { control: control.name, channel: 'position' }
    const layerIndex = layerForPush(currentPartOf(document, actor), ref)
    const { tracks = [] } = (currentPartOf(document, actor).layers[layerIndex] ?? {}) as Partial<KeyLayer>
    const track = { ...ref, keys: withBumps(tracks.find((each) => isSameChannel(each, ref))?.keys ?? [], bumps, end) }
    return editPart(document, actor, ({ layers }) => {
      const layer = layers[layerIndex]
      if (layer?.kind === 'keys') layer.tracks = [...tracks.filter((other) => !isSameChannel(other, ref)), track]
      else layers.push(newRoleLayer(layers, 'pushes', [track]))
    })
  },
)

/** The last layer of pushes, if nothing lies over it for this control and it still plays as pushes left it. Else -1. */
function layerForPush(part: Part, ref: ChannelRef): number {
  const index = part.layers.findLastIndex(({ role }) => role === 'pushes')
  const layer = part.layers[index]
  if (layer?.kind !== 'keys') return -1
  const track = layer.tracks.find((each) => isSameChannel(each, ref))
  const isCovered = part.layers
    .slice(index + 1)
    .some((above) => above.role !== 'loop' && controlsIn(above).includes(ref.control))
  const playsInFull = isHeard(part, layer, ref.control) && layer.weight === 1 && layer.fadeSeconds === 0
  const isAsPushed = !track || (track.start === undefined && track.keys.every(isBumpKey))
  return playsInFull && isAsPushed && !isCovered ? index : -1
}
