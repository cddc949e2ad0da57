// A flat puppet in parts. They overlap, so a bone moves the one part that was drawn for it, and none that it passes over.

import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { best } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { type Bone, bonesOf, nearestOnBone, type SkinJoint } from './bones.ts'
import { extentOf, type TriangleMesh } from './mesh.ts'
import { cellAt, emptyGridAround, markSurface, type Solid } from './solid.ts'

const CELLS_LONG = 256
/** How far the last bone of a chain runs on, in cells. */
const LEAF_CELLS = 15
/** The share of a bone that its part covers at the least, and at the least of what any other covers. */
const COVER = { least: 0.25, ofBest: 0.8 }
/** A detail, such as an eye or a tie, lies almost wholly on a part that is much larger. */
const DETAIL = { leastOnHost: 0.9, mostOfHost: 0.12 }
/** A part with no bone bends with its host if it is this long beside it, as shading is. */
const LINING_SHARE = 0.5

export interface CutOutPart {
  mesh: TriangleMesh
  firstVertex: number
  cells: Set<number>
}

export class CutOuts {
  readonly grid: Solid
  readonly parts: CutOutPart[] = []
  readonly bones: Bone[]
  /** For each bone, the part that was drawn for it. */
  readonly owners: (CutOutPart | undefined)[] = []

  /** Null for a mesh that has depth, or is all one part. Joints come after their parents. */
  static of(mesh: TriangleMesh, joints: readonly SkinJoint[]): CutOuts | null {
    const { partSizes = [] } = mesh
    return partSizes.length > 1 && extentOf(mesh).sides[2] === 0 ? new CutOuts(mesh, partSizes, joints) : null
  }

  private constructor(whole: TriangleMesh, partSizes: number[], joints: readonly SkinJoint[]) {
    this.grid = emptyGridAround(whole, CELLS_LONG)
    let firstVertex = 0
    for (const size of partSizes) {
      this.parts.push(partOf(whole, firstVertex, size, this.grid))
      firstVertex += size
    }
    this.bones = bonesOf(joints, LEAF_CELLS * this.grid.cellSize)
    const hosts = new Map(this.parts.map((part) => [part, this.parts.find((host) => isDetailOn(part, host))]))
    for (const bone of this.bones) {
      const above = this.owners[bone.parent]
      // A hand that hangs over a coat is no detail of it, as it goes on from the forearm.
      const mayOwn = (part: CutOutPart): boolean =>
        !hosts.get(part) || (above !== undefined && above !== hosts.get(part) && overlapOf(part, above).length > 0)
      this.owners.push(this.bestFor(bone, this.parts.filter(mayOwn)))
    }
  }

  /** The joints that move a part. One with no bone of its own goes with the part that it lies on. */
  jointsOf(part: CutOutPart): number[] {
    const bonesIn = (owner: CutOutPart): Bone[] => this.bones.filter((_, bone) => this.owners[bone] === owner)
    const own = bonesIn(part)
    if (own.length > 0) return own.map(({ joint }) => joint)
    if (part.cells.size === 0) return [this.bones[0].joint]
    const [host] = this.parts
      .filter((other) => this.owners.includes(other) && overlapOf(part, other).length > 0)
      .sort((a, b) => overlapOf(part, b).length - overlapOf(part, a).length)
    const bones = host ? bonesIn(host) : this.bones
    const { middle, sides } = extentOf(part.mesh)
    if (host && vec3.length(sides) > LINING_SHARE * vec3.length(extentOf(host.mesh).sides))
      return bones.map(({ joint }) => joint)
    return [best(bones, (bone) => -nearestOnBone(newVec3(), bone, middle)).joint]
  }

  /** The smallest of those that cover it best. */
  private bestFor({ lines }: Bone, parts: CutOutPart[]): CutOutPart | undefined {
    const along = lines.flatMap(({ from, to }) => {
      const length = Math.ceil(vec3.distance(from, to) / this.grid.cellSize) + 1
      return Array.from({ length }, (_, step) =>
        cellAt(this.grid, vec3.lerp(newVec3(), from, to, (step + 0.5) / length) as Vec3),
      )
    })
    const covers = parts.map(({ cells }) => along.filter((cell) => cells.has(cell)).length / along.length)
    const least = Math.max(COVER.least, COVER.ofBest * Math.max(...covers))
    return parts.filter((_, at) => covers[at] >= least).sort((a, b) => a.cells.size - b.cells.size)[0]
  }
}

export function overlapOf(a: CutOutPart, b: CutOutPart): number[] {
  return [...a.cells].filter((cell) => b.cells.has(cell))
}

function isDetailOn(part: CutOutPart, host: CutOutPart): boolean {
  const { size } = part.cells
  return size < DETAIL.mostOfHost * host.cells.size && overlapOf(part, host).length > DETAIL.leastOnHost * size
}

function partOf({ positions, triangles }: TriangleMesh, firstVertex: number, size: number, grid: Solid): CutOutPart {
  const end = firstVertex + size
  const mesh = {
    positions: positions.subarray(3 * firstVertex, 3 * end),
    triangles: triangles
      .filter((vertex) => vertex >= firstVertex && vertex < end)
      .map((vertex) => vertex - firstVertex),
  }
  const cells = new Set<number>()
  markSurface(grid, mesh, (cell) => cells.add(cell))
  return { mesh, firstVertex, cells }
}
