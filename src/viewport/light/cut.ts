// Geometry that has only the vertices of some of a primitive's triangles.
import { BufferAttribute, BufferGeometry, type InterleavedBufferAttribute, type Mesh } from 'three'
import type { Work } from '../../math/work.ts'
import type { DenseMesh } from './simplify.ts'

type Attribute = BufferAttribute | InterleavedBufferAttribute

export interface Cut {
  geometry: BufferGeometry
  triangles: Uint32Array
  /** Each of its vertices in the numbering of the primitive. */
  vertices: Uint32Array
}

/** Morph targets on fewer vertices, counted once for each target, are not worth a draw call to be rid of. */
const LEAST_IDLE_VERTICES = 100_000
/** As a share of the primitive's size. Exporters leave such noise all over a body. */
const LEAST_MOVE = 1e-5

export function cornersOf({ geometry: { index, attributes } }: Mesh): Uint32Array {
  const length = 3 * Math.floor((index ?? attributes.position).count / 3)
  return index ? new Uint32Array(index.array.subarray(0, length)) : new Uint32Array(length).map((_, at) => at)
}

/** What the simplifier needs, and the primitive's number for each vertex of that. */
export function* denseMeshOf(mesh: Mesh): Work<[DenseMesh, Uint32Array]> {
  const { position, normal, uv } = mesh.geometry.attributes
  const { triangles, vertices } = compacted(cornersOf(mesh), position.count)
  yield
  const positions = gathered(position, vertices)
  const looks = new Float32Array(5 * vertices.length)
  yield
  if (normal) gathered(normal, vertices, looks, 5)
  yield
  if (uv) gathered(uv, vertices, looks.subarray(3), 5)
  return [{ triangles, positions, looks }, vertices]
}

/** The triangles that no morph target moves, which need none, and the others. A face's targets often cover the body. */
export function* cutsOf({ geometry }: Mesh, corners: Uint32Array): Work<Cut[]> {
  const whole = compacted(corners, geometry.attributes.position.count)
  const targets = geometry.morphAttributes.position ?? []
  if (targets.length === 0 || geometry.morphAttributes.color) return [yield* cutOf(geometry, corners, true)]
  const least = LEAST_MOVE * (geometry.boundingSphere?.radius ?? 0)
  const isMoved = new Uint8Array(geometry.attributes.position.count)
  for (const target of new Set(targets)) {
    for (const at of whole.vertices)
      if (Math.abs(target.getX(at)) + Math.abs(target.getY(at)) + Math.abs(target.getZ(at)) > least) isMoved[at] = 1
    yield
  }
  const isInMoved = (at: number): number => {
    const first = at - (at % 3)
    return isMoved[corners[first]] | isMoved[corners[first + 1]] | isMoved[corners[first + 2]]
  }
  const [still, moved] = [corners.filter((_, at) => !isInMoved(at)), corners.filter((_, at) => isInMoved(at))]
  if (moved.length === 0) return [yield* cutOf(geometry, still, false)]
  const idleVertices = (targets.length * whole.vertices.length * still.length) / corners.length
  if (idleVertices < LEAST_IDLE_VERTICES) return [yield* cutOf(geometry, corners, true)]
  return [yield* cutOf(geometry, still, false), yield* cutOf(geometry, moved, true)]
}

function* cutOf({ attributes, morphAttributes }: BufferGeometry, corners: Uint32Array, morphs: boolean): Work<Cut> {
  const { triangles, vertices } = compacted(corners, attributes.position.count)
  const cutDown = (attribute: Attribute) => new BufferAttribute(gathered(attribute, vertices), attribute.itemSize)
  const geometry = new BufferGeometry()
  for (const [name, attribute] of Object.entries(attributes)) {
    if (/^(position|normal|tangent|color|uv\d?)$/.test(name)) geometry.setAttribute(name, cutDown(attribute))
    yield
  }
  for (const [name, targets] of Object.entries(morphs ? morphAttributes : {})) {
    const own: BufferAttribute[] = []
    for (const target of targets) {
      own.push(cutDown(target))
      yield
    }
    Object.assign(geometry.morphAttributes, { [name]: own })
    geometry.morphTargetsRelative = true
  }
  return { geometry, triangles, vertices }
}

/** Renumbers vertices in the order of their first use. Many primitives may share one large list of them. */
function compacted(corners: Uint32Array, vertexCount: number): Omit<Cut, 'geometry'> {
  const numbers = new Int32Array(vertexCount).fill(-1)
  const [triangles, vertices] = [new Uint32Array(corners.length), new Uint32Array(vertexCount)]
  let count = 0
  for (let at = 0; at < corners.length; at++) {
    const vertex = corners[at] < vertexCount ? corners[at] : 0
    if (numbers[vertex] < 0) {
      vertices[count] = vertex
      numbers[vertex] = count++
    }
    triangles[at] = numbers[vertex]
  }
  return { triangles, vertices: vertices.slice(0, count) }
}

function gathered(
  attribute: Attribute,
  vertices: Uint32Array,
  out: Float32Array = new Float32Array(vertices.length * attribute.itemSize),
  stride = attribute.itemSize,
): Float32Array {
  for (let at = 0; at < vertices.length; at++)
    for (let i = 0; i < attribute.itemSize; i++) out[at * stride + i] = attribute.getComponent(vertices[at], i)
  return out
}
