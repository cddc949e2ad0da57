// One stroke of the weight brush. It is measured at rest, so a pose changes only where the brush lands.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { clamp, smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { INFLUENCES } from '../rig/model.ts'
import type { Touch } from '../rig/touch.ts'
import type { WeightTable } from '../rig/weight-table.ts'
import { Blur } from './blur.ts'
import { heirsOf, type WeightedMesh } from './heirs.ts'
import { addShares, LEAST_SHARE, mixed, type Shares, sharesAt, withShare, writeShares } from './shares.ts'

export const BRUSH_MODES = ['add', 'subtract', 'smooth'] as const

export interface Brush {
  mode: (typeof BRUSH_MODES)[number]
  radiusMetres: number
  /** What one stroke adds or subtracts at its middle, or how far it smooths, from 0 to 1. */
  strength: number
  /** Whether it takes in all that lies in its ball, such as the body under a coat. */
  isThrough: boolean
}

/** These are shares of the radius. */
const FULL_STRENGTH = 0.3
const BLUR = 0.5
const DAB_SPACING = 0.15
/** However far a pointer jumps between two frames. */
const MOST_DABS = 256

/** Where to dab on the way to a point, which is the last of them. */
export function dabsBetween(from: Readonly<Vec3>, to: Readonly<Vec3>, { radiusMetres }: Brush): Vec3[] {
  const length = clamp(Math.ceil(vec3.distance(from, to) / (DAB_SPACING * radiusMetres)), 1, MOST_DABS)
  return Array.from({ length }, (_, dab) => vec3.lerp(newVec3(), from, to, (dab + 1) / length) as Vec3)
}

/** A place gets what the brush gave it at its nearest, so neither lingering nor trembling adds any. */
export class Stroke {
  /** As of the last `settle`. */
  readonly table: WeightTable
  /** The vertices that have been written to `table`, in order, and some of them many times. */
  readonly written: number[] = []
  private readonly mesh: WeightedMesh
  private readonly brush: Brush
  private readonly blur: Blur | null
  private readonly sides: { joint: number; covers: Float32Array; heirOf?: ReturnType<typeof heirsOf> }[]
  private readonly unsettled = new Set<number>()

  /** `joints` are the one that is painted and, when mirroring, its twin. */
  constructor(mesh: WeightedMesh, brush: Brush, joints: readonly number[]) {
    this.mesh = mesh
    this.brush = brush
    this.table = { nodes: mesh.table.nodes.slice(), weights: mesh.table.weights.slice() }
    this.blur = brush.mode === 'smooth' ? new Blur(mesh, BLUR * brush.radiusMetres) : null
    this.sides = [...new Set(joints)].map((joint) => ({ joint, covers: new Float32Array(mesh.places.count) }))
  }

  dab(touch: Touch, centreAtRest: Readonly<Vec3>, joint: number): void {
    const { mesh, brush, blur } = this
    const { covers } = this.sides.find((side) => side.joint === joint) ?? this.sides[0]
    const cover = (place: number, share: number): void => {
      if (share <= covers[place] + LEAST_SHARE) return
      covers[place] = share
      this.unsettled.add(place)
    }
    const visit = (place: number, metres: number): void => {
      blur?.include(place)
      cover(place, 1 - smoothstep(FULL_STRENGTH, 1, metres / brush.radiusMetres))
    }
    const corners = touch.corners.map((vertex) => mesh.places.ofVertex[vertex])
    const metres = brush.radiusMetres + (blur?.metres ?? 0)
    if (brush.isThrough) mesh.places.sweep(centreAtRest, metres, visit)
    else mesh.places.walk(corners, centreAtRest, metres, visit)
    // A triangle may be larger than the brush, and is then painted at its nearest corner.
    const nearest = Math.max(...touch.shares)
    for (const [corner, place] of corners.entries()) cover(place, smoothstep(0.5, 1, touch.shares[corner] / nearest))
  }

  /** Brings `table` up to date with the dabs so far. */
  settle(): void {
    const { mesh, sides } = this
    for (const place of this.unsettled) {
      // The lightest of four weights is at most a quarter, so under the brush's middle the painted joint always gets in.
      const rankOf = (node: number, share: number): number =>
        Math.max(share, (sides.find(({ joint }) => joint === node)?.covers[place] ?? 0) / INFLUENCES)
      for (const vertex of mesh.places.vertices.of(place)) {
        const shares = this.painted(sharesAt(mesh.table, vertex), place)
        writeShares(this.table, vertex, shares, this.brush.mode === 'add' ? rankOf : undefined)
        this.written.push(vertex)
      }
    }
    this.unsettled.clear()
  }

  /** Those whose weights are no longer as they were. */
  changedVertices(): number[] {
    this.settle()
    return [...new Set(this.written)].filter((vertex) => {
      const change = addShares(sharesAt(this.mesh.table, vertex), sharesAt(this.table, vertex), -1)
      return [...change.values()].some((share) => Math.abs(share) >= LEAST_SHARE)
    })
  }

  private painted(before: Shares, place: number): Shares {
    const { mode, strength } = this.brush
    const sides = this.sides.filter(({ covers }) => covers[place] > 0)
    if (this.blur)
      return mixed(before, this.blur.at(place), strength * Math.max(...sides.map(({ covers }) => covers[place])))
    const paint = (shares: Shares, side: (typeof sides)[number]): Shares => {
      const share = (shares.get(side.joint) ?? 0) + (mode === 'add' ? strength : -strength) * side.covers[place]
      return withShare(shares, side.joint, clamp(share, 0, 1), () => {
        side.heirOf ??= heirsOf(this.mesh, side.joint)
        return side.heirOf(place)
      })
    }
    const after = sides.reduce(paint, before)
    // Where the two sides meet, neither may come first.
    return sides.length > 1 ? mixed(after, sides.reduceRight(paint, before), 0.5) : after
  }
}
