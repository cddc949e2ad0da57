import type { BufferAttribute, Material, Mesh } from 'three'
import { INFLUENCES, type Model } from '../rig/model.ts'
import { vertexCountOf } from '../rig/surface.ts'
import type { Stroke } from '../skin/stroke.ts'
import type { Character } from './character.ts'
import { heatMaterialFor } from './heat-material.ts'

interface Piece {
  mesh: Mesh
  own: Material | Material[]
  firstVertex: number
  slots: BufferAttribute
  weights: BufferAttribute
  /** Its slots and weights from before the stroke, once that has reached it. */
  before: [ArrayLike<number>, ArrayLike<number>] | null
}

/** The heat map and the stroke in hand, on a character whose model is bound to all of its joints. */
export class WeightView {
  private readonly pieces: Piece[]
  private readonly slotOfNode: ReadonlyMap<number, number>
  private stroke: Stroke | null = null
  private shownCount = 0

  constructor({ drawn }: Character, { patches }: Model, slotOfNode: ReadonlyMap<number, number>) {
    this.slotOfNode = slotOfNode
    this.pieces = drawn.map(({ mesh, patch }) => ({
      mesh,
      own: mesh.material,
      firstVertex: vertexCountOf(patches.slice(0, patches.indexOf(patch))),
      slots: mesh.geometry.getAttribute('skinIndex') as BufferAttribute,
      weights: mesh.geometry.getAttribute('skinWeight') as BufferAttribute,
      before: null,
    }))
  }

  /** With no node, all of it is cold. */
  showHeat(node: number | null, isFlat: boolean): void {
    for (const { mesh, own } of this.pieces) {
      const material = heatMaterialFor(Array.isArray(own) ? own[0] : own)
      material.heatSlot.value = this.slotOfNode.get(node ?? -1) ?? -1
      material.isFlat.value = isFlat
      mesh.material = material
    }
  }

  hideHeat(): void {
    for (const { mesh, own } of this.pieces) mesh.material = own
  }

  /** Copies what it has written since the last frame. One that has gone is taken back. */
  showStroke(stroke: Stroke | null): void {
    if (stroke !== this.stroke) this.takeBack()
    this.stroke = stroke
    if (!stroke || stroke.written.length === this.shownCount) return
    const vertices = stroke.written.slice(this.shownCount)
    this.shownCount = stroke.written.length
    for (const piece of this.pieces) {
      const { firstVertex, slots, weights } = piece
      const own = vertices.filter((vertex) => vertex >= firstVertex && vertex < firstVertex + weights.count)
      if (own.length === 0) continue
      piece.before ??= [slots.array.slice(), weights.array.slice()]
      for (const vertex of own) {
        for (let at = vertex * INFLUENCES; at < (vertex + 1) * INFLUENCES; at++) {
          slots.array[at - firstVertex * INFLUENCES] = this.slotOfNode.get(stroke.table.nodes[at]) ?? 0
          weights.array[at - firstVertex * INFLUENCES] = stroke.table.weights[at]
        }
      }
      slots.needsUpdate = weights.needsUpdate = true
    }
  }

  private takeBack(): void {
    this.shownCount = 0
    for (const piece of this.pieces) {
      if (!piece.before) continue
      piece.slots.set(piece.before[0]).needsUpdate = true
      piece.weights.set(piece.before[1]).needsUpdate = true
      piece.before = null
    }
  }
}
