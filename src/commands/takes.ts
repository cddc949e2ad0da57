import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import { areWithin, flagField, newNameField, secondsField, textField } from '../document/fields.ts'
import { areGapsWithin, areRotations, isRising } from '../document/integrity.ts'
import { layerFields, newTakeLayer } from '../document/layer.ts'
import { LIMITS } from '../document/limits.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, controlOf, currentClipOf } from '../document/queries.ts'
import { CUT_ENDS, endFields, type Span } from '../document/span.ts'
import { CHANNEL_NAMES, CHANNEL_WIDTHS, type ChannelName, type Control } from '../rig/controls.ts'
import { takesOf } from './chosen-spans.ts'
import { cleanedSpan } from './clean-up.ts'
import { defineCommand, edit, editPart } from './context.ts'
import { checkHasChannel, controlFields } from './control-values.ts'
import { type Storing, storingAt } from './stored-samples.ts'

// Checked by hand, as a long take has a million numbers.
const numbersField = z.custom<readonly number[]>(
  (numbers) => Array.isArray(numbers) && areWithin(numbers, LIMITS.metres),
  { error: `must be a flat list of numbers, each within ${LIMITS.metres} of zero` },
)
const samplesField = z.strictObject({
  position: numbersField.optional(),
  rotation: numbersField.optional(),
  value: numbersField.optional(),
})

const recordFields = z.strictObject({
  ...controlFields,
  take: newNameField,
  times: numbersField,
  samples: samplesField,
  raw: samplesField.optional(),
  gaps: z.array(z.strictObject({ from: secondsField, to: secondsField })).default([]),
  isCut: flagField.default(false),
  ...endFields,
  isStored: flagField.default(false),
  blend: layerFields.blend.optional(),
  isPunched: flagField.optional(),
  lapOf: newNameField.nullish(),
})

/**
 * Adds one control's performance to a take of the current clip, and starts the take if it is new.
 * Samples are in scene space unless `isStored`. Raw ones are cleaned up and played.
 */
export const record = defineCommand(recordFields, (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  const control = controlOf(actor, command.control, assets)
  const toStored: Storing = command.isStored ? () => {} : storingAt(document, actor, control, command, assets)
  const span = spanOf(command, control, toStored, assets)
  return editPart(document, actor, (part) => {
    const { take, blend = 'replace', isPunched = false, lapOf = null } = command
    // A hand that was lost over the seam finishes its lap after the next has begun.
    const top = part.layers.findLast(({ name, role }) => (lapOf === null ? role !== 'loop' : name === take))
    if (top?.kind === 'take' && top.name === take && top.blend === blend) top.spans.push(span)
    else part.layers.push({ ...newTakeLayer(take, [span], part.layers), blend, isPunched, lapOf })
    part.unkeyed = part.unkeyed.filter(({ control }) => control !== span.control)
  })
})

export const deleteTake = defineCommand(z.strictObject({ name: textField }), (document, { name }) => {
  findNamed(takesOf(currentClipOf(document)), name, 'take')
  return edit(document, (draft) => {
    for (const part of currentClipOf(draft).parts) {
      part.layers = part.layers.filter((layer) => layer.kind !== 'take' || layer.name !== name)
    }
  })
})

function spanOf(
  { times, samples, raw, gaps, isCut, startsWith, endsWith }: z.output<typeof recordFields>,
  control: Control,
  toStored: Storing,
  assets: Assets,
): Span {
  const [start, end] = [times[0], times[times.length - 1]]
  if (!(isRising(times) && start >= 0 && end <= LIMITS.clipSeconds)) {
    throw new Error(`"times" must be one or more rising times from 0 to ${LIMITS.clipSeconds} seconds.`)
  }
  if (!areGapsWithin(gaps, start, end)) throw new Error('A gap must run forwards, within "times".')
  const check = (channel: ChannelName, numbers: readonly number[]): void => {
    checkHasChannel(control, channel)
    const count = times.length * CHANNEL_WIDTHS[channel]
    if (numbers.length !== count) throw new Error(`${times.length} times need ${count} numbers for "${channel}".`)
    if (channel === 'rotation' && !areRotations(numbers)) {
      throw new Error('Each rotation of a take must be a quaternion of about unit length.')
    }
  }
  const store = (channel: ChannelName, numbers: readonly number[]): string => {
    const values = Float32Array.from(numbers)
    toStored(channel, values)
    return assets.addSamples(values)
  }
  const isCleanedUp = CHANNEL_NAMES.every((channel) => !samples[channel] || raw?.[channel])
  const tracks = CHANNEL_NAMES.flatMap((channel) => {
    const [playedNumbers, rawNumbers] = [samples[channel], raw?.[channel]]
    if (rawNumbers && !playedNumbers) throw new Error(`"raw" has a ${channel}, but "samples" has none.`)
    if (!playedNumbers) return []
    check(channel, playedNumbers)
    if (rawNumbers) check(channel, rawNumbers)
    const rawId = store(channel, rawNumbers ?? playedNumbers)
    // Nothing would read what the performer saw once the raw samples are cleaned up.
    return [{ channel, played: rawNumbers && !isCleanedUp ? store(channel, playedNumbers) : rawId, raw: rawId }]
  })
  if (tracks.length === 0) throw new Error(`"samples" needs one of: ${control.channels.join(', ')}.`)
  const secondsSinceStart = Float32Array.from(times, (time) => time - start)
  const span = {
    control: control.name,
    start,
    end,
    times: assets.addSamples(secondsSinceStart),
    tracks,
    gaps,
    isCut,
    ...(isCut ? CUT_ENDS : { startsWith, endsWith }),
  }
  return isCleanedUp ? cleanedSpan(span, assets) : span
}
