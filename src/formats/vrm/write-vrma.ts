// VRMC_vrm_animation 1.0: a GLB of bare nodes, and a table that says which is which bone or expression.
import type { SampledTrack } from '../../curves/sampled-track.ts'
import { localPartAt } from '../../math/affine.ts'
import type { NodeTrack } from '../../rig/model.ts'
import { childrenOf, type Skeleton } from '../../rig/skeleton.ts'
import { GENERATORS, GltfBuilder } from '../gltf/gltf-builder.ts'
import type { GltfNode } from '../gltf/schema.ts'
import { type Channel, writeAnimation } from '../gltf/write-animation.ts'
import { PRESETS } from './names.ts'

/** Its joints have VRM's names, and stand unturned in a T-pose, in metres. The first is the hips. */
interface Body {
  skeleton: Skeleton
  tracks: readonly NodeTrack[]
}

export interface Face {
  /** Each track is a translation whose X is the weight. */
  expressions: { name: string; track: SampledTrack }[]
  /** The turn from straight ahead of the head. */
  gaze: SampledTrack | null
}

const EXTENSION = 'VRMC_vrm_animation'

export function writeVrma(clipName: string, { skeleton, tracks }: Body, { expressions, gaze }: Face): Uint8Array {
  const nodes = skeleton.names.map((name, node): GltfNode => {
    const [at, children] = [localPartAt(node, 'translation'), childrenOf(skeleton, node)]
    const translation = [...skeleton.restLocals.subarray(at, at + 3)]
    return { name, translation, children: children.length > 0 ? children : undefined }
  })
  const tops = [0]
  const channels = tracks.map((track): Channel => ({ ...track, target: { node: track.node, path: track.part } }))
  const addMoved = (name: string, path: string, track: SampledTrack): { node: number } => {
    const node = nodes.push({ name }) - 1
    tops.push(node)
    channels.push({ ...track, target: { node, path } })
    return { node }
  }
  const tableOf = (isPreset: boolean): object =>
    Object.fromEntries(
      expressions
        .filter(({ name }) => PRESETS.includes(name) === isPreset)
        .map(({ name, track }) => [name, addMoved(`Expression ${name}`, 'translation', track)]),
    )
  const extension = {
    specVersion: '1.0',
    humanoid: { humanBones: Object.fromEntries(skeleton.names.map((name, node) => [name, { node }])) },
    expressions: expressions.length > 0 ? { preset: tableOf(true), custom: tableOf(false) } : undefined,
    lookAt: gaze ? addMoved('Look at', 'rotation', gaze) : undefined,
  }
  const asset = { version: '2.0', generator: GENERATORS.exported }
  const builder = new GltfBuilder({ asset, extensionsUsed: [EXTENSION], scene: 0, scenes: [{ nodes: tops }], nodes })
  Object.assign(builder.json, { extensions: { [EXTENSION]: extension } })
  builder.add('animations', { name: clipName, ...writeAnimation(builder, channels) })
  return builder.finish()
}
