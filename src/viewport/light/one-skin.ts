import type { BufferGeometry } from 'three'
import { INFLUENCES, type Model, type Patch, type Skin } from '../../rig/model.ts'
import { asOnePatch } from '../../rig/one-patch.ts'
import { vertexCountOf } from '../../rig/surface.ts'
import { sumOf } from '../budget.ts'
import { SharedBindings } from './shared-bindings.ts'
import type { Swatch } from './swatch.ts'

interface OneSkin {
  patch: Patch
  surfaceVertices: Uint32Array
  /** For each swatch, its vertices in the space that the skin takes them from. */
  geometries: BufferGeometry[]
}

/** Swatches, one after another, as a single skin. One that rode on a node is bound to it. */
export function oneSkinOf(model: Model, swatches: readonly Swatch[]): OneSkin {
  const bindings = new SharedBindings(model.skeleton)
  const geometries: BufferGeometry[] = []
  const patches = swatches.map(({ geometry, triangles, vertices, piece: { patch } }): Patch => {
    const bound = bindings.bind(patch, geometry)
    geometries.push(bound.geometry)
    return {
      ...patch,
      positionsInMesh: bound.geometry.attributes.position.array as Float32Array,
      triangles: bindings.isMirrored(patch.node) ? triangles.toReversed() : triangles,
      skin: { binding: bound.binding, ...influencesAt(patch.skin, vertices) },
    }
  })
  return { patch: asOnePatch({ ...model, patches }), surfaceVertices: surfaceVerticesOf(model, swatches), geometries }
}

function surfaceVerticesOf({ patches }: Model, swatches: readonly Swatch[]): Uint32Array {
  const firstVertices = new Map<Patch, number>()
  let count = 0
  for (const patch of patches) {
    firstVertices.set(patch, count)
    count += vertexCountOf([patch])
  }
  const all = new Uint32Array(sumOf(swatches, ({ vertices }) => vertices.length))
  let filled = 0
  for (const { vertices, piece } of swatches) {
    const first = firstVertices.get(piece.patch) ?? 0
    for (let at = 0; at < vertices.length; at++) all[filled++] = first + vertices[at]
  }
  return all
}

/** A vertex with no weight goes with its first slot. */
function influencesAt(skin: Skin | null, vertices: Uint32Array): Omit<Skin, 'binding'> {
  const length = vertices.length * INFLUENCES
  const own = { slots: new Float32Array(length), weights: new Float32Array(length) }
  for (let at = 0; skin && at < length; at++) {
    const from = vertices[Math.floor(at / INFLUENCES)] * INFLUENCES + (at % INFLUENCES)
    own.slots[at] = skin.slots[from]
    own.weights[at] = skin.weights[from]
  }
  return own
}
