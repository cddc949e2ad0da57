import type { Vec3 } from '../../math/types.ts'
import { quoted } from '../file-fault.ts'
import { finiteFloats } from './conversion.ts'
import { type FbxObject, inputsOf } from './objects.ts'
import { childOf, damaged, type NumberList, numbersIn, textIn } from './records.ts'
import { triangulate } from './triangulate.ts'

/** Where a layer's values lie, and how many make one. */
const LAYERS = {
  normals: { record: 'LayerElementNormal', values: 'Normals', indices: 'NormalsIndex', width: 3 },
  uvs: { record: 'LayerElementUV', values: 'UV', indices: 'UVIndex', width: 2 },
  colours: { record: 'LayerElementColor', values: 'Colors', indices: 'ColorIndex', width: 4 },
  materials: { record: 'LayerElementMaterial', values: 'Materials', indices: '', width: 1 },
} as const

type VertexLayer = Exclude<keyof typeof LAYERS, 'materials'>
const VERTEX_LAYERS: readonly VertexLayer[] = ['normals', 'uvs', 'colours']

/** One number of a layer, at a polygon's corner. It is 0 where the file has none. */
type Layer = (polygon: number, corner: number, point: number, part: number) => number

/** The triangles of one material. A vertex is one of the file's points with one normal, UV and colour. */
export interface Patch extends Record<VertexLayer, number[]> {
  points: number[]
  indices: number[]
  verticesByKey: Map<string, number>
}

export const geometryOf = (model: FbxObject): FbxObject | undefined => inputsOf(model, 'Geometry', 'Mesh')[0]

/** By material slot. Each layer that the geometry lacks is left empty. */
export function readPatches(geometry: FbxObject): Map<number, Patch> {
  const positions = numbersIn(geometry.record, 'Vertices')
  const corners = new Int32Array(numbersIn(geometry.record, 'PolygonVertexIndex'))
  finiteFloats(positions, `mesh ${quoted(geometry.name)}`)
  const materials = layerOf(geometry, 'materials')
  const layers = VERTEX_LAYERS.flatMap((name) => {
    const valueAt = layerOf(geometry, name)
    return valueAt ? { name, valueAt, width: LAYERS[name].width } : []
  })
  const patches = new Map<number, Patch>()
  let polygon = 0
  let first = 0
  for (let last = 0; last < corners.length; last++) {
    // A polygon's last corner is stored with its bits flipped.
    if (corners[last] >= 0) continue
    const points = Array.from(corners.subarray(first, last + 1), (point) => (point < 0 ? ~point : point))
    const triangles = triangulate(points.map((point) => positionOf(geometry, positions, point)))
    if (triangles.length > 0) {
      const slot = materials?.(polygon, first, points[0], 0) ?? 0
      const patch = patches.get(slot) ?? newPatch()
      patches.set(slot, patch)
      const vertices = points.map((point, place) => {
        const values = layers.map(({ valueAt, width }) => {
          const parts: number[] = []
          for (let part = 0; part < width; part++) parts.push(valueAt(polygon, first + place, point, part))
          return parts
        })
        const key = keyOf(point, values)
        const known = patch.verticesByKey.get(key)
        if (known !== undefined) return known
        for (const [layer, { name }] of layers.entries()) patch[name].push(...values[layer])
        patch.verticesByKey.set(key, patch.points.length)
        return patch.points.push(point) - 1
      })
      for (const place of triangles) patch.indices.push(vertices[place])
    }
    polygon++
    first = last + 1
  }
  return patches
}

const newPatch = (): Patch => ({
  points: [],
  indices: [],
  normals: [],
  uvs: [],
  colours: [],
  verticesByKey: new Map(),
})

/** Exporters write one normal a little differently at each corner, so values are compared to five places. */
function keyOf(point: number, values: readonly number[][]): string {
  let key = `${point}`
  for (const parts of values) for (const part of parts) key += ` ${Math.round(part * 1e5)}`
  return key
}

function positionOf({ name }: FbxObject, positions: NumberList, point: number): Vec3 {
  if (positions[point * 3 + 2] === undefined) throw damaged(`mesh ${quoted(name)} uses a vertex that it does not have`)
  return [positions[point * 3], positions[point * 3 + 1], positions[point * 3 + 2]]
}

function layerOf(geometry: FbxObject, name: keyof typeof LAYERS): Layer | undefined {
  const layout = LAYERS[name]
  const record = childOf(geometry.record, layout.record)
  const values = numbersIn(record, layout.values)
  if (values.length === 0) return undefined
  const indices = numbersIn(record, layout.indices)
  const isIndexed = indices.length > 0 && textIn(record, 'ReferenceInformationType') !== 'Direct'
  const mapping = textIn(record, 'MappingInformationType')
  const [isByCorner, isByPolygon] = [mapping === 'ByPolygonVertex', mapping === 'ByPolygon']
  const isByPoint = /^By(Vert|ControlPoint)/.test(mapping)
  return (polygon, corner, point, part) => {
    const item = isByCorner ? corner : isByPolygon ? polygon : isByPoint ? point : 0
    const value = values[(isIndexed ? indices[item] : item) * layout.width + part]
    return Number.isFinite(Math.fround(value)) ? value : 0
  }
}
