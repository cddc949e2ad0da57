import { vec3 } from 'gl-matrix'
import { newVec3, Y_AXIS } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

/** Vertices are single precision, so a point that lies on a surface may be just under it. */
export const SLACK_METRES = 1e-5
/** As a share of a triangle, so that no point falls through the crack between two. */
const EDGE_SLACK = 1e-9
const TRIANGLE_SIZE = 9

const edge = newVec3()

/** The few triangles of the ground that lie in a small column of the scene, as under one foot. */
export class NearGround {
  /** Three corners each, in scene space. */
  private corners = new Float64Array(64 * TRIANGLE_SIZE)
  private end = 0

  clear(): void {
    this.end = 0
  }

  add(corner: Readonly<Vec3>): void {
    if (this.end === this.corners.length) {
      const full = this.corners
      this.corners = new Float64Array(2 * full.length)
      this.corners.set(full)
    }
    for (let i = 0; i < 3; i++) this.corners[this.end++] = corner[i]
  }

  /** Lowers a point to the highest triangle at or below it, or else to the floor, and writes the normal there. */
  drop(pointInScene: Vec3, outNormal?: Vec3): void {
    const { corners } = this
    const top = pointInScene[1] + SLACK_METRES
    let level = 0
    let found = -1
    for (let at = 0; at < this.end; at += TRIANGLE_SIZE) {
      const x = pointInScene[0] - corners[at]
      const z = pointInScene[2] - corners[at + 2]
      const firstX = corners[at + 3] - corners[at]
      const firstZ = corners[at + 5] - corners[at + 2]
      const secondX = corners[at + 6] - corners[at]
      const secondZ = corners[at + 8] - corners[at + 2]
      // A wall has no area from above, and so gives shares that are not numbers, or are out of range.
      const perArea = 1 / (firstX * secondZ - firstZ * secondX)
      const first = (x * secondZ - z * secondX) * perArea
      const second = (z * firstX - x * firstZ) * perArea
      if (!(first >= -EDGE_SLACK && second >= -EDGE_SLACK && first + second <= 1 + EDGE_SLACK)) continue
      const base = corners[at + 1]
      const height = base + first * (corners[at + 4] - base) + second * (corners[at + 7] - base)
      if (height < level || height > top) continue
      level = height
      found = at
    }
    pointInScene[1] = level
    if (outNormal) this.upwardNormal(found, outNormal)
  }

  private upwardNormal(at: number, out: Vec3): void {
    if (at < 0) {
      vec3.copy(out, Y_AXIS)
      return
    }
    const { corners } = this
    for (let i = 0; i < 3; i++) {
      out[i] = corners[at + 3 + i] - corners[at + i]
      edge[i] = corners[at + 6 + i] - corners[at + i]
    }
    vec3.normalize(out, vec3.cross(out, out, edge))
    if (out[1] < 0) vec3.negate(out, out)
  }
}
