// What the clips move, gathered by property.
import type { LocalPart } from '../../math/affine.ts'
import { remembered } from '../../math/remembered.ts'
import type { Morph, NodeTrack, WeightsTrack } from '../../rig/model.ts'
import { PERCENT } from './blend-shapes.ts'
import type { ObjectId } from './fbx-file.ts'
import { restOf, TRANSFORM_PROPERTIES } from './models.ts'
import type { Channel, Keys } from './takes.ts'
import type { FbxTree } from './tree.ts'

export interface FbxClip {
  name: string
  duration: number
  /** In the tree's units, with rotations as Euler degrees. */
  tracks: readonly NodeTrack[]
  weights: readonly WeightsTrack[]
}

export const channelKey = (node: number, part: LocalPart): string => `${node} ${part}`

export function transformChannels(clips: readonly FbxClip[], tree: FbxTree, models: readonly ObjectId[]): Channel[] {
  const channels = new Map<string, Channel & { keys: Keys[] }>()
  for (const [take, { tracks }] of clips.entries()) {
    for (const track of tracks) {
      const { node, part } = track
      const channel = remembered(channels, channelKey(node, part), () => ({
        target: models[node],
        property: TRANSFORM_PROPERTIES[part],
        rest: restOf(tree.skeleton, node, part),
        keys: [],
      }))
      channel.keys[take] = track
    }
  }
  return [...channels.values()]
}

/** `shapes` has the blend shape channel of each of a node's morph targets. */
export function shapeChannels(
  clips: readonly FbxClip[],
  node: number,
  morphs: readonly Morph[],
  shapes: readonly ObjectId[],
): Channel[] {
  const tracks = clips.map(({ weights }) => weights.find((track) => track.node === node))
  return morphs.flatMap(({ restWeight }, target) => {
    const keys = tracks.map((track) => track && percentKeys(track, target, morphs.length))
    const rest = Math.fround(restWeight) * PERCENT
    const isMoved = keys.some((each) => each?.values.some((value) => value !== rest))
    return isMoved ? { target: shapes[target], property: 'DeformPercent', rest: [rest], keys } : []
  })
}

/** A run of equal keys keeps only its ends. */
function percentKeys({ times, values }: WeightsTrack, target: number, width: number): Keys & { values: number[] } {
  const percentAt = (key: number): number => values[key * width + target] * PERCENT
  const kept = [...times.keys()].filter(
    (key) => percentAt(key - 1) !== percentAt(key) || percentAt(key + 1) !== percentAt(key),
  )
  return { times: kept.map((key) => times[key]), values: kept.map(percentAt) }
}
