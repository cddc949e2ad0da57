// What glTF 2.0 and its extensions allow, and few files use.
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { packGltf } from '../../src/formats/gltf/pack-gltf.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { open } from '../../src/index.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { Character } from '../../src/viewport/character.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { BEND, skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { distance, loadInThree, validatorErrors } from '../support/gltf-readers.js'

const AT_REST = [0.5, 1, 0, 0.5, 2, 0, 0, 3, 0.5]
const BODY = 4
const using = (json, ...extensionsUsed) => Object.assign(json, { extensionsUsed })
const modelOf = async (file) => (await readModel('arm.glb', file.glb())).model

async function drawnOf(file) {
  const { glb, model } = await readModel('arm.glb', file.glb())
  const loaded = await loadMeshes(glb, model)
  const character = new Character(model, (node) => loaded[node])
  character.show(new PoseBuffer(model.skeleton, { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 }))
  character.group.updateMatrixWorld()
  return character.drawn
}

async function exported(project, options) {
  const bytes = await project.export('glb', options)
  expect(await validatorErrors(bytes)).toEqual([])
  return { bytes, ...unpackGlb(bytes) }
}

test('a later minor version is read, unless it says that it cannot be', async () => {
  const of = (asset) => modelOf(skinnedArm().edit((json) => Object.assign(json, { asset })))
  expect((await of({ version: '2.1', minVersion: '2.0' })).patches).toHaveLength(1)
  await expect(of({ version: '2.1', minVersion: '2.1' })).rejects.toThrow('a reader of glTF "2.1"')
})

test.each([
  ['percent-escapes alone', (bytes) => `data:application/gltf-buffer,${bytes.toString('hex').replace(/../g, '%$&')}`],
  ['escaped base64', (bytes) => ` data:application/gltf-buffer;BASE64,${encodeURIComponent(bytes.toString('base64'))}`],
  ['stray spaces and line breaks', () => ' an%20\narm.bin\r\n'],
])('a buffer is read from a URI with %s', async (_, uriOf) => {
  const file = skinnedArm()
  const readSideFile = async (path) => (path === 'an arm.bin' ? file.binary : undefined)
  const glb = await packGltf('arm.gltf', Buffer.from(file.gltf(uriOf(file.binary))), readSideFile)
  expect(unpackGlb(glb).binary).toEqual(file.binary)
})

test('a scene takes its vertices from a second buffer of a GLB, and keeps the copyright', async () => {
  const positions = Buffer.from(Float32Array.from(AT_REST).buffer)
  const file = skinnedArm().edit((json, { binary }) => {
    binary.fill(0, 0, 36)
    json.asset.copyright = '© Somebody'
    json.buffers = [{ uri: `data:application/gltf-buffer;base64,${positions.toString('base64')}`, byteLength: 36 }]
    json.bufferViews[0] = { buffer: 1, byteLength: 36 }
  })
  const project = await open('arm.glb', file.glb())
  const { bytes, json } = await exported(project, { contents: 'scene' })
  expect([...(await loadInThree(bytes)).nodes[BODY].geometry.attributes.position.array]).toEqual(AT_REST)
  expect(json.asset.copyright).toBe('© Somebody')
  expect((await exported(project, { contents: 'animation' })).json.asset.copyright).toBe('© Somebody')
})

test('primitives that share their positions each keep their own weights, or lack of them', async () => {
  const file = skinnedArm().edit(({ meshes: [{ primitives }], nodes }, file) => {
    const [{ attributes }] = primitives
    const WEIGHTS_0 = file.accessor('VEC4', Array(3).fill([1, 0, 0, 0]))
    primitives.push({ attributes: { ...attributes, WEIGHTS_0 } }, { attributes: { POSITION: attributes.POSITION } })
    nodes[2].translation = [4, 1, 0]
    nodes[BODY].translation = [0, 0, 7]
  })
  const middles = [...(await modelOf(file)).surface.positionsInFile].filter((_, at) => Math.floor(at / 3) % 3 === 1)
  expect(middles).toEqual([3.5, 2, 0, 0.5, 2, 0, 0.5, 2, 7])
})

test('a skin is placed by its joints, though its own node is scaled to nothing', async () => {
  const [{ mesh }] = await drawnOf(skinnedArm().edit(({ nodes }) => Object.assign(nodes[BODY], { scale: [0, 0, 0] })))
  expect([...mesh.getVertexPosition(2, new Vector3()).applyMatrix4(mesh.matrixWorld)]).toEqual(AT_REST.slice(6))
})

const byPointer = (json, animation, channel, pointer) => {
  using(json, 'KHR_animation_pointer')
  const extensions = { KHR_animation_pointer: { pointer } }
  json.animations[animation].channels[channel].target = { path: 'pointer', extensions }
}

