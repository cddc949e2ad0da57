import { BufferGeometry, Matrix3, Matrix4 } from 'three'
import { matrixAt } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import { type Binding, INFLUENCES, type Model, type Patch, type Skin } from '../../rig/model.ts'
import { asOnePatch } from '../../rig/one-patch.ts'
import { restMatricesInFile, vertexCountOf } from '../../rig/surface.ts'
import type { Swatch } from './swatch.ts'

interface OneSkin {
  patch: Patch
  surfaceVertices: Uint32Array
  /** For each swatch, what must be drawn now that it has no matrix of its own. */
  geometries: BufferGeometry[]
}

/** Swatches, one after another, as a single skin. One that rode on a node is bound to it. */
export function oneSkinOf(model: Model, swatches: readonly Swatch[]): OneSkin {
  const rests = restMatricesInFile(model.skeleton)
  const restOf = ({ piece }: Swatch): Matrix4 => new Matrix4().fromArray(matrixAt(rests, piece.patch.node))
  // Exporters often give each mesh its own copy of a skin.
  const [firstLike, known] = [new Map<string, Binding>(), new Map<Binding, Binding>()]
  const shared = (binding: Binding): Binding =>
    remembered(known, binding, () => remembered(firstLike, `${binding.nodes} ${binding.meshToNodes}`, () => binding))

  const patches = swatches.map((swatch): Patch => {
    const { geometry, triangles, vertices, piece } = swatch
    const { skin } = piece.patch
    return {
      ...piece.patch,
      positionsInMesh: geometry.attributes.position.array as Float32Array,
      triangles: restOf(swatch).determinant() < 0 ? triangles.toReversed() : triangles,
      skin: skin && { binding: shared(skin.binding), ...influencesAt(skin, vertices) },
    }
  })
  const patch = asOnePatch({ ...model, patches })

  const firstVertices = new Map<Patch, number>()
  model.patches.reduce((first, own) => firstVertices.set(own, first) && first + vertexCountOf([own]), 0)
  const surfaceVertices = new Uint32Array(vertexCountOf([patch]))
  let filled = 0
  for (const { vertices, piece } of swatches) {
    const first = firstVertices.get(piece.patch) ?? 0
    for (let at = 0; at < vertices.length; at++) surfaceVertices[filled++] = first + vertices[at]
  }
  const geometries = swatches.map((swatch) =>
    swatch.piece.patch.skin ? swatch.geometry : readyToSkin(swatch.geometry, restOf(swatch)),
  )
  return { patch, surfaceVertices, geometries }
}

function influencesAt({ slots, weights }: Skin, vertices: Uint32Array): Omit<Skin, 'binding'> {
  const length = vertices.length * INFLUENCES
  const own = { slots: new Float32Array(length), weights: new Float32Array(length) }
  for (let at = 0; at < length; at++) {
    const from = vertices[Math.floor(at / INFLUENCES)] * INFLUENCES + (at % INFLUENCES)
    own.slots[at] = slots[from]
    own.weights[at] = weights[from]
  }
  return own
}

/** A skin stretches normals as it does edges. This undoes that beforehand, for a node with an uneven scale. */
function readyToSkin(geometry: BufferGeometry, rest: Matrix4): BufferGeometry {
  const { attributes, morphAttributes, morphTargetsRelative } = geometry
  if (!attributes.normal || rest.determinant() === 0) return geometry
  const undoing = new Matrix3().setFromMatrix4(rest).invert().multiply(new Matrix3().getNormalMatrix(rest))
  const normal = attributes.normal.clone().applyNormalMatrix(undoing)
  return Object.assign(new BufferGeometry(), {
    attributes: { ...attributes, normal },
    morphAttributes,
    morphTargetsRelative,
  })
}
