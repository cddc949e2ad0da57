import type { SampledTrack } from '../../curves/sampled-track.ts'
import { LOCAL_PARTS, localPartAt } from '../../math/affine.ts'
import type { Model, NodeTrack, WeightsTrack } from '../../rig/model.ts'
import type { GltfBuilder } from './gltf-builder.ts'
import { meshNodeOf } from './lift-mesh.ts'
import type { Gltf, GltfAccessor, GltfAnimation } from './schema.ts'

/** A track, and what it moves in the file. */
export interface Channel extends SampledTrack {
  target: { node: number; path: string }
}

const FLOAT = 5126
const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const

/** Aims a model's tracks at the nodes of its file, which are made ready to be animated. */
export function channelsOf(
  json: Gltf,
  model: Model,
  tracks: readonly NodeTrack[],
  weights: readonly WeightsTrack[],
): Channel[] {
  for (const { node } of tracks) replaceMatrix(json, model, node)
  return [
    ...tracks.map((track) => ({ ...track, target: { node: model.fileNodes[track.node], path: track.part } })),
    ...weights.map((track) => ({
      ...track,
      width: 1,
      interpolation: 'linear' as const,
      target: { node: meshNodeOf(json, model, track.node), path: 'weights' },
    })),
  ]
}

/** Stores the channels' keys in one buffer view. */
export function writeAnimation(builder: GltfBuilder, channels: readonly Channel[]): GltfAnimation {
  const floats = new Float32Array(channels.reduce((sum, { times, values }) => sum + times.length + values.length, 0))
  const bufferView = builder.addView(new Uint8Array(floats.buffer))
  let at = 0
  const store = (values: Float32Array, shape: Pick<GltfAccessor, 'type' | 'count' | 'min' | 'max'>): number => {
    const byteOffset = at * Float32Array.BYTES_PER_ELEMENT
    floats.set(values, at)
    at += values.length
    return builder.add('accessors', { bufferView, byteOffset, componentType: FLOAT, ...shape })
  }
  return {
    channels: channels.map(({ target }, sampler) => ({ sampler, target })),
    samplers: channels.map(({ times, values, width, interpolation }) => ({
      input: store(times, { type: 'SCALAR', count: times.length, min: [times[0]], max: [times[times.length - 1]] }),
      output: store(values, {
        type: width === 1 ? 'SCALAR' : width === 4 ? 'VEC4' : 'VEC3',
        count: values.length / width,
      }),
      interpolation: INTERPOLATIONS[interpolation],
    })),
  }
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
