// Skinned meshes to paint on, and their weights as another reader finds them in an export.
import { NodeIO } from '@gltf-transform/core'
import { KHRMaterialsUnlit } from '@gltf-transform/extensions'
import { Matrix4 } from 'three'
import { GltfFile } from './gltf-files.js'
import { merged, tube } from './meshes.js'

const JOINTS = {
  base: [0, 1.1, 0],
  'upper.L': [0.11, 1, 0],
  'lower.L': [0.11, 0.5, 0],
  'upper.R': [-0.11, 1, 0],
  'lower.R': [-0.11, 0.5, 0],
}
const PARENTS = [null, 0, 1, 0, 3]

/** Two tubes 20 cm thick and 2 cm apart, each with a seam. Each half of each is wholly on one joint. */
export function legsFile({ sides = 16, rings = 40 } = {}) {
  const { positions, triangles } = merged(
    ...[0.11, -0.11].map((x) => tube([x, 0, 0], [x, 1, 0], 0.1, { sides, rings })),
  )
  const places = Object.values(JOINTS)
  const nodes = Object.keys(JOINTS).map((name, joint) => {
    const children = [...PARENTS.keys()].filter((child) => PARENTS[child] === joint)
    const translation = places[joint].map((value, axis) => value - (places[PARENTS[joint]]?.[axis] ?? 0))
    return { name, translation, ...(children.length > 0 && { children }) }
  })
  const file = new GltfFile(nodes)
  const owners = Array.from(
    { length: positions.length / 3 },
    (_, vertex) => (positions[3 * vertex] > 0 ? 1 : 3) + Number(positions[3 * vertex + 1] < 0.499),
  )
  const [slots, weights] = [owners.map((joint) => [joint, 0, 0, 0]), owners.map(() => [1, 0, 0, 0])]
  const attributes = {
    POSITION: file.accessor('VEC3', [...positions]),
    JOINTS_0: file.accessor('VEC4', slots, { Storage: Uint8Array }),
    WEIGHTS_0: file.accessor('VEC4', weights),
  }
  const indices = file.accessor('SCALAR', [...triangles], { Storage: Uint16Array })
  const inverses = places.map((place) =>
    new Matrix4()
      .makeTranslation(...place)
      .invert()
      .toArray(),
  )
  file.json.meshes = [{ primitives: [{ attributes, indices }] }]
  file.json.skins = [{ joints: [...places.keys()], inverseBindMatrices: file.accessor('MAT4', inverses) }]
  file.json.scenes[0].nodes.push(nodes.push({ name: 'Legs', mesh: 0, skin: 0 }) - 1)
  return file
}

/** Every skinned vertex of a GLB: its place in its mesh, and its weights by joint name. */
export async function weightsIn(glb) {
  const skinned = (await new NodeIO().registerExtensions([KHRMaterialsUnlit]).readBinary(glb))
    .getRoot()
    .listNodes()
    .filter((node) => node.getSkin())
  return skinned.flatMap((node) => {
    const names = node
      .getSkin()
      .listJoints()
      .map((joint) => joint.getName())
    const [primitive] = node.getMesh().listPrimitives()
    const read = (name, vertex) => primitive.getAttribute(name).getElement(vertex, [])
    return Array.from({ length: primitive.getAttribute('POSITION').getCount() }, (_, vertex) => {
      const shares = read('WEIGHTS_0', vertex).map((weight, i) => [names[read('JOINTS_0', vertex)[i]], weight])
      return { at: read('POSITION', vertex), on: Object.fromEntries(shares.filter(([, weight]) => weight > 0)) }
    })
  })
}

export const nearestTo = (vertices, point) =>
  vertices.reduce((best, each) => (apart(each.at, point) < apart(best.at, point) ? each : best))

export const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]))
