// A mesh as a brush sees it: the vertices that share a place are one, and edges join the places.

import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Vec3 } from '../math/types.ts'
import { groupsOf } from './groups.ts'
import type { TriangleMesh } from './mesh.ts'
import { nextCorner, placeNumber, readPoint } from './mesh.ts'
import { PackedLists } from './packed-lists.ts'

export class Places {
  readonly count: number
  readonly ofVertex: Int32Array
  readonly vertices: PackedLists
  readonly neighbours: PackedLists
  private readonly positions: Float32Array
  /** Infinite but during a search. */
  private readonly distances: Float64Array

  /** Vertices are one within `slackMetres`, unless they are in different `layers`. */
  constructor({ positions, triangles }: TriangleMesh, layers: Int32Array, slackMetres: number) {
    const { groupOf, count } = welded(positions, layers, slackMetres)
    this.count = count
    this.ofVertex = groupOf
    this.distances = new Float64Array(count).fill(Infinity)
    this.positions = new Float32Array(count * 3)
    for (let at = 0; at < positions.length; at++)
      this.positions[groupOf[Math.floor(at / 3)] * 3 + (at % 3)] = positions[at]
    this.vertices = new PackedLists(count, (add) => groupOf.forEach(add))
    this.neighbours = new PackedLists(count, (add) => {
      for (let corner = 0; corner < triangles.length; corner++) {
        const a = groupOf[triangles[corner]]
        const b = groupOf[triangles[nextCorner(corner)]]
        if (a === b) continue
        add(a, b)
        add(b, a)
      }
    })
  }

  positionOf(place: number, out: Vec3 = newVec3()): Vec3 {
    return readPoint(out, this.positions, place)
  }

  metresTo(place: number, point: Readonly<Vec3>): number {
    const { positions } = this
    const x = positions[3 * place] - point[0]
    const y = positions[3 * place + 1] - point[1]
    const z = positions[3 * place + 2] - point[2]
    return Math.sqrt(x * x + y * y + z * z)
  }

  /**
   * Visits the places that edges lead to from `starts` without leaving a ball. Each is as far off as the way to it
   * has to stray from the centre, so the back of a limb is near and the limb beside it is not.
   */
  walk(starts: Iterable<number>, centre: Readonly<Vec3>, radius: number, visit: Visit): void {
    const { distances, neighbours } = this
    const queue = [...starts]
    for (const start of queue) distances[start] = this.metresTo(start, centre)
    for (let next = 0; next < queue.length; next++) {
      const place = queue[next]
      for (let at = neighbours.starts[place]; at < neighbours.starts[place + 1]; at++) {
        const other = neighbours.entries[at]
        if (distances[other] <= distances[place]) continue
        const metres = Math.max(distances[place], this.metresTo(other, centre))
        if (metres >= radius || metres >= distances[other]) continue
        distances[other] = metres
        queue.push(other)
      }
    }
    const reached = queue.map((place) => {
      const metres = distances[place]
      distances[place] = Infinity
      return metres
    })
    for (let at = 0; at < queue.length; at++) if (reached[at] < radius) visit(queue[at], reached[at])
  }

  /** Visits every place in a ball, whatever it is joined to. */
  sweep(centre: Readonly<Vec3>, radius: number, visit: Visit): void {
    for (let place = 0; place < this.count; place++) {
      const metres = this.metresTo(place, centre)
      if (metres < radius) visit(place, metres)
    }
  }
}

type Visit = (place: number, metres: number) => void

/** On two grids, half a step apart, as either alone would part a pair that lies across one of its lines. */
function welded(positions: Float32Array, layers: Int32Array, slackMetres: number): ReturnType<typeof groupsOf> {
  const point = newVec3()
  return groupsOf(layers.length, (join) => {
    for (const shift of [0, slackMetres / 2]) {
      const origin = vec3.add(newVec3(), readPoint(point, positions, 0), [shift, shift, shift])
      const firsts = new Map<number, Map<number, number>>()
      for (let vertex = 0; vertex < layers.length; vertex++) {
        vec3.subtract(point, readPoint(point, positions, vertex), origin)
        const inLayer = remembered(firsts, layers[vertex], () => new Map<number, number>())
        const first = remembered(inLayer, placeNumber(point, 1 / slackMetres), () => vertex)
        if (first !== vertex) join(first, vertex)
      }
    }
  })
}
