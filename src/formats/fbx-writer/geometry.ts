import { mat3, vec3 } from 'gl-matrix'
import type { Matrix } from '../../math/matrix.ts'
import { joined } from '../../math/typed-arrays.ts'
import { block, type Entry, field, int } from './binary.ts'
import { type Materials, uvSetName } from './materials.ts'
import type { Piece, PieceReader } from './pieces.ts'

/** Pieces that become one mesh. */
export interface Mesh {
  name: string
  node: number
  pieces: Piece[]
  /** From the space of its vertices in the model to their space in the FBX. */
  toFbx: Matrix
  /** Whether `toFbx` turns it inside out. */
  isMirrored: boolean
}

const MOST_UV_SETS = 8

/** Puts each three numbers through a function that changes them where they are. */
export function eachVector(numbers: Float64Array, change: (vector: Float64Array) => unknown): Float64Array {
  for (let at = 0; at < numbers.length; at += 3) change(numbers.subarray(at, at + 3))
  return numbers
}

/** Unit normals in the FBX, from normals of any length in the model. */
export function placeNormals(normals: Float64Array, { toFbx }: Mesh): Float64Array {
  const turn = mat3.normalFromMat4(new Float64Array(9), toFbx) ?? mat3.create()
  return eachVector(normals, (normal) => vec3.normalize(normal, vec3.transformMat3(normal, normal, turn)))
}

export const hasNormals = ({ pieces }: Mesh): boolean =>
  pieces.every(({ primitive }) => 'NORMAL' in primitive.attributes)

/** `slots` gives each piece's place among the mesh's materials. */
export function geometryOf(mesh: Mesh, slots: readonly number[], reader: PieceReader, materials: Materials): Entry[] {
  const { pieces, toFbx } = mesh
  const own = (piece: Piece, name: string, width: number, filler = 0): Float64Array =>
    reader.numbersOf(piece, piece.primitive.attributes[name], width, filler)
  const all = (name: string, width: number, filler = 0): Float64Array =>
    joined(
      Float64Array,
      pieces.map((piece) => own(piece, name, width, filler)),
    )
  const has = (name: string): boolean => pieces.some(({ primitive }) => name in primitive.attributes)
  const corners = cornersOf(mesh)

  const layers: Entry[][] = [[]]
  if (hasNormals(mesh)) {
    // Unreal warns of a mesh with no smoothing groups. The normals overrule this one.
    const groups = new Int32Array(corners.length / 3).fill(1)
    layers[0].push(
      element('Normal', 0, '', 'ByVertice', 'Direct', field('Normals', placeNormals(all('NORMAL', 3), mesh))),
      element('Smoothing', 0, '', 'ByPolygon', 'Direct', field('Smoothing', groups)),
    )
  }
  if (has('COLOR_0')) {
    const lists = [field('Colors', all('COLOR_0', 4, 1).map(toSrgb)), field('ColorIndex', corners)]
    layers[0].push(element('Color', 0, 'Colour', 'ByPolygonVertex', 'IndexToDirect', ...lists))
  }
  for (let set = 0; set < MOST_UV_SETS && has(`TEXCOORD_${set}`); set++) {
    const uvs = pieces.map((piece) =>
      materials.placeUvs(own(piece, `TEXCOORD_${set}`, 2), set, piece.primitive.material),
    )
    const lists = [field('UV', joined(Float64Array, uvs)), field('UVIndex', corners)]
    layers[set] ??= []
    layers[set].push(element('UV', set, uvSetName(set), 'ByPolygonVertex', 'IndexToDirect', ...lists))
  }
  const isOneMaterial = slots.every((slot) => slot === 0)
  const byTriangle = isOneMaterial ? [0] : pieces.flatMap((piece, i) => Array(piece.corners.length / 3).fill(slots[i]))
  const mapping = isOneMaterial ? 'AllSame' : 'ByPolygon'
  layers[0].push(element('Material', 0, '', mapping, 'IndexToDirect', field('Materials', Int32Array.from(byTriangle))))

  const positions = eachVector(all('POSITION', 3), (point) => vec3.transformMat4(point, point, toFbx))
  // A polygon's last corner is marked by being inverted.
  const polygons = corners.map((vertex, at) => (at % 3 === 2 ? ~vertex : vertex))
  return [
    field('Vertices', positions),
    field('PolygonVertexIndex', polygons),
    field('GeometryVersion', int(124)),
    ...layers.flat(),
    ...layers.map(layerOf),
  ]
}

/** Vertex colours are linear in glTF and sRGB in an FBX. Every fourth number is an opacity. */
function toSrgb(linear: number, at: number): number {
  if (at % 4 === 3) return linear
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055
}

function cornersOf({ pieces, isMirrored }: Mesh): Int32Array {
  const all = new Int32Array(pieces.reduce((sum, { corners }) => sum + corners.length, 0))
  let [filled, firstVertex] = [0, 0]
  for (const { corners, vertices } of pieces) {
    for (const vertex of isMirrored ? corners.map((_, at) => corners[at + 2 - 2 * (at % 3)]) : corners)
      all[filled++] = firstVertex + vertex
    firstVertex += vertices.length
  }
  return all
}

function element(
  kind: string,
  set: number,
  name: string,
  mapping: string,
  reference: string,
  ...lists: Entry[]
): Entry {
  const about = [
    field('Version', int(kind === 'Smoothing' ? 102 : 101)),
    field('Name', name),
    field('MappingInformationType', mapping),
    field('ReferenceInformationType', reference),
  ]
  return block(`LayerElement${kind}`, [int(set)], [...about, ...lists])
}

/** Autodesk's reader sees only the elements that a layer lists. */
function layerOf(elements: readonly Entry[], layer: number): Entry {
  const listed = elements.map(({ name }) =>
    block('LayerElement', [], [field('Type', name), field('TypedIndex', int(layer))]),
  )
  return block('Layer', [int(layer)], [field('Version', int(100)), ...listed])
}
