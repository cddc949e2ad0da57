// The places on a mesh that a point or a ray means.
import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import type { Vec3 } from '../math/types.ts'
import type { Touch } from '../rig/touch.ts'

export interface MeshHit extends Touch {
  point: Vec3
  /** To either side. */
  normal: Vec3
  metres: number
}

export class MeshFinder {
  readonly positions: Float32Array
  private readonly triangles: Uint32Array
  private tree: MeshBVH | null = null

  constructor(positions: Float32Array, triangles: Uint32Array) {
    this.positions = positions
    this.triangles = triangles
  }

  /** Made when it is first needed. A mesh with no triangles has none. */
  get bvh(): MeshBVH | null {
    if (this.triangles.length > 0)
      this.tree ??= new MeshBVH(
        new BufferGeometry()
          .setAttribute('position', new BufferAttribute(this.positions, 3))
          .setIndex(new BufferAttribute(this.triangles.slice(), 1)),
      )
    return this.tree
  }

  /** Takes over the tree of the same triangles in another pose, which is far quicker than making one. */
  inherit(other: MeshFinder): void {
    const { triangles } = this
    const isAlike =
      other.triangles === triangles ||
      (other.triangles.length === triangles.length && triangles.every((vertex, at) => vertex === other.triangles[at]))
    if (!other.tree || !isAlike) return
    this.tree = other.tree
    other.tree = null
    this.tree.geometry.setAttribute('position', new BufferAttribute(this.positions, 3))
    this.tree.refit()
  }

  nearest(point: Readonly<Vec3>, metres: number): MeshHit | null {
    const hit = this.bvh?.closestPointToPoint(new Vector3(...point), undefined, 0, metres)
    return hit && hit.distance <= metres ? this.hitOn(hit.faceIndex, hit.point, hit.distance) : null
  }

  /** `face` is in the numbering of `bvh`. */
  hitOn(face: number, point: Vector3, metres: number): MeshHit {
    const corners = [0, 1, 2].map((corner) => this.bvh?.geometry.index?.getX(face * 3 + corner) ?? 0)
    const triangle = new Triangle(...corners.map((vertex) => new Vector3().fromArray(this.positions, vertex * 3)))
    const shares = triangle.getBarycoord(point, new Vector3())?.toArray() ?? [1, 0, 0]
    return { corners, shares, point: point.toArray(), normal: triangle.getNormal(new Vector3()).toArray(), metres }
  }
}
