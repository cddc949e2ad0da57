// Trimming, retiming and reversing, which are one thing.

import { vec3 } from 'gl-matrix'
import { fitTrack } from '../../curves/fit-track.ts'
import { JUMP_SECONDS, SAME_TIME } from '../../curves/keys.ts'
import { noOffset, offsetBetween } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import { type Retiming, retimed, sourceTime } from '../../document/base-edit.ts'
import type { Actor, Part, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { LIMITS } from '../../document/limits.ts'
import { actorOf, currentClipOf, durationOf, endsOf, keyTracksOf, spansOf } from '../../document/queries.ts'
import { clamp } from '../../math/scalar.ts'
import { currentPartOf, edit } from '../context.ts'
import type { ChannelRef } from '../key-destination.ts'
import { drivenChannelsOf, frameTimesOf, freeShareOf, sceneOf, storedValueOf, withOffsets } from './channels.ts'
import { retimedPart } from './retimed-part.ts'

/** In metres, radians or the unit of a value. */
const TOLERANCE = 1e-4
/** Under a pin that is nearly in full force, no offset shows. */
const LEAST_FREE_SHARE = 1e-3
/** A long clip is first tried at about so many frames, and beside each thing that begins or ends in it. */
const PROBES = 120
const BESIDE_SECONDS = [-0.2, -0.1, -JUMP_SECONDS, JUMP_SECONDS, 0.1, 0.2]

/**
 * Keys, takes and pins are moved as they are. A take holds after its end and not before its start, and an ease can be
 * cut through, so what then differs from before is made up by a layer of offsets, which has this `role`.
 */
export function withClipRetimed(
  before: ProjectDocument,
  retiming: Retiming,
  role: 'trim' | 'reverse' | null,
  assets: Assets,
): ProjectDocument {
  const clipSeconds = durationOf(currentClipOf(before), before, assets)
  const parts = currentClipOf(before).parts.map((part) =>
    retimedPart(part, actorOf(before, part.actor), retiming, clipSeconds, assets),
  )
  const moved = edit(before, (draft) => {
    const clip = Object.assign(currentClipOf(draft), { parts })
    delete clip.leastSeconds
    if (clip.loopBlendSeconds)
      clip.loopBlendSeconds = Math.min(
        (clip.loopBlendSeconds * retiming.seconds) / Math.abs(retiming.to - retiming.from),
        LIMITS.clipSeconds,
      )
    // A sound is neither stretched nor reversed, but it begins at the same moment of the motion.
    if (clip.sound && retiming.from < retiming.to)
      clip.sound.start = clamp(retimed(retiming, clip.sound.start), -LIMITS.clipSeconds, LIMITS.clipSeconds)
  })
  const matched = parts.reduce(
    (document, { actor }) =>
      role ? withPosesMatched(document, before, actorOf(before, actor), retiming, role, assets) : document,
    moved,
  )
  if (durationOf(currentClipOf(matched), matched, assets) > retiming.seconds - SAME_TIME) return matched
  return edit(matched, (draft) => void Object.assign(currentClipOf(draft), { leastSeconds: retiming.seconds }))
}

function withPosesMatched(
  moved: ProjectDocument,
  before: ProjectDocument,
  actor: Actor,
  retiming: Retiming,
  role: 'trim' | 'reverse',
  assets: Assets,
): ProjectDocument {
  const { seconds } = retiming
  const source = sceneOf(before, assets)
  const edges = edgesOf(currentPartOf(before, actor)).map((time) => retimed(retiming, time))
  const beside = (shifts: number[]): number[] =>
    edges.flatMap((edge) => shifts.map((shift) => edge + shift)).filter((time) => time > 0 && time < seconds)
  const offsetsAt = (document: ProjectDocument, channels: ChannelRef[], times: number[]): number[][][] => {
    const scene = sceneOf(document, assets)
    const [was, is] = [source, scene].map((each) => each.actorNamed(actor.name))
    for (const { control } of channels) is.control(control)
    const columns = channels.map((): number[][] => [])
    for (const time of times) {
      source.evaluateWithControls(sourceTime(retiming, time))
      scene.evaluateWithControls(time)
      for (const [i, ref] of channels.entries()) {
        const [share, shown] = [freeShareOf(is, ref, time), storedValueOf(is, ref)]
        const held = columns[i].at(-1) ?? noOffset(shown.length)
        columns[i].push(share < LEAST_FREE_SHARE ? held : offsetBetween(shown, storedValueOf(was, ref), 1 / share))
      }
    }
    return columns
  }
  const probes = [...Array.from({ length: PROBES + 1 }, (_, i) => (seconds * i) / PROBES), ...beside(BESIDE_SECONDS)]
  let document = moved
  for (let groups = drivenChannelsOf(source.actorNamed(actor.name)); groups.length > 0; ) {
    const all = groups.flat()
    const probed = offsetsAt(document, all, probes)
    const differs = (ref: ChannelRef): boolean => probed[all.indexOf(ref)].some(isNoticeable)
    const first = groups.findIndex((group) => group.some(differs))
    if (first < 0) break
    const channels = groups[first].filter(differs)
    const isClear = (time: number): boolean => edges.every((edge) => Math.abs(edge - time) > 2 * JUMP_SECONDS)
    const times = [
      ...new Set([
        0,
        seconds,
        ...frameTimesOf(seconds).slice(0, -1).filter(isClear),
        ...beside([-JUMP_SECONDS / 2, JUMP_SECONDS / 2]).map((time) => Number(time.toFixed(6))),
      ]),
    ]
    times.sort((a, b) => a - b)
    const tracks = offsetsAt(document, channels, times).map(
      (offsets, i): KeyTrack => ({
        ...channels[i],
        keys: fitTrack({ times, values: offsets.flat(), width: offsets[0].length }, TOLERANCE),
      }),
    )
    document = withOffsets(document, actor, role, tracks, document === moved)
    groups = groups.slice(first + 1)
  }
  return document
}

function isNoticeable(offset: readonly number[]): boolean {
  return (
    (offset.length === 1 ? Math.abs(offset[0]) : vec3.length(offset) * (offset.length === 4 ? 2 : 1)) > 2 * TOLERANCE
  )
}

/** The times at which something begins or ends. */
function edgesOf(part: Part): number[] {
  const times = [
    ...keyTracksOf(part).flatMap(({ start }) => start ?? []),
    ...spansOf(part).flatMap(({ start, end }) => [start, end]),
    ...part.pins.flatMap(endsOf),
    ...part.modes.flatMap(({ switches }) => switches.map(({ time }) => time)),
  ]
  return [...new Set(times)]
}
