import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Morphs } from '../../src/evaluate/morphs.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { open } from '../../src/index.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { Character } from '../../src/viewport/character.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { BEND, skinnedArm } from '../support/gltf-files.js'
import { distance, loadInThree, validatorErrors } from '../support/gltf-readers.js'

const AS_IN_FILE = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 }
const BODY = 4

/** Four targets, as many as a rotation has numbers. */
const morphingArm = () =>
  skinnedArm().edit(({ meshes: [mesh] }, file) => {
    const offsets = (target) => Array.from({ length: 9 }, (_, at) => Math.sin(at * (target + 1)))
    mesh.primitives[0].targets = [0, 1, 2, 3].map((target) => ({ POSITION: file.accessor('VEC3', offsets(target)) }))
    mesh.weights = [0.1, 0.2, 0.3, 0.4]
  })

const weightTrack = (interpolation) => ({
  node: BODY,
  path: 'weights',
  interpolation,
  times: [0.25, 0.5, 2],
  values: Array.from({ length: interpolation === 'CUBICSPLINE' ? 36 : 12 }, (_, at) => Math.cos(at * at)),
})

const morphsOf = async (file) => (await readModel('arm.glb', file.glb())).model.patches[0].morphs

async function characterOf(file) {
  const { glb, model } = await readModel('arm.glb', file.glb())
  const loaded = await loadMeshes(glb, model)
  const character = new Character(model, (node) => loaded[node])
  character.show(new PoseBuffer(model.skeleton, AS_IN_FILE))
  character.group.updateMatrixWorld()
  return Object.assign(character, { model })
}

function morphsAt(model, baseAnimation, time) {
  const morphs = new Morphs(model, { baseAnimation })
  morphs.run(time)
  return morphs
}

test("morph targets have unique names, and a node's weights come before its mesh's", async () => {
  const file = morphingArm().edit(({ meshes }) => {
    meshes[0].extras = { targetNames: ['まばたき', 'A', 'A', 7] }
  })
  expect(await morphsOf(file)).toEqual([
    { name: 'まばたき', restWeight: 0.1 },
    { name: 'A', restWeight: 0.2 },
    { name: 'A_2', restWeight: 0.3 },
    { name: 'Morph 4', restWeight: 0.4 },
  ])
  file.edit(({ meshes, nodes }) => {
    meshes[0].extras = 'a note'
    meshes[0].primitives[0].extras = { targetNames: ['As VRM 0.x has it'] }
    nodes[BODY].weights = [1, 0, 0, 0]
  })
  expect((await morphsOf(file))[0]).toEqual({ name: 'As VRM 0.x has it', restWeight: 1 })
})

test.each(['LINEAR', 'STEP', 'CUBICSPLINE'])('%s weights are drawn as three plays them, in any order', async (kind) => {
  const file = morphingArm().animate('Talk', [weightTrack(kind)])
  const [character, three] = [await characterOf(file), await loadInThree(file.glb())]
  const [{ mesh }] = character.drawn
  for (const time of [1.3, 0, 3, 0.4, 0.5, 1.3]) {
    character.showMorphs(morphsAt(character.model, 0, time))
    three.play('Talk', time)
    for (const vertex of [0, 1, 2]) {
      const ours = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray()
      expect(distance(ours, three.vertexOf(BODY, vertex)), `at ${time} s`).toBeLessThan(1e-5)
    }
  }
  for (const morphs of [null, morphsAt(character.model, null, 1)]) {
    character.showMorphs(morphsAt(character.model, 0, 1))
    character.showMorphs(morphs)
    expect(mesh.morphTargetInfluences).toEqual([0.1, 0.2, 0.3, 0.4])
  }
})

test.each([
  ['3 key times for 2 values', Array(8).fill(0)],
  ['a morph weight that is not a finite number', Array(12).fill(Number.NaN)],
])('a track of weights is refused with: %s', async (cause, values) => {
  const file = morphingArm().animate('Talk', [{ ...weightTrack('LINEAR'), values }])
  await expect(readModel('arm.glb', file.glb())).rejects.toThrow(cause)
})

test('a clip that was edited and saved is exported with its morph animation', async () => {
  const file = morphingArm().animate('Talk', [BEND, weightTrack('CUBICSPLINE')])
  const edited = await open('arm.glb', file.glb())
  edited.run([
    { do: 'useClip', name: 'Talk' },
    { do: 'key', control: 'root', time: 0, position: [5, 0, 0] },
  ])
  const bytes = await (await open('arm.bunraku', await edited.export('bunraku'))).export('glb')
  expect(await validatorErrors(bytes)).toEqual([])
  const [before, after] = [await loadInThree(file.glb()), await loadInThree(bytes)]
  for (const three of [before, after]) three.play('Talk', 1.2)
  expect(distance(after.pointOf(1), before.pointOf(1))).toBeGreaterThan(1)
  // Cubic weights are baked, as Blender would lose their slopes.
  for (const [target, weight] of before.nodes[BODY].morphTargetInfluences.entries())
    expect(Math.abs(after.nodes[BODY].morphTargetInfluences[target] - weight)).toBeLessThan(0.002)
})

