// Corrections that are worked out for every frame of a clip, made into tracks of offsets.
import { fitTrack, fittingTrack } from '../curves/fit-track.ts'
import { sampleKeys } from '../curves/key-curve.ts'
import { SAME_TIME } from '../curves/keys.ts'
import { noOffset } from '../curves/seam.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { type KeyLayer, type Layer, type LayerRole, newRoleLayer, topPlaceIn } from '../document/layer.ts'
import { isHeard } from '../document/queries.ts'
import { addOffset } from '../evaluate/sources.ts'
import type { Measured } from '../math/work.ts'
import { between } from '../math/work.ts'
import type { Frames } from '../review/frames.ts'
import { currentPartOf, editPart } from './context.ts'
import { type ChannelRef, isSameChannel } from './key-destination.ts'

/** In metres or radians. */
const ADDED_TOLERANCE = 3e-4

export interface Offsets extends ChannelRef {
  /** One for each frame. */
  values: number[][]
}

/** A key on every frame, which is quick to make for a trial. */
export function unfitted({ control, channel, values }: Offsets, { secondsEach }: Frames): KeyTrack {
  return {
    control,
    channel,
    keys: values.map((value, frame) => ({ time: frame * secondsEach, value, tween: 'linear' })),
  }
}

/** Few keys, within `tolerance` metres or radians. Offsets that are all smaller than that get no track. */
export function* fittingOffsets(all: readonly Offsets[], frames: Frames, tolerance: number): Measured<KeyTrack[]> {
  const times = Array.from({ length: frames.count }, (_, frame) => frame * frames.secondsEach)
  const tracks: KeyTrack[] = []
  for (const [i, { control, channel, values }] of all.entries()) {
    if (values.every(([x, y, z]) => Math.hypot(x, y, z) < tolerance)) continue
    const samples = { times, values: values.flat(), width: values[0].length }
    const keys = yield* between(i / all.length, i / all.length, fittingTrack(samples, tolerance))
    tracks.push({ control, channel, keys })
  }
  return tracks
}

/** Adds offsets for the frames from `firstFrame` on to those of the layer with a role, and leaves its other keys alone. */
export function withOffsetsAdded(
  document: ProjectDocument,
  actor: Actor,
  role: LayerRole,
  { values, ...ref }: Offsets,
  firstFrame: number,
  { secondsEach }: Frames,
): ProjectDocument {
  const part = currentPartOf(document, actor)
  const top = topPlaceIn(part.layers)
  const playsInFull = (layer: Layer): boolean => layer.weight === 1 && isHeard(part, layer, ref.control)
  const index = part.layers.findLastIndex((layer, i) => layer.role === role && i >= top - 1 && playsInFull(layer))
  const { tracks = [] } = (part.layers[index] ?? {}) as Partial<KeyLayer>
  const old = tracks.find((track) => isSameChannel(track, ref))
  const times = values.map((_, frame) => (firstFrame + frame) * secondsEach)
  const width = values[0].length
  const sums = values.flatMap((offset, frame) => {
    const value = noOffset(width)
    if (old) sampleKeys(old.keys, times[frame], value)
    addOffset(value, offset, 1)
    return value
  })
  const keys = [
    ...(old?.keys.filter(({ time }) => time < times[0] - SAME_TIME) ?? []),
    ...fitTrack({ times, values: sums, width }, ADDED_TOLERANCE),
    ...(old?.keys.filter(({ time }) => time > times[times.length - 1] + SAME_TIME) ?? []),
  ]
  const changed = old ? tracks.with(tracks.indexOf(old), { ...old, keys }) : [...tracks, { ...ref, keys }]
  return editPart(document, actor, ({ layers }) => {
    if (index >= 0) Object.assign(layers[index], { tracks: changed })
    else layers.splice(role === 'pushes' ? top : layers.length, 0, newRoleLayer(layers, role, changed))
  })
}
