import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Ground } from './ground.ts'

/** Gradients: metres up for each metre along. */
const MOST_GRADIENT = Math.tan(35 * RADIANS_PER_DEGREE)
/** Between two neighbouring points, a rise like this is an edge to stand level on, and no slope. */
const EDGE_GRADIENT_FROM = 0.85
const EDGE_GRADIENT_TO = 1.4
/** Points nearly in a line say nothing of the slope across it, which this share of their spread holds level. */
const LEVELLING = 1e-5
const NEGLIGIBLE = 1e-12

const point = newVec3()
const centre = newVec3()

/** The ground under the contact points of a foot or a hand, as last measured. */
export class Footprint {
  /** How far the contacts must go up for the deepest to touch the ground. Negative when all are clear. */
  depthMetres = 0
  /** The height of the lowest contact. */
  lowestInScene = 0
  private readonly groundInScene: Vec3[] = []
  /** Of the contacts themselves. */
  private readonly heights: number[] = []
  private count = 0

  /** Ground is looked for downward from the height `fromLevel`. */
  measure(
    contactsFromEnd: readonly Vec3[],
    endInScene: Readonly<Vec3>,
    turnInScene: Readonly<Quat>,
    ground: Ground,
    fromLevel: number,
  ): void {
    this.count = contactsFromEnd.length
    const { groundInScene, heights } = this
    for (let i = 0; i < this.count; i++) {
      groundInScene[i] ??= newVec3()
      const contact = groundInScene[i]
      vec3.add(contact, vec3.transformQuat(contact, contactsFromEnd[i], turnInScene), endInScene)
      heights[i] = contact[1]
      contact[1] = fromLevel
    }
    ground.drop(groundInScene, this.count)
    this.depthMetres = -Infinity
    this.lowestInScene = Infinity
    for (let i = 0; i < this.count; i++) {
      this.depthMetres = Math.max(this.depthMetres, groundInScene[i][1] - heights[i])
      this.lowestInScene = Math.min(this.lowestInScene, heights[i])
    }
  }

  highestGround(): number {
    let highest = 0
    for (let i = 0; i < this.count; i++) highest = Math.max(highest, this.groundInScene[i][1])
    return highest
  }

  /** The normal of the plane that fits best. It comes from heights alone, as a mesh's normals jump at every crease. */
  slopeNormal(outInScene: Vec3): Vec3 {
    const { groundInScene, count } = this
    vec3.zero(centre)
    for (let i = 0; i < count; i++) vec3.scaleAndAdd(centre, centre, groundInScene[i], 1 / count)
    let xx = 0
    let xz = 0
    let zz = 0
    let xy = 0
    let zy = 0
    for (let i = 0; i < count; i++) {
      vec3.subtract(point, groundInScene[i], centre)
      xx += point[0] * point[0]
      xz += point[0] * point[2]
      zz += point[2] * point[2]
      xy += point[0] * point[1]
      zy += point[2] * point[1]
    }
    const levelling = LEVELLING * (xx + zz) + NEGLIGIBLE
    const determinant = (xx + levelling) * (zz + levelling) - xz * xz
    const alongX = (xy * (zz + levelling) - zy * xz) / determinant
    const alongZ = (zy * (xx + levelling) - xy * xz) / determinant
    const gradient = Math.sqrt(alongX * alongX + alongZ * alongZ)
    if (!Number.isFinite(gradient)) return vec3.set(outInScene, 0, 1, 0) as Vec3
    const edgeShare = smoothstep(EDGE_GRADIENT_FROM, EDGE_GRADIENT_TO, this.steepestGradient())
    const share = (1 - edgeShare) * Math.min(MOST_GRADIENT / gradient, 1)
    return vec3.normalize(outInScene, vec3.set(outInScene, -alongX * share, 1, -alongZ * share)) as Vec3
  }

  private steepestGradient(): number {
    const { groundInScene, count } = this
    let squared = 0
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < i; j++) {
        vec3.subtract(point, groundInScene[i], groundInScene[j])
        squared = Math.max(squared, point[1] ** 2 / (point[0] ** 2 + point[2] ** 2 + NEGLIGIBLE))
      }
    }
    return Math.sqrt(squared)
  }
}