const NAMES = ['smile', 'eyeLeft', 'eyeRight', 'jaw']
const namedArm = () => morphingArm().edit(({ meshes }) => Object.assign(meshes[0], { extras: { targetNames: NAMES } }))
const key = (control, time, value, tween = 'linear') => ({ do: 'key', control, time, value, tween })

async function exported(project, clip) {
  const bytes = await (await open('a.bunraku', await project.export('bunraku'))).export('glb')
  const three = await loadInThree(bytes)
  const weightsAt = (time) => {
    three.play(clip, time)
    return [...three.nodes[BODY].morphTargetInfluences]
  }
  return { bytes, weightsAt }
}
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2))

test("keys on a morph lie over the file's own animation of it, and are exported in its place", async () => {
  const values = [0, 0, 0, 0, 0.4, 0.8, 0, 0]
  const project = await open(
    'arm.glb',
    namedArm()
      .animate('Talk', [{ node: BODY, path: 'weights', times: [0, 2], values }])
      .glb(),
  )
  project.run([{ do: 'useClip', name: 'Talk' }, key('morph:smile', 0, 0), key('morph:smile', 1, 0.7)])
  project.run([key('morph:jaw', 0, 0.25, 'step'), key('morph:jaw', 1.5, 1)])
  expect(project.pose(1).controls['morph:smile'].value).toBeCloseTo(0.7)
  expect(Object.keys(project.pose(1).controls)).not.toContain('morph:eyeLeft')
  const { bytes, weightsAt } = await exported(project, 'Talk')
  expect(await validatorErrors(bytes)).toEqual([])
  expect(weightsAt(0.5)).toEqual(near([0.35, 0.2, 0, 0.25]))
  expect(weightsAt(1.499)).toEqual(near([0.8, 0.6, 0, 0.25]))
  expect(weightsAt(1.5)).toEqual(near([0.8, 0.6, 0, 1]))
  expect(() => project.run([key('morph:smile', 0, 2)])).toThrow('from 0 to 1')
  expect(() => project.run([key('morph:grin', 0, 1)])).toThrow('There are: morph:smile')
})

test.each([
  [
    'VRM',
    {
      blendShapeMaster: {
        blendShapeGroups: [
          7,
          {
            name: 'Joy',
            presetName: 'joy',
            binds: [
              { mesh: 0, index: 0, weight: 50 },
              { mesh: 0, index: 9, weight: 1 },
            ],
          },
          { name: '口', presetName: 'unknown', isBinary: true, binds: [{ mesh: 0, index: 3, weight: 20 }] },
        ],
      },
    },
  ],
  [
    'VRMC_vrm',
    {
      expressions: {
        preset: {
          sad: 7,
          happy: {
            morphTargetBinds: [
              { node: BODY, index: 0, weight: 0.5 },
              { node: 99, index: 0, weight: 1 },
            ],
          },
        },
        custom: { 口: { isBinary: true, morphTargetBinds: [{ node: BODY, index: 3, weight: 0.2 }] } },
      },
    },
  ],
])('the expressions of %s are keyed and recorded, and add to their morphs', async (name, extension) => {
  const file = namedArm().edit((json) =>
    Object.assign(json, { extensions: { [name]: extension }, extensionsUsed: [name] }),
  )
  const project = await open('arm.vrm', file.glb())
  project.run([
    { do: 'newClip', name: 'Face' },
    key('expression:happy', 0, 0),
    key('expression:happy', 1, 1),
    { do: 'record', control: 'expression:口', take: 'Take', times: [0, 1], samples: { value: [0, 1] } },
  ])
  expect(project.inspect().actors[0].controls.filter((each) => each.startsWith('expression:'))).toHaveLength(2)
  const { weightsAt } = await exported(project, 'Face')
  expect(weightsAt(0.4)).toEqual(near([0.3, 0.2, 0.3, 0.4]))
  expect(weightsAt(0.8)).toEqual(near([0.5, 0.2, 0.3, 0.6]))
})

test('morph keys are exported from a mesh that was rigged here, and go when their mesh does', async () => {
  const file = namedArm().edit(({ nodes, meshes }) => {
    // A node that holds another cannot itself be lifted to the top of the scene.
    Object.assign(nodes[BODY], { name: 'Body', skin: undefined, children: [nodes.push({ name: 'Tag' }) - 1] })
    Object.assign(meshes[0].primitives[0].attributes, { JOINTS_0: undefined, WEIGHTS_0: undefined })
  })
  const project = await open('arm.glb', file.glb())
  project.run([
    { do: 'newClip', name: 'Face' },
    key('morph:jaw', 1, 0.9),
    { do: 'addBone', name: 'Skull', position: [0, 1, 0] },
    { do: 'attachPart', part: 'Body', joint: 'Skull' },
  ])
  const bytes = await project.export('glb')
  expect(await validatorErrors(bytes)).toEqual([])
  const three = await loadInThree(bytes)
  three.play('Face', 1)
  expect(three.nodes.flatMap((node) => node?.morphTargetInfluences ?? [])).toEqual(near([0.1, 0.2, 0.3, 0.9]))
  project.run([{ do: 'deletePart', part: 'Body' }])
  const reopened = await open('a.bunraku', await project.export('bunraku'))
  expect(Object.keys(reopened.pose(0).controls)).not.toContain('morph:jaw')
})
