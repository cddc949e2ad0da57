import { LOCAL_PARTS, localPartAt } from '../../math/affine.ts'
import type { Model, NodeTrack, WeightsTrack } from '../../rig/model.ts'
import { BinaryChunk, insertFirstBuffer } from './binary-chunk.ts'
import { joinGlb, readContainer } from './container.ts'
import { isLocalPart } from './read-animations.ts'
import type { Gltf, GltfAccessor, GltfAnimation } from './schema.ts'
import { liftedNameOf } from './write-skins.ts'

export interface GlbClip {
  name: string
  /** The index of the model's own animation that the clip comes from. */
  fileAnimation: number | null
  /** At least one track, or null to keep the file's animation as it is. */
  tracks: readonly NodeTrack[] | null
  /** They take the place of the file's for their nodes. */
  weights?: readonly WeightsTrack[]
}

const FLOAT = 5126
const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const

/** The original file with `clips` as its animations. Its binary chunk is only added to, so all else survives. */
export function writeGlb(originalGlb: Uint8Array, model: Model, clips: readonly GlbClip[]): Uint8Array {
  const { json, binary, otherChunks } = readContainer(originalGlb)
  const chunk = new BinaryChunk()
  const ownsChunk = binary !== undefined && json.buffers?.[0] !== undefined && json.buffers[0].uri === undefined
  if (ownsChunk) chunk.append(binary.subarray(0, json.buffers?.[0].byteLength))
  else if (clips.some(({ tracks }) => tracks)) insertFirstBuffer(json)

  const animations = clips.map(({ name, fileAnimation, tracks, weights = [] }): GltfAnimation => {
    const original = fileAnimation === null ? undefined : json.animations?.[fileAnimation]
    if (original && !tracks) return { ...original, name }
    if (!tracks?.length) throw new Error(`The clip "${name}" has nothing to write.`)
    const animation = writeTracks(json, chunk, model, tracks, weights)
    if (original) carryOtherChannels(original, animation, model)
    return { ...original, ...animation, name }
  })
  json.animations = animations.length > 0 ? animations : undefined
  if (json.buffers && chunk.byteLength > 0) json.buffers[0].byteLength = chunk.byteLength
  return joinGlb(json, chunk.pieces, otherChunks)
}

function writeTracks(
  json: Gltf,
  chunk: BinaryChunk,
  model: Model,
  tracks: readonly NodeTrack[],
  weights: readonly WeightsTrack[],
): GltfAnimation {
  const all = [
    ...tracks.map((track) => ({ ...track, target: { node: model.fileNodes[track.node], path: track.part } })),
    ...weights.map((track) => ({
      ...track,
      width: 1,
      interpolation: 'linear' as const,
      target: { node: meshNodeOf(json, model, track.node), path: 'weights' },
    })),
  ]
  const floats = new Float32Array(all.reduce((sum, { times, values }) => sum + times.length + values.length, 0))
  const bufferView = chunk.appendView(json, new Uint8Array(floats.buffer))
  let at = 0
  const store = (values: Float32Array, shape: Pick<GltfAccessor, 'type' | 'count' | 'min' | 'max'>): number => {
    const byteOffset = at * Float32Array.BYTES_PER_ELEMENT
    floats.set(values, at)
    at += values.length
    json.accessors ??= []
    return json.accessors.push({ bufferView, byteOffset, componentType: FLOAT, ...shape }) - 1
  }

  for (const { node } of tracks) replaceMatrix(json, model, node)
  return {
    channels: all.map(({ target }, sampler) => ({ sampler, target })),
    samplers: all.map(({ times, values, width, interpolation }) => ({
      input: store(times, { type: 'SCALAR', count: times.length, min: [times[0]], max: [times[times.length - 1]] }),
      output: store(values, {
        type: width === 1 ? 'SCALAR' : width === 4 ? 'VEC4' : 'VEC3',
        count: values.length / width,
      }),
      interpolation: INTERPOLATIONS[interpolation],
    })),
  }
}

function meshNodeOf({ nodes = [] }: Gltf, model: Model, node: number): number {
  const own = model.fileNodes[node]
  return nodes[own].mesh === undefined ? nodes.findLastIndex(({ name }) => name === liftedNameOf(model, node)) : own
}

/** glTF forbids `matrix` on an animated node. */
function replaceMatrix(json: Gltf, { skeleton, fileNodes }: Model, node: number): void {
  const inFile = json.nodes?.[fileNodes[node]]
  if (!inFile?.matrix) return
  inFile.matrix = undefined
  for (const part of ['translation', 'rotation', 'scale'] as const) {
    const at = localPartAt(node, part)
    inFile[part] = [...skeleton.restLocals.subarray(at, at + LOCAL_PARTS[part].width)]
  }
}

/** Carries over what posing does not touch: other morph weights, pointers, and the nodes of other scenes. */
function carryOtherChannels(original: GltfAnimation, animation: GltfAnimation, model: Model): void {
  const posedNodes = new Set(model.fileNodes)
  const written = new Set(animation.channels.map(({ target }) => `/nodes/${target.node}/${target.path}`))
  for (const channel of original.channels) {
    const { node, path, extensions } = channel.target
    if (node !== undefined && posedNodes.has(node) && isLocalPart(path)) continue
    if (written.has(extensions?.KHR_animation_pointer?.pointer ?? `/nodes/${node}/${path}`)) continue
    animation.channels.push({ ...channel, sampler: animation.samplers.push(original.samplers[channel.sampler]) - 1 })
  }
}
