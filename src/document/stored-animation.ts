// An animation that is in no model's file, as a retargeted one. It is kept as samples, so it plays the same for ever.

import { z } from 'zod'
import { LOCAL_PARTS, type LocalPart } from '../math/affine.ts'
import { remembered } from '../math/remembered.ts'
import { joined } from '../math/typed-arrays.ts'
import type { ImportedAnimation, NodeTrack } from '../rig/model.ts'
import type { Assets } from './assets.ts'
import type { Actor, AssetId, Part } from './document.ts'

export interface StoredAnimation {
  /** The time of each frame, and then each track's value on each frame. */
  samples: AssetId
  tracks: { node: number; part: LocalPart }[]
}

export const storedAnimationSchema: z.ZodType<StoredAnimation> = z.strictObject({
  samples: z.string(),
  tracks: z.array(z.strictObject({ node: z.int().min(0), part: z.enum(['translation', 'rotation', 'scale']) })),
})

const known = new WeakMap<StoredAnimation, ImportedAnimation>()

export const numbersInFrame = ({ tracks }: Pick<StoredAnimation, 'tracks'>): number =>
  tracks.reduce((count, { part }) => count + LOCAL_PARTS[part].width, 1)

/** Every track has a value at each of the times. */
export function storeAnimation(
  times: Float32Array,
  tracks: readonly Pick<NodeTrack, 'node' | 'part' | 'values'>[],
  assets: Assets,
): StoredAnimation {
  const samples = joined(Float32Array, [times, ...tracks.map(({ values }) => values)])
  return { samples: assets.addSamples(samples), tracks: tracks.map(({ node, part }) => ({ node, part })) }
}

export function timesOf(stored: StoredAnimation, assets: Assets): Float32Array {
  const samples = assets.samples(stored.samples)
  return samples.subarray(0, samples.length / numbersInFrame(stored))
}

export function animationOfStored(stored: StoredAnimation, assets: Assets): ImportedAnimation {
  return remembered(known, stored, () => {
    const [samples, times] = [assets.samples(stored.samples), timesOf(stored, assets)]
    let end = times.length
    const tracks = stored.tracks.map(({ node, part }): NodeTrack => {
      const { width } = LOCAL_PARTS[part]
      const start = end
      end += width * times.length
      return { node, part, width, times, values: samples.subarray(start, end), interpolation: 'linear' }
    })
    return { name: '', duration: times[times.length - 1], tracks, morphTracks: [] }
  })
}

/** The animation under a part before any edit, whether it is in the actor's file or stored. */
export function uneditedBaseOf({ baseAnimation }: Part, actor: Actor, assets: Assets): ImportedAnimation | null {
  if (baseAnimation === null) return null
  if (typeof baseAnimation === 'number') return assets.modelOf(actor).animations[baseAnimation]
  return animationOfStored(baseAnimation, assets)
}

/** The index of the model's own animation that a part rests on, if it rests on one. */
export const fileAnimationOf = ({ baseAnimation }: Part): number | null =>
  typeof baseAnimation === 'number' ? baseAnimation : null

export const storedAnimationOf = ({ baseAnimation }: Part): StoredAnimation | null =>
  typeof baseAnimation === 'number' ? null : baseAnimation
