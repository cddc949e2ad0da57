import type { Model, NodeTrack, WeightsTrack } from '../../rig/model.ts'
import { propertyOf } from './channel-targets.ts'
import { dropOldKeys } from './drop-keys.ts'
import { GENERATORS, GltfBuilder } from './gltf-builder.ts'
import { holdUnkeyedChannels } from './hold-channels.ts'
import { isLocalPart } from './read-animations.ts'
import type { GltfAnimation } from './schema.ts'
import { type Channel, channelsOf, writeAnimation } from './write-animation.ts'

export interface GlbClip {
  name: string
  /** The index of the file's animation that the clip comes from, and still keeps time with. */
  fileAnimation: number | null
  /** At least one track, or null to keep the file's animation as it is. */
  tracks: readonly NodeTrack[] | null
  /** They take the place of the file's for their nodes. */
  weights?: readonly WeightsTrack[]
}

/** The original file with `clips` as its animations. Only the keys that they replace are taken out of it. */
export function writeGlb(originalGlb: Uint8Array, model: Model, clips: readonly GlbClip[]): Uint8Array {
  const builder = GltfBuilder.from(originalGlb)
  const { json } = builder
  const plans = clips.map(({ name, fileAnimation, tracks, weights = [] }) => {
    const original = fileAnimation === null ? undefined : json.animations?.[fileAnimation]
    if (original && !tracks) return { name, kept: original, added: [] }
    if (!tracks?.length) throw new Error(`The clip "${name}" has nothing to write.`)
    const added = channelsOf(json, model, tracks, weights)
    return { name, kept: original ? otherChannelsOf(original, added, model) : { channels: [], samplers: [] }, added }
  })

  const keptSamplers = plans.flatMap(({ kept }) => kept.samplers)
  dropOldKeys(builder, keptSamplers)
  const animations = plans.map(({ name, kept, added }): GltfAnimation => {
    if (added.length === 0) return { ...kept, name }
    const { channels, samplers } = writeAnimation(builder, added)
    const carried = kept.channels.map((channel) => ({ ...channel, sampler: channel.sampler + samplers.length }))
    return { ...kept, name, channels: [...channels, ...carried], samplers: [...samplers, ...kept.samplers] }
  })
  json.animations = animations.length > 0 ? animations : undefined
  holdUnkeyedChannels(builder)
  if (json.asset?.generator === GENERATORS.converted) json.asset.generator = GENERATORS.exported
  return builder.finish()
}

/** What posing does not touch: other morph weights, pointers, and the nodes of other scenes. */
export function otherChannelsOf(original: GltfAnimation, added: readonly Channel[], model: Model): GltfAnimation {
  const posedNodes = new Set(model.fileNodes)
  const written = new Set(added.map(({ target }) => propertyOf(target)))
  const others = original.channels.filter(({ target }) => {
    const { node, path } = target
    const isPosed = node !== undefined && posedNodes.has(node) && isLocalPart(path)
    return !isPosed && !written.has(propertyOf(target))
  })
  return {
    ...original,
    channels: others.map((channel, sampler) => ({ ...channel, sampler })),
    samplers: others.map(({ sampler }) => original.samplers[sampler]),
  }
}
