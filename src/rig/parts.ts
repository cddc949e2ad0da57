import { vec3 } from 'gl-matrix'
import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Model } from './model.ts'
import { jointAbove } from './skeleton.ts'
import { vertexCountOf } from './surface.ts'

/** A node's mesh, as a person picks it up and attaches it. */
export interface MeshPart {
  name: string
  node: number
  /** In the numbering of the model's surface. */
  firstVertex: number
  vertexCount: number
  isSkinned: boolean
  /** The joint that it rides on, if it has no skin. It may be that joint itself. */
  carrier: number | null
}

const known = new WeakMap<Model, MeshPart[]>()

export function partsOf(model: Model): readonly MeshPart[] {
  return remembered(known, model, () => {
    const { skeleton, patches } = model
    const joints = new Set(skeleton.joints)
    const parts = new Map<number, MeshPart>()
    let firstVertex = 0
    for (const patch of patches) {
      const { node } = patch
      const isSkinned = patch.skin !== null
      const part = remembered(parts, node, () => {
        const carrier = isSkinned ? null : joints.has(node) ? node : jointAbove(skeleton, node)
        return { name: skeleton.names[node], node, firstVertex, vertexCount: 0, isSkinned, carrier }
      })
      part.vertexCount += vertexCountOf([patch])
      firstVertex += vertexCountOf([patch])
    }
    return [...parts.values()]
  })
}

export interface Bounds {
  low: Vec3
  high: Vec3
  centre: Vec3
}

const knownBounds = new WeakMap<Model, WeakMap<Placement, Map<number | undefined, Bounds>>>()

/** The box round a part at rest, or with none given, round them all. */
export function boundsInScene(model: Model, fileToScene: Placement, part?: MeshPart): Readonly<Bounds> {
  const byPlacement = remembered(knownBounds, model, () => new WeakMap())
  return remembered(
    remembered(byPlacement, fileToScene, () => new Map()),
    part?.node,
    () => measure(model, fileToScene, part),
  )
}

function measure({ surface: { positionsInFile } }: Model, fileToScene: Placement, part?: MeshPart): Bounds {
  const { firstVertex, vertexCount } = part ?? { firstVertex: 0, vertexCount: positionsInFile.length / 3 }
  const low: Vec3 = [Infinity, Infinity, Infinity]
  const high: Vec3 = [-Infinity, -Infinity, -Infinity]
  const [point, matrix] = [newVec3(), affineOfPlacement(fileToScene)]
  const end = Math.min((firstVertex + vertexCount) * 3, positionsInFile.length)
  for (let at = firstVertex * 3; at < end; at += 3) {
    vec3.set(point, positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2])
    transformPoint(point, point, matrix, 0)
    vec3.min(low, low, point)
    vec3.max(high, high, point)
  }
  if (low[0] > high[0]) for (const corner of [low, high]) vec3.copy(corner, fileToScene.position)
  return { low, high, centre: vec3.lerp(newVec3(), low, high, 0.5) as Vec3 }
}
