// Actors that are rigged by commands, and where another reader finds their skin.
import { Matrix4, Vector3 } from 'three'
import { expect } from 'vitest'
import { open } from '../../src/index.ts'
import { GltfFile } from './gltf-files.js'
import { loadInThree, validatorErrors } from './gltf-readers.js'

export const bone = (name, position, parent, fields) => ({ do: 'addBone', name, position, parent, ...fields })

/** A square bar along X, with a ring of four vertices at each of `xs`. */
function addBar(file, xs, height) {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]
  const positions = xs.flatMap((x) => corners.map(([y, z]) => [x, height + 0.05 * y, 0.05 * z]))
  const sides = xs.slice(1).flatMap((_, ring) =>
    corners.flatMap((_, i) => {
      const [a, b] = [ring * 4 + i, ring * 4 + ((i + 1) % 4)]
      return [a, b, b + 4, a, b + 4, a + 4]
    }),
  )
  const indices = file.accessor('SCALAR', sides, { Storage: Uint16Array })
  file.json.meshes ??= []
  return (
    file.json.meshes.push({ primitives: [{ attributes: { POSITION: file.accessor('VEC3', positions) }, indices }] }) - 1
  )
}

/** A model with no skin: for each name, a bar through those places along X. */
export function barsFile(bars, height = 0.05) {
  const file = new GltfFile([{ name: 'Scene', children: Object.keys(bars).map((_, i) => i + 1) }])
  for (const [name, xs] of Object.entries(bars)) file.json.nodes.push({ name, mesh: addBar(file, xs, height) })
  return file
}

export const openBars = (bars) => open('bars.glb', barsFile(bars).glb())

/** The vertices of each mesh of a valid export, by its node's name, in the scene's space as three skins them. */
export async function exportedSkin(project, time = 0, clip = project.inspect().clip) {
  const glb = await project.export('glb', { tolerance: 0 })
  expect(await validatorErrors(glb)).toEqual([])
  const three = await loadInThree(glb)
  three.play(clip, time)
  const fileToScene = new Matrix4().fromArray(project.inspect().actors[0].matrix)
  const meshes = [...three.nodes.entries()].filter(([, node]) => node.isMesh && node.parent)
  return Object.fromEntries(
    meshes.map(([index, { userData, geometry }]) => [
      userData.name,
      Array.from({ length: geometry.attributes.position.count }, (_, vertex) =>
        new Vector3(...three.vertexOf(index, vertex)).applyMatrix4(fileToScene).toArray(),
      ),
    ]),
  )
}

export const farthest = (these, those) =>
  Math.max(...these.map((point, i) => Math.hypot(...point.map((value, axis) => value - those[i][axis]))))

export const reopened = async (project) => open('again.bunraku', await project.export('bunraku'))

/** A model of one node, "Figure", with no skin. */
export function meshFile({ positions, triangles }) {
  const file = new GltfFile([{ name: 'Figure', mesh: 0 }])
  const indices = file.accessor('SCALAR', [...triangles], { Storage: Uint16Array })
  file.json.meshes = [{ primitives: [{ attributes: { POSITION: file.accessor('VEC3', [...positions]) }, indices }] }]
  return file
}
