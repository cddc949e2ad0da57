import { LIMITS } from '../../document/limits.ts'
import { LOCAL_PARTS, type LocalPart } from '../../math/affine.ts'
import type { ImportedAnimation, NodeTrack } from '../../rig/model.ts'
import type { Accessors } from './accessors.ts'
import { FileFault, quoted } from './file-fault.ts'
import type { Hierarchy } from './hierarchy.ts'
import { type Gltf, itemAt } from './schema.ts'
import { uniqueNames } from './unique-names.ts'

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const

export const isLocalPart = (path: string): path is LocalPart => Object.hasOwn(LOCAL_PARTS, path)

export function readAnimations(json: Gltf, hierarchy: Hierarchy, accessors: Accessors): ImportedAnimation[] {
  const animations = json.animations ?? []
  const names = uniqueNames(animations.map(({ name }, index) => name || `Animation ${index + 1}`))
  // Channels share accessors, and each needs looking through only once.
  const soundTimes = new Set<Float32Array>()
  const soundValues = new Set<Float32Array>()

  return animations.map(({ channels, samplers }, index) => {
    const label = `animation ${quoted(names[index])}`
    const tracks = new Map<string, NodeTrack>()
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
      if (node < 0 || !isLocalPart(part)) continue

      const { width } = LOCAL_PARTS[part]
      const values = accessors.floats(output, width === 4 ? 'VEC4' : 'VEC3')
      if (values.length !== times.length * width * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
        throw new FileFault(`${label} has a track with ${times.length} key times for ${values.length / width} values`)
      }
      if (!soundValues.has(values) && !values.every(Number.isFinite)) {
        throw new FileFault(`${label} has a ${part} that is not a finite number`)
      }
      soundValues.add(values)
      tracks.set(`${node} ${part}`, { node, part, times, values, width, interpolation: INTERPOLATIONS[interpolation] })
    }
    return { name: names[index], duration, tracks: [...tracks.values()] }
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
