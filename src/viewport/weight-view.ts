import type { BufferAttribute, Material, Mesh } from 'three'
import { remembered } from '../math/remembered.ts'
import { INFLUENCES, type Model, type Patch } from '../rig/model.ts'
import { vertexCountOf } from '../rig/surface.ts'
import type { Stroke } from '../skin/stroke.ts'
import type { Character } from './character.ts'
import { heatMaterialFor } from './heat-material.ts'

interface Painted {
  mesh: Mesh
  own: Material | Material[]
  /** Each of its vertices in the numbering of the model's surface. */
  surfaceVertices: Uint32Array
  slots: BufferAttribute
  weights: BufferAttribute
  /** Its slots and weights from before the stroke, once that has reached it. */
  before: [ArrayLike<number>, ArrayLike<number>] | null
}

/** The heat map and the stroke in hand, on a character whose model is bound to all of its joints. */
export class WeightView {
  private readonly pieces: Painted[]
  private readonly slotOfNode: ReadonlyMap<number, number>
  /** For each vertex of the surface, and only during `showStroke`. */
  private readonly isWritten: Uint8Array
  private stroke: Stroke | null = null
  private shownCount = 0

  constructor({ drawn }: Character, { patches }: Model, slotOfNode: ReadonlyMap<number, number>) {
    const numbers = new Map<Patch, Uint32Array>()
    this.slotOfNode = slotOfNode
    this.isWritten = new Uint8Array(vertexCountOf(patches))
    this.pieces = drawn.map(({ mesh, patch, surfaceVertices }) => ({
      mesh,
      own: mesh.material,
      surfaceVertices: surfaceVertices ?? remembered(numbers, patch, () => surfaceVerticesOf(patches, patch)),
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
      material.slotCount.value = this.slotOfNode.size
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
    for (const vertex of stroke.written.slice(this.shownCount)) this.isWritten[vertex] = 1
    this.shownCount = stroke.written.length
    for (const piece of this.pieces) this.copyWritten(stroke, piece)
    this.isWritten.fill(0)
  }

  private copyWritten({ table }: Stroke, piece: Painted): void {
    const { isWritten, slotOfNode } = this
    const { surfaceVertices, slots, weights } = piece
    for (let own = 0; own < surfaceVertices.length; own++) {
      if (!isWritten[surfaceVertices[own]]) continue
      piece.before ??= [slots.array.slice(), weights.array.slice()]
      const firstSlot = slots.getX(own) - (slots.getX(own) % slotOfNode.size)
      for (let i = 0, at = surfaceVertices[own] * INFLUENCES; i < INFLUENCES; i++, at++) {
        slots.setComponent(own, i, firstSlot + (slotOfNode.get(table.nodes[at]) ?? 0))
        weights.setComponent(own, i, table.weights[at])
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

function surfaceVerticesOf(patches: readonly Patch[], patch: Patch): Uint32Array {
  const first = vertexCountOf(patches.slice(0, patches.indexOf(patch)))
  return new Uint32Array(vertexCountOf([patch])).map((_, own) => first + own)
}
