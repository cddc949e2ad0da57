import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Vec3 } from '../math/types.ts'
import { GltfBuilder } from './gltf/gltf-builder.ts'
import { SHEETS, type Sheet, type SurfacePoint } from './primitive-sheets.ts'

export const PRIMITIVE_SHAPES = ['box', 'ramp', 'sphere', 'cylinder', 'capsule', 'cone', 'plane', 'point'] as const
type PrimitiveShape = (typeof PRIMITIVE_SHAPES)[number]

/** A face with no area would have no normal. */
const LEAST_METRES = 1e-4

const matt = (name: string, colour: Vec3) => ({
  name,
  pbrMetallicRoughness: { baseColorFactor: [...colour, 1], metallicFactor: 0, roughnessFactor: 0.9 },
})
const SLATE = matt('Slate', [0.27, 0.33, 0.46])
const WOOD = matt('Wood', [0.4, 0.25, 0.13])

/**
 * A model of one node that fills `size`, centred on the origin. Round shapes stand along Y, and a ramp rises toward +Z.
 * A plane faces +Z as an image does, and has no depth. A point has no mesh.
 */
export function primitiveGlb(shape: PrimitiveShape | 'table', size: Vec3): Uint8Array {
  const builder = new GltfBuilder({ scene: 0, scenes: [{ nodes: [0] }], nodes: [{ name: 'Prop' }] })
  if (shape === 'point') return builder.finish()
  const half = size.map((metres) => Math.max(metres, LEAST_METRES) / 2) as Vec3
  const { positions, normals, corners } = meshOf(SHEETS[shape](half), half)
  const attributes = {
    POSITION: builder.addAccessor(Float32Array.from(positions), 'VEC3', { target: 'vertices', bounds: true }),
    NORMAL: builder.addAccessor(Float32Array.from(normals), 'VEC3', { target: 'vertices' }),
  }
  const indices = builder.addAccessor(Uint16Array.from(corners), 'SCALAR', { target: 'indices' })
  Object.assign(builder.json, {
    nodes: [{ name: 'Prop', mesh: 0 }],
    meshes: [{ primitives: [{ attributes, indices, material: 0 }] }],
    materials: [{ ...(shape === 'table' ? WOOD : SLATE), doubleSided: shape === 'plane' }],
  })
  return builder.finish()
}

/** Points with the same place and normal are one vertex, which closes seams and poles. */
function meshOf(sheets: readonly Sheet[], half: Vec3): { positions: number[]; normals: number[]; corners: number[] } {
  const positions: number[] = []
  const normals: number[] = []
  const corners: number[] = []
  const vertices = new Map<string, number>()
  const vertexOf = ({ position, normal }: SurfacePoint): number =>
    remembered(vertices, `${position} ${normal}`, () => {
      positions.push(...vec3.multiply(newVec3(), position, half))
      normals.push(...vec3.normalize(newVec3(), vec3.divide(newVec3(), normal, half)))
      return vertices.size
    })
  const addTriangle = (...points: SurfacePoint[]): void => {
    const hasArea = points.every(({ position }, at) => !vec3.exactEquals(position, points[(at + 1) % 3].position))
    if (hasArea) corners.push(...points.map(vertexOf))
  }
  for (const sheet of sheets) {
    for (let row = 1; row < sheet.length; row++) {
      const [below, above] = [sheet[row - 1], sheet[row]]
      for (let column = 1; column < below.length; column++) {
        addTriangle(below[column - 1], below[column], above[column])
        addTriangle(below[column - 1], above[column], above[column - 1])
      }
    }
  }
  return { positions, normals, corners }
}
