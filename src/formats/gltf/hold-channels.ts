// Blender, among others, leaves what a clip does not key where the clip before put it.
import { quat } from 'gl-matrix'
import { propertyOf } from './channel-targets.ts'
import type { GltfBuilder } from './gltf-builder.ts'
import { morphCountOf } from './read-morphs.ts'
import type { Gltf, GltfAnimation } from './schema.ts'
import { type Channel, writeAnimation } from './write-animation.ts'

/** Gives each of a file's animations one key, at rest, on every channel of a node that only others have. */
export function holdUnkeyedChannels(builder: GltfBuilder): void {
  const { json } = builder
  const { animations = [] } = json
  const owned = animations.map(({ channels }) => new Set(channels.map(({ target }) => propertyOf(target))))
  const ofNodes = animations.flatMap(({ channels }) => channels).filter(({ target }) => target.node !== undefined)
  const targets = new Map(ofNodes.map(({ target }) => [propertyOf(target), target]))
  const wanted = [...targets]
    .filter(([property]) => owned.some((own) => !own.has(property)))
    .flatMap(([, { node = 0, path }]) => restChannelOf(json, node, path))
  if (wanted.length === 0) return
  // The animations share the keys.
  const held = writeAnimation(builder, wanted)
  json.animations = animations.map((animation, index): GltfAnimation => {
    const lacking = held.channels.filter(({ target }) => !owned[index].has(propertyOf(target)))
    const first = animation.samplers.length
    return {
      ...animation,
      channels: [...animation.channels, ...lacking.map(({ target }, i) => ({ sampler: first + i, target }))],
      samplers: [...animation.samplers, ...lacking.map(({ sampler }) => held.samplers[sampler])],
    }
  })
}

function restChannelOf({ nodes = [], meshes = [] }: Gltf, node: number, path: string): Channel[] {
  const {
    matrix,
    translation = [0, 0, 0],
    rotation = [0, 0, 0, 1],
    scale = [1, 1, 1],
    mesh = -1,
    weights,
  } = nodes[node]
  const key = (values: ArrayLike<number>, width: number): Channel[] => [
    {
      target: { node, path },
      times: Float32Array.of(0),
      values: Float32Array.from(values),
      width,
      interpolation: 'linear',
    },
  ]
  if (path === 'weights') {
    const length = meshes[mesh] ? morphCountOf(meshes[mesh]) : 0
    const rest = Array.from({ length }, (_, target) => (weights ?? meshes[mesh].weights)?.[target] ?? 0)
    return length > 0 ? key(rest, 1) : []
  }
  // Only a file that broke the rules as it came in animates a node that has a matrix.
  if (matrix) return []
  if (path === 'rotation') return key(quat.normalize(quat.create(), rotation), 4)
  return path === 'translation' ? key(translation, 3) : path === 'scale' ? key(scale, 3) : []
}
