import { Frustum, Matrix4, PerspectiveCamera, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { localPartAt } from '../../src/math/affine.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { Character } from '../../src/viewport/character.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { skinnedArm } from '../support/gltf-files.js'
import { distance, loadInThree } from '../support/gltf-readers.js'
import { nodeNamed, puppetFile } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

const AS_IN_FILE = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 }

test("skinned vertices lie where three's loader puts them, under a turned and scaled node", async () => {
  const file = puppetFile()
  const { nodes, scenes } = file.json
  const body = nodeNamed(nodes, 'Body')
  // Out of the bind pose, and with the mesh's own node placed unlike its joints.
  nodes[nodeNamed(nodes, 'upperarm.L')].rotation = turnAbout([1, 2, 3], 50)
  Object.assign(nodes[body], { translation: [1, 0, 0], rotation: turnAbout([0, 1, 0], 70) })
  const holder = { translation: [0.3, 0.2, -1], rotation: turnAbout([1, 0, 1], 65), scale: [2, 0.5, 1.5] }
  scenes[0].nodes = [nodes.push({ name: 'Holder', ...holder, children: scenes[0].nodes }) - 1]

  const { glb, model } = await readModel('puppet.glb', file.glb())
  const loaded = await loadMeshes(glb, model)
  const character = new Character(model, (node) => loaded[node])
  character.show(new PoseBuffer(model.skeleton, AS_IN_FILE))
  character.group.updateMatrixWorld()
  const theirs = await loadInThree(glb)
  const [{ mesh }] = character.drawn
  const { count } = mesh.geometry.attributes.position
  expect(count).toBeGreaterThan(20)
  for (let vertex = 0; vertex < count; vertex++) {
    const ours = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray()
    expect(distance(ours, theirs.vertexOf(body, vertex)), `vertex ${vertex}`).toBeLessThan(1e-5)
  }
})

test('skinned and rigid meshes are still drawn far from where they were bound', async () => {
  const file = skinnedArm().edit(({ nodes }) => Object.assign(nodes[3], { mesh: 0 }))
  const { glb, model } = await readModel('arm.glb', file.glb())
  const loaded = await loadMeshes(glb, model)
  const character = new Character(model, (node) => loaded[node])
  const camera = new PerspectiveCamera()
  // At home first, as three keeps the bounds that it finds on the first frame.
  for (const x of [0, 500]) {
    const pose = new PoseBuffer(model.skeleton, AS_IN_FILE)
    pose.locals[localPartAt(1, 'translation')] = x
    character.show(pose)
    character.group.updateMatrixWorld()
    camera.position.set(x, 3, 12)
    camera.updateMatrixWorld()
    const view = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    )
    expect(character.drawn.map(({ mesh }) => mesh.type)).toEqual(['Mesh', 'SkinnedMesh'])
    for (const { mesh } of character.drawn) {
      expect(view.containsPoint(mesh.getVertexPosition(0, new Vector3()).applyMatrix4(mesh.matrixWorld))).toBe(true)
      expect(!mesh.frustumCulled || view.intersectsObject(mesh), `${mesh.type} at ${x} m`).toBe(true)
    }
  }
})
