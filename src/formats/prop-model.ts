import { vec3 } from 'gl-matrix'
import type { PropShape } from '../document/document.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { joinGlb } from './gltf/container.ts'
import { readPlainModel } from './gltf/read-model.ts'
import type { Gltf } from './gltf/schema.ts'

/** Each face goes anticlockwise round corners of the bounding box, whose bits say which of x, y and z are high. */
const FACES: Record<PropShape, string[]> = {
  box: ['0154', '2673', '0231', '4576', '0462', '1375'],
  ramp: ['0154', '0671', '4576', '046', '175'],
  point: [],
}
/** A face with no area would have no normal. */
const LEAST_METRES = 1e-4
const FLOAT = 5126
const VERTEX_BUFFER = 34962

/** The schema knows nothing of what is in a material. */
const MATT_SLATE: object = {
  name: 'Slate',
  pbrMetallicRoughness: { baseColorFactor: [0.17, 0.2, 0.25, 1], metallicFactor: 0, roughnessFactor: 0.9 },
}

/** A model of one joint, centred on the origin. A ramp rises toward +Z, and a point has no mesh. */
export function propModel(shape: PropShape, size: Vec3): { glb: Uint8Array; model: Model } {
  const half = size.map((metres) => Math.fround(Math.max(metres, LEAST_METRES) / 2))
  const views = shape === 'point' ? [] : flatShaded(FACES[shape], half)
  const json = {
    asset: { version: '2.0', generator: 'Bunraku' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Prop' }],
    ...(views.length > 0 && meshOf(views[0].length, half)),
  }
  const glb = joinGlb(json, views, [])
  return { glb, model: readPlainModel(glb) }
}

/** The bytes of the positions and of the normals, for a plain list of triangles. */
function flatShaded(faces: readonly string[], half: readonly number[]): Uint8Array[] {
  const positions: number[] = []
  const normals: number[] = []
  for (const face of faces) {
    const [first, ...rim] = [...face].map((bits) => half.map((end, axis) => ((Number(bits) >> axis) & 1 ? end : -end)))
    const [edge, nextEdge] = rim.map((corner) => vec3.subtract(newVec3(), corner, first))
    const normal = vec3.normalize(newVec3(), vec3.cross(newVec3(), edge, nextEdge))
    for (let i = 1; i < rim.length; i++) {
      positions.push(...first, ...rim[i - 1], ...rim[i])
      normals.push(...normal, ...normal, ...normal)
    }
  }
  return [positions, normals].map((values) => new Uint8Array(Float32Array.from(values).buffer))
}

function meshOf(byteLength: number, half: readonly number[]): Gltf {
  const count = byteLength / (3 * Float32Array.BYTES_PER_ELEMENT)
  const vectors = { componentType: FLOAT, type: 'VEC3', count } as const
  return {
    nodes: [{ name: 'Prop', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1 }, material: 0 }] }],
    materials: [{ ...MATT_SLATE }],
    accessors: [
      { ...vectors, bufferView: 0, min: half.map((end) => -end), max: half },
      { ...vectors, bufferView: 1 },
    ],
    bufferViews: [0, byteLength].map((byteOffset) => ({ buffer: 0, byteOffset, byteLength, target: VERTEX_BUFFER })),
    buffers: [{ byteLength: 2 * byteLength }],
  }
}
