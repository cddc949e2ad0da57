import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { bodyField, type Field, normalAt } from './field.ts'
import { type Anatomy, type Figure, type Joint, mirroredName, mirroredPoint } from './figure.ts'
import { cutInlays } from './inlay.ts'
import { simplify } from './simplify.ts'
import { influencesAt } from './skin-weights.ts'
import { meshLeftHalf } from './surface-nets.ts'
import { type Patch, type Vertex, writeGlb } from './write-glb.ts'

/** A figure as a skinned GLB. Only the left half is meshed and weighted, so the whole is exactly symmetric. */
export async function sculpt(figure: Figure): Promise<Uint8Array> {
  const field = bodyField(figure.parts)
  const fine = cutInlays(meshLeftHalf(field, figure.joints[0].position, figure.cellMetres), figure.inlays)
  const { points, triangles, accented } = await simplify(fine, field, figure.details ?? [], figure.triangleCount / 2)

  const patches = figure.finishes.map((finish, finishIndex): Patch => {
    const corners = triangles.filter((corner) => Number(accented[corner]) === finishIndex)
    const leftVertices = new Map([...new Set(corners)].map((at) => [at, vertexAt(figure, field, points[at])]))
    const rightVertices = new Map([...leftVertices].map(([at, vertex]) => [at, mirroredVertex(vertex)]))
    return {
      finish,
      corners: [
        ...corners.map((at) => leftVertices.get(at) as Vertex),
        // A mirror turns triangles inside out, and reversing their corners turns them back.
        ...corners.toReversed().map((at) => rightVertices.get(at) as Vertex),
      ],
    }
  })
  const rightJoints = figure.joints.filter(({ name }) => name !== mirroredName(name)).map(mirroredJoint)
  return writeGlb(figure.name, [...figure.joints, ...rightJoints], patches)
}

function vertexAt(figure: Figure, field: Field, nearSurface: Vec3): Vertex {
  const normal = normalAt(field, nearSurface)
  // Surface nets cut corners, which shows on anything as thin as a finger.
  const position = vec3.scaleAndAdd(newVec3(), nearSurface, normal, -field(nearSurface)) as Vec3
  return { position, normal, influences: influencesAt(figure, position) }
}

function mirroredVertex(vertex: Vertex): Vertex {
  if (vertex.position[0] === 0) return vertex
  return {
    position: mirroredPoint(vertex.position),
    normal: mirroredPoint(vertex.normal),
    influences: vertex.influences.map(([joint, weight]) => [mirroredName(joint), weight]),
  }
}

function mirroredJoint({ name, parent, position }: Joint): Joint {
  return { name: mirroredName(name), parent: parent && mirroredName(parent), position: mirroredPoint(position) }
}

/** The regions of a body, such as its trunk and its limbs, as one. */
export function joinRegions(regions: readonly Anatomy[]): Anatomy {
  return {
    joints: regions.flatMap((region) => region.joints),
    parts: regions.flatMap((region) => region.parts),
    inlays: regions.flatMap((region) => region.inlays),
    details: regions.flatMap((region) => region.details ?? []),
  }
}
