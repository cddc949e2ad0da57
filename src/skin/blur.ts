// Weights averaged over a distance along the surface, so that smoothing does as much on a dense mesh as on a coarse one.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { smoothstep } from '../math/scalar.ts'
import { INFLUENCES } from '../rig/model.ts'
import type { WeightedMesh } from './heirs.ts'
import { placeNumber } from './mesh.ts'
import { addShares, normalised, type Shares } from './shares.ts'

/** However coarse the mesh, a neighbour counts for this much. */
const NEIGHBOUR_SHARE = 0.5

const [point, middle] = [newVec3(), newVec3()]

/** The mean is taken round one place in each cell of a grid, and handed back to the places that it came from. */
export class Blur {
  readonly metres: number
  private readonly mesh: WeightedMesh
  private readonly isKnown: Uint8Array
  private readonly sums = new Map<number, Shares>()

  constructor(mesh: WeightedMesh, metres: number) {
    this.mesh = mesh
    this.metres = metres
    this.isKnown = new Uint8Array(mesh.places.count)
  }

  /** Must be called for every place within `metres` of one that is asked for. */
  include(place: number): void {
    if (this.isKnown[place]) return
    this.isKnown[place] = 1
    if (!this.leadsItsCell(place)) return
    const near = this.around(place)
    const mean = this.meanOf(place, near)
    for (const [other, share] of near)
      addShares(
        remembered(this.sums, other, () => new Map()),
        mean,
        share,
      )
  }

  at(place: number): Shares {
    const sum = this.sums.get(place)
    return sum ? normalised(new Map(sum)) : this.meanOf(place, this.around(place))
  }

  private around(place: number): [place: number, share: number][] {
    const { places } = this.mesh
    const near: [number, number][] = []
    places.walk([place], places.positionOf(place), this.metres, (other, metres) => {
      const share = 1 - smoothstep(0, this.metres, metres)
      if (share > 0) near.push([other, share])
    })
    return near
  }

  private meanOf(place: number, near: readonly [number, number][]): Shares {
    const { places, table } = this.mesh
    const sum: Shares = new Map()
    const add = (other: number, share: number): void => {
      const start = places.vertices.entries[places.vertices.starts[other]] * INFLUENCES
      for (let at = start; at < start + INFLUENCES; at++)
        if (table.weights[at] > 0) sum.set(table.nodes[at], (sum.get(table.nodes[at]) ?? 0) + share * table.weights[at])
    }
    for (const [other, share] of near) add(other, share)
    for (const other of places.neighbours.of(place)) add(other, NEIGHBOUR_SHARE)
    return normalised(sum)
  }

  /** Whether no neighbour in its cell is nearer to the cell's middle. */
  private leadsItsCell(place: number): boolean {
    const { places } = this.mesh
    const cellsPerMetre = 2 / this.metres
    const cell = placeNumber(places.positionOf(place, point), cellsPerMetre)
    vec3.scale(middle, vec3.round(middle, vec3.scale(middle, point, cellsPerMetre)), 1 / cellsPerMetre)
    const own = places.metresTo(place, middle)
    return !places.neighbours
      .of(place)
      .some(
        (other) =>
          places.metresTo(other, middle) < own && placeNumber(places.positionOf(other, point), cellsPerMetre) === cell,
      )
  }
}
