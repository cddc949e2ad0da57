import { vec3 } from 'gl-matrix'
import { Box3, Vector3 } from 'three'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { GroundPiece } from './ground-piece.ts'
import { NearGround, SLACK_METRES } from './near-ground.ts'

const SKY_METRES = 1000
const MOST_SURFACES = 16
const LEAST_THICKNESS_METRES = 1e-3

const column = new Box3()
const corner = new Vector3()
const near = new NearGround()
const probes = [newVec3()]

/** All that a foot or a hand can rest on. The floor is solid: it hides what is under it, and is always found. */
export class Ground {
  readonly pieces: GroundPiece[] = []

  /** Lowers each of the first points to the highest surface at or below it. One search serves all, so keep them close. */
  drop(pointsInScene: readonly Vec3[], count: number): void {
    gather(this.pieces, pointsInScene, count)
    for (let i = 0; i < count; i++) near.drop(pointsInScene[i])
  }

  /** The highest surface at or below a point. */
  heightUnder(pointInScene: Readonly<Vec3>, outNormal?: Vec3): number {
    const [probe] = probes
    vec3.copy(probe, pointInScene)
    gather(this.pieces, probes, 1)
    near.drop(probe, outNormal)
    return probe[1]
  }

  /** The same, but for a point that is buried, the surface that it is under. A table or a roof has two, and buries nothing. */
  surfaceAt(pointInScene: Readonly<Vec3>): number {
    let height = this.heightUnder(pointInScene)
    for (const piece of this.pieces) {
      const probe: Vec3 = [pointInScene[0], SKY_METRES, pointInScene[2]]
      const above: number[] = []
      gather([piece], [probe], 1)
      for (
        near.drop(probe);
        probe[1] > Math.max(pointInScene[1], 0) && above.length < MOST_SURFACES;
        near.drop(probe)
      ) {
        above.push(probe[1])
        probe[1] -= LEAST_THICKNESS_METRES
      }
      if (above.length % 2 === 1) height = Math.max(height, above[above.length - 1])
    }
    return height
  }
}

/** Fills `near` with what lies between some points and the floor. */
function gather(pieces: readonly GroundPiece[], pointsInScene: readonly Vec3[], count: number): void {
  near.clear()
  if (pieces.length === 0) return
  column.makeEmpty()
  for (let i = 0; i < count; i++) column.expandByPoint(corner.fromArray(pointsInScene[i]))
  column.min.y = 0
  column.expandByScalar(SLACK_METRES)
  for (let i = 0; i < pieces.length; i++) pieces[i].gather(column, near)
}
