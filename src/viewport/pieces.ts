import { DoubleSide, type Material, Mesh, type MeshPhysicalMaterial, type Object3D } from 'three'
import type { Model, Patch } from '../rig/model.ts'

/** What is drawn in one go. Its mesh lends the looks, and its patch says what moves it. */
export interface Piece {
  mesh: Mesh
  patch: Patch
  /** Only where it was merged from others: each of its vertices in the numbering of the model's surface. */
  surfaceVertices?: Uint32Array
}

/** Only a light sees it. Layers 1 and 2 are the eyes'. */
export const SHADOW_ONLY_LAYER = 3

/** What three's loader made of a node's mesh. */
export type PrimitivesOf = (node: number) => readonly Object3D[]

/** One for each primitive whose file has arrived. */
export function piecesOf({ patches }: Model, primitivesOf: PrimitivesOf): Piece[] {
  return patches.flatMap((patch) => {
    const loaded = primitivesOf(patch.node)
    return patch.primitives.flatMap((at) => (loaded[at] instanceof Mesh ? { patch, mesh: loaded[at] } : []))
  })
}

/** A toon's outline is a second one. */
export const materialsOf = ({ material }: Pick<Mesh, 'material'>): Material[] => [material].flat()

/** The same for as long as it looks the same, however its actor is rebuilt. */
export const lookKeyOf = ({ mesh }: Piece): string => `${mesh.geometry.id}/${materialsOf(mesh)[0].uuid}`

export const trianglesOf = ({ geometry }: Mesh): number =>
  ((geometry.index ?? geometry.attributes.position)?.count ?? 0) / 3

/** How often three draws each triangle for an eye. It draws the two sides of what is see-through apart. */
export const passesOf = (materials: readonly Material[]): number =>
  materials.length +
  materials.filter(({ transparent, side, forceSinglePass }) => transparent && side === DoubleSide && !forceSinglePass)
    .length

/** three draws the whole scene once more, to have something to see through such a material. */
export const isGlass = (material: Material): material is MeshPhysicalMaterial =>
  'transmission' in material && Number(material.transmission) > 0
