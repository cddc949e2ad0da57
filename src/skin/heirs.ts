// Who gets the weight that is taken from a vertex that has only one joint.

import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { best } from '../math/lists.ts'
import { INFLUENCES } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { jointAbove } from '../rig/skeleton.ts'
import type { WeightTable } from '../rig/weight-table.ts'
import type { Places } from './places.ts'
import { LEAST_SHARE } from './shares.ts'

/** A mesh at rest, in the scene, and the weights that it has. */
export interface WeightedMesh {
  places: Places
  table: WeightTable
  rest: PoseBuffer
}

/** For each place, the other joint that is nearest along the surface. A piece with none takes a parent or a child. */
export function heirsOf({ places, table, rest }: WeightedMesh, joint: number): (place: number) => number | null {
  const heirs = new Int32Array(places.count).fill(-1)
  const heaviest = new Float32Array(places.count).fill(LEAST_SHARE)
  table.weights.forEach((weight, at) => {
    const place = places.ofVertex[Math.floor(at / INFLUENCES)]
    if (table.nodes[at] === joint || weight <= heaviest[place]) return
    heirs[place] = table.nodes[at]
    heaviest[place] = weight
  })
  const holders = new Set(heirs)
  spread(heirs, places)

  const { skeleton } = rest
  const parent = jointAbove(skeleton, joint)
  const kin = skeleton.joints.filter((other) => other === parent || jointAbove(skeleton, other) === joint)
  const holding = kin.filter((node) => holders.has(node))
  const meetings = (holding.length > 0 ? holding : kin).map((node) => ({
    node,
    position: rest.positionOf(node === parent ? joint : node, newVec3()),
  }))
  return (place) => {
    if (heirs[place] >= 0) return heirs[place]
    const point = places.positionOf(place)
    return best(meetings, ({ position }) => -vec3.distance(position, point))?.node ?? null
  }
}

function spread(heirs: Int32Array, places: Places): void {
  const { starts, entries } = places.neighbours
  const distances = Float64Array.from(heirs, (heir) => (heir < 0 ? Infinity : 0))
  const waiting = new Set<number>()
  const point = newVec3()
  const passOn = (place: number): void => {
    places.positionOf(place, point)
    for (let at = starts[place]; at < starts[place + 1]; at++) {
      const other = entries[at]
      if (distances[other] === 0) continue
      const metres = distances[place] + places.metresTo(other, point)
      if (metres >= distances[other]) continue
      distances[other] = metres
      heirs[other] = heirs[place]
      waiting.add(other)
    }
  }
  for (let place = 0; place < places.count; place++) if (distances[place] === 0) passOn(place)
  for (const place of waiting) {
    waiting.delete(place)
    passOn(place)
  }
}
