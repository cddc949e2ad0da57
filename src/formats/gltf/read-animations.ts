import { LIMITS } from '../../document/limits.ts'
import { LOCAL_PARTS, type LocalPart } from '../../math/affine.ts'
import type { ImportedAnimation, Morph, MorphTrack, NodeTrack } from '../../rig/model.ts'
import { FileFault, quoted } from '../file-fault.ts'
import { uniqueNames } from '../unique-names.ts'
import type { Accessors } from './accessors.ts'
import type { Hierarchy } from './hierarchy.ts'
import { type Gltf, itemAt } from './schema.ts'

/** Channels can share their samples, so a small file can ask for any number. */
const MOST_MORPH_TRACKS = 1_000_000

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const

export const isLocalPart = (path: string): path is LocalPart => Object.hasOwn(LOCAL_PARTS, path)

export function readAnimations(
  json: Gltf,
  hierarchy: Hierarchy,
  accessors: Accessors,
  morphsByNode: readonly Morph[][],
): ImportedAnimation[] {
  const animations = json.animations ?? []
  const names = uniqueNames(animations.map(({ name }, index) => name || `Animation ${index + 1}`))
  // Channels share accessors, and each needs looking through only once.
  const soundTimes = new Set<Float32Array>()
  const soundValues = new Set<Float32Array>()
  let morphTrackCount = 0

  return animations.map(({ channels, samplers }, index) => {
    const label = `animation ${quoted(names[index])}`
    const tracks = new Map<string, NodeTrack>()
    const morphTracks = new Map<number, MorphTrack[]>()
    let duration = 0
    for (const { sampler, target } of channels) {
      const { input, output, interpolation = 'LINEAR' } = itemAt(samplers, sampler, 'animation sampler')
      const times = accessors.floats(input, 'SCALAR')
      if (!soundTimes.has(times)) soundTimes.add(checkTimes(times, label))
      itemAt(json.accessors, output, 'accessor')
      duration = Math.max(duration, times[times.length - 1])
      const part = target.path
      if (target.node === undefined) continue
      itemAt(json.nodes, target.node, 'node')
      const node = hierarchy.nodesByFileNode[target.node]
      if (node < 0) continue
      const width = isLocalPart(part) ? LOCAL_PARTS[part].width : part === 'weights' ? morphsByNode[node].length : 0
      if (width === 0) continue

      const values = accessors.floats(output, isLocalPart(part) ? (width === 4 ? 'VEC4' : 'VEC3') : 'SCALAR')
      if (values.length !== times.length * width * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
        throw new FileFault(`${label} has a track with ${times.length} key times for ${values.length / width} values`)
      }
      if (!soundValues.has(values) && !values.every(Number.isFinite)) {
        throw new FileFault(`${label} has a ${isLocalPart(part) ? part : 'morph weight'} that is not a finite number`)
      }
      soundValues.add(values)
      const track = { node, times, interpolation: INTERPOLATIONS[interpolation] }
      if (isLocalPart(part)) {
        tracks.set(`${node} ${part}`, { ...track, part, values, width })
        continue
      }
      morphTrackCount += width
      if (morphTrackCount > MOST_MORPH_TRACKS) {
        throw new FileFault(`it has more morph tracks than the limit of ${MOST_MORPH_TRACKS}`)
      }
      const columns = accessors.columns(output, width)
      morphTracks.set(
        node,
        columns.map((column, target) => ({ ...track, target, values: column, width: 1 })),
      )
    }
    return { name: names[index], duration, tracks: [...tracks.values()], morphTracks: [...morphTracks.values()].flat() }
  })
}

function checkTimes(times: Float32Array, label: string): Float32Array {
  if (times.length === 0) throw new FileFault(`${label} has a track with no keys`)
  if (!times.every(Number.isFinite)) throw new FileFault(`${label} has a key time that is not a finite number`)
  if (times.some((time, key) => time < times[key - 1])) throw new FileFault(`${label} has key times that go backwards`)
  const seconds = times[times.length - 1]
  if (seconds > LIMITS.clipSeconds) {
    throw new FileFault(`${label} lasts ${seconds} seconds, and the limit is ${LIMITS.clipSeconds}`)
  }
  return times
}