test("a pointer to a node's rotation plays as the plain channel does, here and after an edit", async () => {
  const file = skinnedArm().animate('Bend', [BEND])
  const project = await open('arm.glb', file.edit((json) => byPointer(json, 0, 0, '/nodes/2/rotation')).glb())
  const [tip, lower] = ['Tip', 'Lower'].map((name) => project.pose(1).joints[name].position)
  expect([Math.sign(tip[0] - lower[0]), tip[1] - lower[1]]).toEqual([-1, expect.closeTo(0, 5)])
  project.run([{ do: 'key', control: 'root', time: 0, position: [0, 0, 0] }])
  const three = await loadInThree((await exported(project)).bytes)
  three.play('Bend', 1)
  expect(distance(three.pointOf(3), [-1, 2, 0])).toBeLessThan(1e-3)
})

test('no animation has both a pointer to one morph weight and a channel of them all', async () => {
  const weights = { node: BODY, path: 'weights', times: [0, 1], values: [0, 1] }
  const file = skinnedArm()
    .animate('All', [BEND, weights])
    .animate('One', [BEND, weights])
    .edit((json) => {
      json.meshes[0].primitives[0].targets = [{ POSITION: 0 }]
      byPointer(json, 1, 1, `/nodes/${BODY}/weights/0`)
    })
  const project = await open('arm.glb', file.glb())
  const pathsOfOne = async () => (await exported(project)).json.animations[1].channels.map(({ target }) => target.path)
  expect(await pathsOfOne()).toEqual(['rotation', 'pointer'])
  project.run([
    { do: 'useClip', name: 'One' },
    { do: 'key', control: 'morph:Morph 1', time: 0, value: 0.5 },
  ])
  expect(await pathsOfOne()).toEqual(['rotation', 'weights'])
})

test('the morph animation of a mesh that has no positions is passed over', async () => {
  const file = skinnedArm()
    .edit(({ meshes, nodes }, file) => {
      const NORMAL = file.accessor('VEC3', Array(3).fill([0, 0, 1]))
      nodes[3].mesh = meshes.push({ primitives: [{ attributes: { NORMAL }, targets: [{ NORMAL }] }] }) - 1
    })
    .animate('Bend', [BEND, { node: 3, path: 'weights', times: [0, 1], values: [0, 1] }])
  const { json } = await exported(await open('arm.glb', file.glb()))
  expect(json.animations[0].channels).toEqual(file.json.animations[0].channels)
})

test('a hidden node hides all under it, on the stage and in an FBX; a scene keeps that, and instances', async () => {
  const file = skinnedArm().edit((json, file) => {
    const visible = (visible) => ({ KHR_node_visibility: { visible } })
    const TRANSLATION = file.accessor('VEC3', [1, 2, 3, 4, 5, 6])
    const mesh = json.meshes.push({ primitives: [{ attributes: { POSITION: 0 } }] }) - 1
    json.nodes.push({ extensions: visible(false), children: [6] }, { name: 'Ghost', mesh, extensions: visible(true) })
    json.nodes.push({ name: 'Grass', mesh, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } } } })
    using(json, 'KHR_node_visibility', 'EXT_mesh_gpu_instancing').scenes[0].nodes.push(5, 7)
  })
  const { skeleton, warnings } = await modelOf(file)
  expect((await drawnOf(file)).map(({ patch }) => skeleton.names[patch.node])).toEqual(['Body', 'Grass'])
  expect(warnings).toEqual([expect.stringContaining('Instanced meshes')])
  const project = await open('arm.glb', file.glb())
  const fromFbx = unpackGlb(await (await open('arm.fbx', await project.export('fbx'))).export('glb')).json
  expect(fromFbx.meshes).toHaveLength(2)
  const { bytes, json } = await exported(project, { contents: 'scene' })
  expect(json.nodes[5].extensions).toEqual(file.json.nodes[5].extensions)
  const { count, instanceMatrix } = (await loadInThree(bytes)).nodes[7]
  expect([count, ...instanceMatrix.array.slice(28, 31)]).toEqual([2, 4, 5, 6])
})

test('a material with only specular and glossiness has its colour on the stage and in an FBX', async () => {
  const KHR_materials_pbrSpecularGlossiness = { diffuseFactor: [0.5, 0.25, 0, 1], glossinessFactor: 0.25 }
  const materials = [{ extensions: { KHR_materials_pbrSpecularGlossiness } }]
  const file = skinnedArm().edit((json) => {
    Object.assign(using(json, 'KHR_materials_pbrSpecularGlossiness'), { materials })
    json.meshes[0].primitives[0].material = 0
  })
  const [{ mesh }] = await drawnOf(file)
  expect([...mesh.material.color, mesh.material.metalness, mesh.material.roughness]).toEqual([0.5, 0.25, 0, 0, 0.75])
  const project = await open('arm.glb', file.glb())
  const fromFbx = unpackGlb(await (await open('arm.fbx', await project.export('fbx'))).export('glb')).json
  expect(fromFbx.materials[0].pbrMetallicRoughness.baseColorFactor).toEqual([0.5, 0.25, 0, 1])
  expect((await exported(project)).json.materials).toEqual(materials)
})
