import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { writeGlb } from '../../src/formats/gltf/write-glb.ts'
import { BEND, GltfFile, skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { distance, loadInThree, validatorErrors } from '../support/gltf-readers.js'

const slide = (node, to) => ({
  node,
  part: 'translation',
  width: 3,
  interpolation: 'linear',
  times: Float32Array.of(0, 2),
  values: Float32Array.of(0, 0, 0, ...to),
})

async function written(file, clips) {
  const { glb, model } = await readModel('test.glb', file.glb())
  const bytes = writeGlb(glb, model, clips)
  expect(await validatorErrors(bytes)).toEqual([])
  return { bytes, ...unpackGlb(bytes) }
}

test('the animations are exactly the clips, and all else is as it was', async () => {
  const file = skinnedArm()
    .animate('Dropped', [BEND])
    .animate('Kept', [BEND])
    .edit((json) => Object.assign(json, { extensionsUsed: ['ACME_rig'], extensions: { ACME_rig: { a: 1 } } }))
  const { json, binary, bytes } = await written(file, [
    { name: 'New', fileAnimation: null, tracks: [slide(1, [1, 0, 0])] },
    { name: 'Renamed', fileAnimation: 1, tracks: null },
  ])
  expect(json.animations.map(({ name }) => name)).toEqual(['New', 'Renamed'])
  const { channels, samplers } = file.json.animations[1]
  expect(json.animations[1].channels).toEqual([...channels, { sampler: 1, target: { node: 1, path: 'translation' } }])
  expect(json.animations[1].samplers[0]).toEqual(samplers[0])
  for (const part of ['nodes', 'meshes', 'skins', 'extensions']) expect(json[part]).toEqual(file.json[part])
  const keptBytes =
    file.json.bufferViews[file.json.accessors[file.json.animations[0].samplers[0].input].bufferView].byteOffset
  expect(binary.subarray(0, keptBytes)).toEqual(file.binary.subarray(0, keptBytes))
  // The dropped keys take no room, and those that lay after them still play. Each clip holds the other's channel.
  expect(binary.length).toBe(file.binary.length - 40 + 32 + 16 + 20)
  const three = await loadInThree(bytes)
  three.play('Renamed', 1)
  expect(distance(three.pointOf(3), [-1, 2, 0])).toBeLessThan(1e-6)
  expect((await written(file, [])).json.animations).toBeUndefined()
})

test('morph weights carry over, and the old transform channels do not', async () => {
  const file = skinnedArm()
    .edit(({ meshes }) => Object.assign(meshes[0].primitives[0], { targets: [{ POSITION: 0 }] }))
    .animate('Smile', [BEND, { node: 4, path: 'weights', times: [0, 1], values: [0, 1] }])
  const { bytes } = await written(file, [{ name: 'Smile', fileAnimation: 0, tracks: [slide(1, [2, 0, 0])] }])
  const three = await loadInThree(bytes)
  three.play('Smile', 0.5)
  expect(three.nodes[4].morphTargetInfluences).toEqual([0.5])
  expect(three.pointOf(3)).toEqual([0.5, 2, 0])
})

test('an animated matrix node becomes TRS, mirror and all, in a file that had no binary chunk', async () => {
  const matrix = [0, 0, 2, 0, 0, 3, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1]
  const file = new GltfFile([{ matrix, children: [1] }, { translation: [1, 1, 1] }])
  const { bytes } = await written(file, [{ name: 'Go', fileAnimation: null, tracks: [slide(0, [10, 0, 0])] }])
  const three = await loadInThree(bytes)
  three.play('Go', 2)
  expect(distance(three.pointOf(1), [11, 3, 2])).toBeLessThan(1e-6)
})

test('two joints with one name each animate by themselves', async () => {
  const file = new GltfFile([{ children: [2, 1] }, { name: 'Twin' }, { name: 'Twin' }])
  const tracks = [slide(1, [1, 0, 0]), slide(2, [0, 1, 0])]
  const three = await loadInThree((await written(file, [{ name: 'Go', fileAnimation: null, tracks }])).bytes)
  three.play('Go', 2)
  expect([...three.pointOf(2), ...three.pointOf(1)]).toEqual([1, 0, 0, 0, 1, 0])
})

test('a GLB whose buffer is a data URI gains a binary chunk', async () => {
  const file = skinnedArm()
  const { buffers } = JSON.parse(file.gltf())
  const bytesOnly = Object.assign(file, { binary: Buffer.alloc(0), jsonWithBuffer: () => ({ ...file.json, buffers }) })
  const { bytes } = await written(bytesOnly, [{ name: 'Go', fileAnimation: null, tracks: [slide(1, [1, 0, 0])] }])
  expect([...(await readModel('again.glb', bytes)).model.surface.positionsInFile.slice(6)]).toEqual([0, 3, 0.5])
})
