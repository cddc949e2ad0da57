import { type mat3, vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import { quoted } from '../gltf/file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import { addTo, finiteFloats } from './conversion.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { numberIn, numbersIn } from './records.ts'

/** One slider of a blend shape. */
export interface Morph {
  channel: FbxObject
  shape: FbxObject
  hasInBetweens: boolean
  /** Where the slider rests. */
  percent: number
  /** Where it stands when the shape is fully shown. */
  fullPercent: number
}

export function morphsOf(geometry: FbxObject): Morph[] {
  const deformers = inputsOf(geometry, 'Deformer', 'BlendShape')
  const channels = new Set(deformers.flatMap((deformer) => inputsOf(deformer, 'Deformer', 'BlendShapeChannel')))
  return [...channels].flatMap((channel) => {
    const shapes = inputsOf(channel, 'Geometry', 'Shape')
    const shape = shapes.at(-1)
    const percent = channel.properties.number('DeformPercent') ?? numberIn(channel.record, 'DeformPercent') ?? 0
    // Blender fills this list with a number for each vertex, which means something else.
    const fullPercents = numbersIn(channel.record, 'FullWeights')
    const fullPercent = (fullPercents.length === shapes.length && fullPercents.at(-1)) || 100
    return shape ? { channel, shape, hasInBetweens: shapes.length > 1, percent, fullPercent } : []
  })
}

/** Adds a target for each morph, to a patch whose vertices stand for `points`. */
export function addTargets(
  builder: GltfBuilder,
  morphs: readonly Morph[],
  points: readonly number[],
  geometryToNode: mat3,
): { POSITION: number }[] {
  const verticesByPoint: number[][] = []
  for (const [vertex, point] of points.entries()) {
    verticesByPoint[point] ??= []
    verticesByPoint[point].push(vertex)
  }
  return morphs.map(({ shape }) => {
    const offsets = numbersIn(shape.record, 'Vertices')
    const moves = new Float32Array(points.length * 3)
    const move = newVec3()
    for (const [at, point] of numbersIn(shape.record, 'Indexes').entries()) {
      vec3.transformMat3(move, [offsets[at * 3], offsets[at * 3 + 1], offsets[at * 3 + 2]], geometryToNode)
      for (const vertex of verticesByPoint[point] ?? []) moves.set(move, vertex * 3)
    }
    const checked = finiteFloats(moves, `blend shape ${quoted(shape.name)}`)
    if (checked.some(Boolean))
      return { POSITION: builder.addAccessor(checked, 'VEC3', { target: 'vertices', bounds: true }) }
    // An accessor with no bytes reads as zeros. Most shapes leave most of a body's materials alone.
    const zeros = { componentType: 5126, type: 'VEC3', count: points.length, min: newVec3(), max: newVec3() }
    return { POSITION: addTo(builder, 'accessors', zeros) }
  })
}
