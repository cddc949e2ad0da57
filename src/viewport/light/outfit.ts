import { BufferAttribute, BufferGeometry, DoubleSide, FrontSide, Mesh, MeshBasicMaterial } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { remembered } from '../../math/remembered.ts'
import { INFLUENCES, type Model, type Patch } from '../../rig/model.ts'
import type { Cost } from '../budget.ts'
import { sumOf } from '../budget.ts'
import { lookKeyOf, type Piece, SHADOW_ONLY_LAYER } from '../pieces.ts'
import { oneSkinOf } from './one-skin.ts'
import { batchKeyOf, type Swatch } from './swatch.ts'

const SHADOWS = [FrontSide, DoubleSide].map((side) => new MeshBasicMaterial({ side }))

/** What a headset draws in place of an actor's own meshes. It holds looks alone, so it outlasts new joints and weights. */
export class Outfit {
  readonly cost: Cost
  /** What was given up, in words. */
  readonly changes: readonly string[]
  private readonly byLook: ReadonlyMap<string, readonly Swatch[]>
  private readonly resources: readonly { dispose(): void }[]

  constructor(byLook: Map<string, Swatch[]>, resources: Outfit['resources'], cost: Cost, changes: readonly string[]) {
    this.cost = cost
    this.byLook = byLook
    this.resources = resources
    this.changes = changes
  }

  /** One piece for each material, on one skeleton, and one that casts all of the shadow. Others are left as they are. */
  merge(model: Model, pieces: readonly Piece[]): Piece[] {
    const others = pieces.filter((piece) => !this.byLook.has(lookKeyOf(piece)))
    const batches = new Map<string, Swatch[]>()
    for (const piece of pieces) {
      for (const each of this.byLook.get(lookKeyOf(piece)) ?? [])
        remembered(batches, batchKeyOf({ ...each, piece }), () => []).push({ ...each, piece })
    }
    if (batches.size === 0) return others
    const swatches = [...batches.values()].flat()
    const { patch, surfaceVertices, geometries } = oneSkinOf(model, swatches)

    let [vertex, corner] = [0, 0]
    const merged = [...batches.values()].map((batch): Piece => {
      const [{ materials, piece }] = batch
      const geometry = mergeGeometries(geometries.splice(0, batch.length))
      const [from, to] = [vertex, vertex + geometry.attributes.position.count]
      const cornerCount = sumOf(batch, ({ triangles }) => triangles.length)
      const triangles = patch.triangles.subarray(corner, corner + cornerCount).map((at) => at - from)
      ;[vertex, corner] = [to, corner + cornerCount]
      geometry.setIndex(new BufferAttribute(triangles, 1))
      geometry.morphTargetsRelative = true
      for (const at of materials.keys()) geometry.addGroup(0, Infinity, at)
      const mesh = new Mesh(geometry, materials.length > 1 ? materials : materials[0])
      mesh.renderOrder = piece.mesh.renderOrder
      const own: Patch = { ...piece.patch, skin: stretchOf(patch, from, to) }
      return { mesh, patch: own, surfaceVertices: surfaceVertices.subarray(from, to) }
    })
    const isTwoSided = swatches.some(({ materials }) => materials[0].side === DoubleSide)
    return [...others, ...merged, { mesh: shadowOf(patch, isTwoSided), patch, surfaceVertices }]
  }

  dispose(): void {
    for (const resource of this.resources) resource.dispose()
  }
}

function stretchOf({ skin }: Patch, fromVertex: number, toVertex: number): Patch['skin'] {
  const [from, to] = [fromVertex * INFLUENCES, toVertex * INFLUENCES]
  return skin && { ...skin, slots: skin.slots.subarray(from, to), weights: skin.weights.subarray(from, to) }
}

function shadowOf({ positionsInMesh, triangles }: Patch, isTwoSided: boolean): Mesh {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positionsInMesh, 3))
    .setIndex(new BufferAttribute(triangles, 1))
  const mesh = new Mesh(geometry, SHADOWS[Number(isTwoSided)])
  mesh.castShadow = true
  mesh.layers.set(SHADOW_ONLY_LAYER)
  return mesh
}
