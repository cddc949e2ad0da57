// What a curve editor does to one key of one channel.
import { z } from 'zod'
import { axesOfKeys, axisSlopesAt, withAxes } from '../curves/axes.ts'
import { indexAtOrBefore, itemAt } from '../curves/keys.ts'
import { choiceField, numberField, secondsField } from '../document/fields.ts'
import type { KeyLayer } from '../document/layer.ts'
import { LIMITS } from '../document/limits.ts'
import { actorOf, controlOf, isEditable } from '../document/queries.ts'
import { CHANNEL_NAMES, isWeight } from '../rig/controls.ts'
import { currentPartOf, defineCommand, editPart } from './context.ts'
import { checkHasChannel, controlFields } from './control-values.ts'
import { isSameChannel } from './key-destination.ts'
import { withTangent } from './key-edits.ts'
import { checkIsNotLoop } from './layers.ts'

const STEEPEST = 1e6
const AXES = ['x', 'y', 'z'] as const

/** `value` is as the key stores it, in metres or degrees, and `slope` is that a second. A slope makes the tangent free. */
export const setCurveKey = defineCommand(
  z.strictObject({
    ...controlFields,
    channel: choiceField(CHANNEL_NAMES),
    layer: z.int().min(0).optional(),
    time: secondsField,
    axis: choiceField(AXES).optional(),
    value: numberField(-LIMITS.metres, LIMITS.metres).optional(),
    slope: numberField(-STEEPEST, STEEPEST).optional(),
    tangent: choiceField(['auto', 'flat', 'free']).optional(),
  }),
  (document, { channel, layer: wantedLayer, time, value, slope, tangent, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const control = controlOf(actor, command.control, assets)
    checkHasChannel(control, channel)
    if ((value ?? slope ?? tangent) === undefined) throw new Error('Give the key a "value", a "slope" or a "tangent".')
    if (slope !== undefined && tangent && tangent !== 'free') throw new Error('Only a free tangent takes a "slope".')
    if (channel !== 'value' && (value ?? slope) !== undefined && !command.axis)
      throw new Error(`Say which "axis" of the ${channel} is meant.`)
    const axis = channel === 'value' ? 0 : AXES.indexOf(command.axis ?? 'x')

    const part = currentPartOf(document, actor)
    const { layers } = part
    const wanted = wantedLayer === undefined ? undefined : layers[wantedLayer]
    if (wanted) checkIsNotLoop(wanted)
    if (wanted && !isEditable(part, wanted, control.name))
      throw new Error(`"${wanted.name}" is not heard for ${control.name}, so a change would not show.`)
    const trackIndices = layers.map((layer, i) =>
      layer.kind === 'keys' && (wantedLayer ?? i) === i && isEditable(part, layer, control.name)
        ? layer.tracks.findIndex(
            (track) => isSameChannel(track, { control: control.name, channel }) && itemAt(track.keys, time),
          )
        : -1,
    )
    const layerIndex = trackIndices.findLastIndex((index) => index >= 0)
    if (layerIndex < 0) throw new Error(`The ${channel} of ${control.name} has no key at ${time} s.`)
    const { blend, tracks } = layers[layerIndex] as KeyLayer
    if (isWeight(control) && value !== undefined && (value > 1 || value < (blend === 'add' ? -1 : 0)))
      throw new Error(`${control.name} is a weight, from 0 to 1.`)

    const { keys } = tracks[trackIndices[layerIndex]]
    const index = indexAtOrBefore(keys, time)
    const axes = axesOfKeys(keys.slice(0, index + 1))[index]
    const slopes = axisSlopesAt(keys, index, axes)
    const isFreed = slope !== undefined || tangent === 'free'
    let key = withAxes(
      isFreed ? { ...keys[index], isFree: true } : keys[index],
      axes.with(axis, value ?? axes[axis]),
      isFreed || keys[index].slope ? slopes.with(axis, slope ?? slopes[axis]) : undefined,
    )
    if (tangent && tangent !== 'free') key = withTangent(key, tangent)
    return editPart(document, actor, (draft) => {
      const layer = draft.layers[layerIndex] as KeyLayer
      layer.tracks[trackIndices[layerIndex]].keys = keys.with(index, key)
    })
  },
)
