import type { Assets } from '../../document/assets.ts'
import { WEIGHT_ROW } from '../../document/build.ts'
import { INFLUENCES, type Model } from '../../rig/model.ts'
import { partsOf } from '../../rig/parts.ts'
import { vertexCountOf } from '../../rig/surface.ts'
import { normaliseVertex, type WeightTable, weightTableOf } from '../../rig/weight-table.ts'
import type { BuildDraft, DraftNode } from './build-draft.ts'

/** A stroke stores only the vertices that it changed. After this many, a part's weights are stored whole again. */
const MOST_OVERLAYS = 24

/** Changes to the weights of a draft's vertices, which are numbered as in its model's surface. */
export class WeightEdit {
  /** As they were. Its nodes are indices into the draft's. */
  readonly before: WeightTable
  private readonly draft: BuildDraft
  /** Its nodes are ids. */
  private readonly after: WeightTable
  private readonly isChanged: Uint8Array

  constructor(draft: BuildDraft) {
    checkCanBeWeighted(draft.model)
    this.draft = draft
    this.before = weightTableOf(draft.model)
    this.after = { nodes: this.before.nodes.map((node) => draft.nodes[node].id), weights: this.before.weights.slice() }
    this.isChanged = new Uint8Array(this.after.nodes.length / INFLUENCES)
  }

  get vertexCount(): number {
    return this.isChanged.length
  }

  /** Sets one of a vertex's four influences. They are scaled to add up to one when they are stored. */
  set(vertex: number, influence: number, joint: DraftNode, weight: number): void {
    if (weight > 0 && joint.kind === 'end') joint.kind = 'joint'
    this.after.nodes[vertex * INFLUENCES + influence] = joint.id
    this.after.weights[vertex * INFLUENCES + influence] = weight
    this.isChanged[vertex] = 1
  }

  store(assets: Assets): void {
    const { after, isChanged, draft } = this
    for (const { node, firstVertex, vertexCount, isSkinned } of partsOf(draft.model)) {
      const all = Array.from({ length: vertexCount }, (_, vertex) => vertex)
      const changed = all.filter((vertex) => isChanged[firstVertex + vertex])
      if (changed.length === 0) continue
      const part = draft.nodes[node]
      const isWhole = !isSkinned || changed.length === vertexCount || part.weights.length >= MOST_OVERLAYS
      const vertices = isWhole ? all : changed
      const rows = new Float32Array(vertices.length * WEIGHT_ROW.size)
      for (const [row, vertex] of vertices.entries()) {
        const [from, to] = [(firstVertex + vertex) * INFLUENCES, row * WEIGHT_ROW.size]
        normaliseVertex(after, firstVertex + vertex)
        rows[to] = vertex
        rows.set(after.nodes.subarray(from, from + INFLUENCES), to + WEIGHT_ROW.ids)
        rows.set(after.weights.subarray(from, from + INFLUENCES), to + WEIGHT_ROW.weights)
      }
      part.weights = [...(isWhole ? [] : part.weights), assets.addSamples(rows)]
    }
  }
}

export function checkCanBeWeighted({ patches, surface }: Model): void {
  if (vertexCountOf(patches) > surface.owners.length)
    throw new Error('This model has too many vertices for its weights to be edited.')
}
