import { type mat3, vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import { quoted } from '../file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import { finiteFloats } from './conversion.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { numberIn, numbersIn } from './records.ts'

const [UNSIGNED_INT, FLOAT] = [5125, 5126]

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
    const moves = new Map<number, vec3>()
    for (const [at, point] of numbersIn(shape.record, 'Indexes').entries()) {
      const move = [offsets[at * 3], offsets[at * 3 + 1], offsets[at * 3 + 2]]
      vec3.transformMat3(move, move, geometryToNode)
      for (const vertex of verticesByPoint[point] ?? []) moves.set(vertex, move)
    }
    return { POSITION: addSparseMoves(builder, moves, points.length, `blend shape ${quoted(shape.name)}`) }
  })
}

/** A face may have a hundred shapes, and each leaves most of the body alone. */
function addSparseMoves(builder: GltfBuilder, moves: Map<number, vec3>, count: number, what: string): number {
  const vertices = Uint32Array.from(moves.keys()).sort()
  const values = finiteFloats(
    [...vertices].flatMap((vertex) => [...(moves.get(vertex) ?? [])]),
    what,
  )
  const [min, max] = [Math.min, Math.max].map((pick) => {
    const bound = vertices.length < count ? newVec3() : [...values.subarray(0, 3)]
    for (const [at, value] of values.entries()) bound[at % 3] = pick(bound[at % 3], value)
    return bound
  })
  const viewOf = ({ buffer }: Uint32Array | Float32Array): number => builder.addView(new Uint8Array(buffer))
  const sparse =
    vertices.length > 0
      ? {
          count: vertices.length,
          indices: { bufferView: viewOf(vertices), componentType: UNSIGNED_INT },
          values: { bufferView: viewOf(values) },
        }
      : undefined
  return builder.add('accessors', { componentType: FLOAT, type: 'VEC3', count, min, max, sparse })
}
