import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { Character } from '../../src/viewport/character.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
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
