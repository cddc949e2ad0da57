// Brings an actor within its allowance, giving up what is least missed first. None of this reaches the document.
import { InstancedMesh, type Material, type Mesh, type WebGLRenderer } from 'three'
import { remembered } from '../../math/remembered.ts'
import type { Work } from '../../math/work.ts'
import { type Cost, costOf, morphBytesOf, SHADOW_SHARE, shareOut, sumOf } from '../budget.ts'
import { lookKeyOf, type Piece, passesOf, trianglesOf } from '../pieces.ts'
import { Atlas } from './atlas.ts'
import { cornersOf, cutsOf, denseMeshOf } from './cut.ts'
import { LightMaterials } from './light-materials.ts'
import { Outfit } from './outfit.ts'
import type { simplify } from './simplify.ts'
import { callsOf, type Swatch } from './swatch.ts'

export interface Workshop {
  simplify: typeof simplify
  /** Runs long work between frames. */
  finish<Result>(work: Work<Result>): Promise<Result>
  renderer: WebGLRenderer
}

/** A box has as many. Nothing is made coarser. */
const LEAST_TRIANGLES = 12

export async function lighten(all: readonly Piece[], allowance: Cost, workshop: Workshop): Promise<Outfit> {
  const pieces = all.filter(({ mesh }) => !(mesh instanceof InstancedMesh) && trianglesOf(mesh) >= 1)
  const mostCalls = Math.max(allowance.calls - SHADOW_SHARE, 1)
  const materials = new LightMaterials(pieces, mostCalls)

  const drawsOf = ({ mesh }: Piece): number => passesOf(materials.of(mesh)) + SHADOW_SHARE
  const needs = pieces.map((piece) => drawsOf(piece) * trianglesOf(piece.mesh))
  const shares = shareOut(needs, allowance.triangles)
  // Many nodes may show one mesh.
  const byLook = new Map<string, Swatch[]>()
  for (const [at, piece] of pieces.entries()) {
    if (byLook.has(lookKeyOf(piece))) continue
    const most = Math.max(Math.round(shares[at] / drawsOf(piece)), LEAST_TRIANGLES)
    const cuts = await workshop.finish(cutsOf(piece.mesh, await simplified(piece.mesh, most, workshop)))
    const swatches = cuts.map((cut) => ({ ...cut, piece, materials: materials.of(piece.mesh) }))
    byLook.set(lookKeyOf(piece), swatches)
  }
  const swatches = pieces.flatMap((piece) => byLook.get(lookKeyOf(piece)) ?? [])
  const kept =
    sumOf(swatches, ({ triangles }) => triangles.length / 3) /
    sumOf(pieces, ({ mesh }) => Math.floor(trianglesOf(mesh)))

  // Without their normals, morph targets still move the skin, and take half of the room.
  const morphBytes = (): number => sumOf(swatches, ({ geometry }) => morphBytesOf(geometry))
  if (morphBytes() > allowance.morphBytes) for (const { geometry } of swatches) delete geometry.morphAttributes.normal

  const atlas = await workshop.finish(atlasFor([...byLook.values()].flat(), mostCalls))
  atlas.paint(workshop.renderer)
  const changes = [
    kept < 1 && `${Math.max(Math.floor(100 * kept), 1)}% of its triangles`,
    (atlas.size > 0 || materials.hasGlass) && 'plainer materials',
    materials.dropsOutlines && 'no outlines',
  ].filter((change) => change !== false)
  const left = costOf(all.filter(({ mesh }) => mesh instanceof InstancedMesh))
  const cost = {
    calls: left.calls + callsOf(swatches) + SHADOW_SHARE,
    triangles:
      left.triangles + sumOf(swatches, (own) => ((passesOf(own.materials) + SHADOW_SHARE) * own.triangles.length) / 3),
    morphBytes: left.morphBytes + morphBytes(),
  }
  return new Outfit(byLook, [atlas, materials], cost, changes)
}

async function simplified(mesh: Mesh, most: number, { finish, simplify }: Workshop): Promise<Uint32Array> {
  if (trianglesOf(mesh) <= most) return cornersOf(mesh)
  const [dense, vertices] = await finish(denseMeshOf(mesh))
  return (await simplify(dense, most)).map((vertex) => vertices[vertex])
}

/** Takes the materials with the fewest triangles, until the calls are few enough. */
function* atlasFor(swatches: readonly Swatch[], mostCalls: number): Work<Atlas> {
  const byMaterial = new Map<Material, Swatch[]>()
  for (const swatch of swatches) remembered(byMaterial, swatch.materials[0], () => []).push(swatch)
  const sizeOf = (own: Swatch[]): number => sumOf(own, ({ piece }) => trianglesOf(piece.mesh))
  const atlas = new Atlas()
  for (const own of [...byMaterial.values()].sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (callsOf(swatches) <= mostCalls) break
    for (const swatch of own) atlas.add(swatch)
    yield
  }
  return atlas
}
