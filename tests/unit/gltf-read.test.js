import { MeshoptEncoder } from 'meshoptimizer/encoder'
import { expect, test } from 'vitest'
import { sampleTrack } from '../../src/curves/sampled-track.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { writeGlb } from '../../src/formats/gltf/write-glb.ts'
import { LOCAL_PARTS, LOCAL_SIZE } from '../../src/math/affine.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { BEND, GltfFile, skinnedArm, turnAboutZ } from '../support/gltf-files.js'
import { distance, loadInThree } from '../support/gltf-readers.js'

const modelOf = async (file) => (await readModel('test.glb', file.glb())).model
const jointNames = ({ skeleton }) => skeleton.joints.map((node) => skeleton.names[node])

async function expectSurfaceAsInThree(file) {
  const [{ surface }, three] = [await modelOf(file), await loadInThree(file.glb())]
  for (const vertex of [0, 1, 2]) {
    expect(distance(surface.positionsInFile.subarray(vertex * 3), three.vertexOf(4, vertex))).toBeLessThan(1e-5)
  }
}

test('a GLB is kept untouched, and its joints include end markers but no mesh', async () => {
  const bytes = skinnedArm().glb()
  const { glb, model } = await readModel('arm.glb', bytes)
  expect(glb).toBe(bytes)
  expect(jointNames(model)).toEqual(['Upper', 'Lower', 'Tip'])
  expect([...model.skeleton.parents]).toEqual([-1, 0, 1, 2, -1])
  expect([...model.surface.owners]).toEqual([1, 2, 2])
})

test('names survive, repeats get a free suffix, and joints have first claim', async () => {
  const namesOf = async (...names) => {
    const file = skinnedArm().edit(({ nodes }) => nodes.map((node, at) => Object.assign(node, { name: names[at] })))
    return (await modelOf(file)).skeleton.names
  }
  const odd = ['__proto__', 'hand.L', 'mixamorig:Hips', '左腕', 'constructor']
  expect(await namesOf(...odd)).toEqual(odd)
  expect(await namesOf('A', 'A', 'A', 'A_2', undefined)).toEqual(['A_4', 'A', 'A_3', 'A_2', 'Node 4'])
})

test('the surface is skinned into a rest pose that is not the bind pose, under a mirrored matrix', () =>
  expectSurfaceAsInThree(
    skinnedArm().edit(({ nodes }) => {
      nodes[0].matrix = [0, 0, 2, 0, 0, 3, 0, 0, 1, 0, 0, 0, 4, 5, 6, 1]
      nodes[2].rotation = turnAboutZ(40)
      nodes[4].translation = [9, 9, 9]
    }),
  ))

test('sparse, quantised and interleaved accessors are unpacked', () =>
  expectSurfaceAsInThree(
    skinnedArm().edit((json, file) => {
      const { attributes } = json.meshes[0].primitives[0]
      const padded = [-32767, 0, 9, 0, 100, 20000, 0, 0, 5, 6, 32767, 0]
      attributes.POSITION = file.accessor('VEC3', padded, { Storage: Int16Array, normalized: true, count: 3 })
      json.bufferViews.at(-1).byteStride = 8
      json.accessors[attributes.WEIGHTS_0].sparse = {
        count: 1,
        indices: { bufferView: file.view(Uint8Array.of(1)), componentType: 5121 },
        values: { bufferView: file.view(Float32Array.of(0.5, 0.5, 0, 0)) },
      }
      json.nodes[2].rotation = turnAboutZ(70)
    }),
  ))

test.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])('%s is read, and survives export', async (name) => {
  await MeshoptEncoder.ready
  const file = skinnedArm()
    .animate('Bend', [BEND])
    .edit((json, file) => {
      const packed = MeshoptEncoder.encodeGltfBuffer(file.binary.subarray(0, 36), 3, 12, 'ATTRIBUTES')
      const packing = { ...file.append(packed), count: 3, byteStride: 12, mode: 'ATTRIBUTES' }
      file.binary.fill(0, 0, 36)
      json.bufferViews[0] = { buffer: 1, byteLength: 36, extensions: { [name]: packing } }
      json.buffers = [{ byteLength: 36, extensions: { [name]: { fallback: true } } }]
      json.extensionsUsed = json.extensionsRequired = [name]
    })
  await expectSurfaceAsInThree(file)
  const { glb, model } = await readModel('packed.gltf', Buffer.from(file.gltf()))
  const written = writeGlb(glb, model, [{ name: 'New', fileAnimation: null, tracks: model.animations[0].tracks }])
  expect((await loadInThree(written)).vertexOf(4, 2)).toEqual([0, 3, 0.5])
})

test('stepped, cubic and normalised tracks play as in three', async () => {
  const shorts = { Storage: Int16Array, normalized: true }
  const slide = [0, 0, 0, 0, 1, 0, 3, 0, 1, -2, 1, 0, 1, 2, 0, 0, 0, 0]
  const file = skinnedArm().animate('Mixed', [
    { ...BEND, values: BEND.values.flat().map((value) => Math.round(value * 32767)), storage: shorts },
    { node: 1, path: 'translation', times: [0.25, 2], values: slide, interpolation: 'CUBICSPLINE' },
    { node: 1, path: 'scale', times: [0, 0.5], values: [1, 1, 1, 2, 2, 2], interpolation: 'STEP' },
  ])
  const [model, three] = [await modelOf(file), await loadInThree(file.glb())]
  const pose = new PoseBuffer(model.skeleton, { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 })
  expect(model.animations[0].duration).toBe(2)
  for (const time of [0, 0.3, 0.49, 0.5, 1.4, 2]) {
    pose.reset()
    for (const track of model.animations[0].tracks) {
      sampleTrack(track, time, pose.locals, track.node * LOCAL_SIZE + LOCAL_PARTS[track.part].offset)
    }
    three.play('Mixed', time)
    expect(distance(pose.positionOf(3, []), three.pointOf(3))).toBeLessThan(2e-4)
  }
})

test('animations get names of their own', async () => {
  const model = await modelOf(skinnedArm().animate('Walk', [BEND]).animate('Walk', [BEND]).animate(undefined, [BEND]))
  expect(model.animations.map(({ name }) => name)).toEqual(['Walk', 'Walk_2', 'Animation 3'])
})

test('the default scene is read, with skin joints that lie outside it', async () => {
  const model = await modelOf(
    skinnedArm().edit((json) => {
      json.scenes = [{ nodes: [json.nodes.push({ name: 'Elsewhere' }) - 1] }, { nodes: [4] }]
      json.scene = 1
    }),
  )
  expect(model.skeleton.names).toEqual(['Body', 'Armature', 'Upper', 'Lower', 'Tip'])
  expect([...model.fileNodes]).toEqual([4, 0, 1, 2, 3])
  expect(model.warnings[0]).toMatch(/2 scenes/)
})

test('the joints of a rigid model are its parts, not their shapes or its cameras', async () => {
  const file = new GltfFile([
    { name: 'Torso', mesh: 0, children: [1, 2, 4] },
    { name: 'Head', mesh: 0 },
    { name: 'Arm', children: [3] },
    { name: 'ArmShape', mesh: 0 },
    { name: 'Camera', camera: 0 },
  ]).edit((json, file) => {
    json.meshes = [{ primitives: [{ attributes: { POSITION: file.accessor('VEC3', [0, 0, 0]) } }] }]
  })
  expect(jointNames(await modelOf(file))).toEqual(['Torso', 'Head', 'Arm'])
})
