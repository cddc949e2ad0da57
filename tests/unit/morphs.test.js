import { Vector3 } from 'three'
import { expect, test } from 'vitest'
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
  return character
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
    character.showMorphs({ baseAnimation: 0 }, time)
    three.play('Talk', time)
    for (const vertex of [0, 1, 2]) {
      const ours = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray()
      expect(distance(ours, three.vertexOf(BODY, vertex)), `at ${time} s`).toBeLessThan(1e-5)
    }
  }
  for (const part of [null, { baseAnimation: null }]) {
    character.showMorphs({ baseAnimation: 0 }, 1)
    character.showMorphs(part, 1)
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
  expect(after.nodes[BODY].morphTargetInfluences).toEqual(before.nodes[BODY].morphTargetInfluences)
})
