import type { Material } from 'three'
import { sumOf } from '../budget.ts'
import { type Piece, passesOf } from '../pieces.ts'
import type { Cut } from './cut.ts'

/** A cut of a piece, with the materials that a headset draws it in. */
export interface Swatch extends Cut {
  piece: Piece
  materials: Material[]
}

/** Swatches with the same key are drawn in one go. Morph weights belong to a node, so each node's stay apart. */
export function batchKeyOf({ geometry: { attributes, morphAttributes }, materials, piece }: Swatch): string {
  const layout = Object.entries(attributes).map(([name, { itemSize }]) => name + itemSize)
  const morphed = Object.entries(morphAttributes).map(([name, { length }]) => name + length)
  const owner = morphed.length > 0 ? piece.patch.node : -1
  return [materials.map(({ uuid }) => uuid), piece.mesh.renderOrder, layout.sort(), morphed, owner].join()
}

export function callsOf(swatches: readonly Swatch[]): number {
  const batches = new Map(swatches.map((swatch) => [batchKeyOf(swatch), swatch.materials]))
  return sumOf([...batches.values()], passesOf)
}
