import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { skinnedArm } from '../support/gltf-files.js'

const vrm0 = (bones) => ({ VRM: { humanoid: { humanBones: bones.map(([bone, node]) => ({ bone, node })) } } })
const vrm1 = (bones, specVersion = '1.0') => ({
  VRMC_vrm: {
    specVersion,
    humanoid: { humanBones: Object.fromEntries(bones.map(([bone, node]) => [bone, { node }])) },
  },
})

/** The scene is listed backwards, so that the file's numbers are not the skeleton's. */
async function read(extensions) {
  const file = skinnedArm().edit((json) => {
    json.scenes[0].nodes.reverse()
    json.nodes.push({ name: 'Outside' })
    Object.assign(json, { extensions, extensionsRequired: [...Object.keys(extensions), 'VRMC_materials_mtoon'] })
  })
  const { humanoid, skeleton, warnings } = (await readModel('arm.vrm', file.glb())).model
  const map = Object.fromEntries([...humanoid].map(([bone, node]) => [bone, skeleton.names[node]]))
  return { map, warnings, joints: skeleton.joints.map((node) => skeleton.names[node]) }
}

const thumb = (...names) => names.map((name, at) => [`leftThumb${name}`, at + 1])

test.each([
  ['0.x', vrm0([...thumb('Proximal', 'Intermediate', 'Distal'), ['jaw', -1], ['LastBone', 0]])],
  ['1.0-beta', vrm1(thumb('Proximal', 'Intermediate', 'Distal'), '1.0-beta')],
  ['1.0', vrm1(thumb('Metacarpal', 'Proximal', 'Distal'))],
])("the map of VRM %s is read by 1.0's names", async (_, extensions) => {
  expect(await read(extensions)).toMatchObject({
    map: { leftThumbMetacarpal: 'Upper', leftThumbProximal: 'Lower', leftThumbDistal: 'Tip' },
    warnings: [],
  })
  expect(Object.keys((await read(extensions)).map)).toHaveLength(3)
})

test('a mapped node is a joint, though no skin uses it', async () => {
  const { map, joints } = await read(vrm1([['hips', 0]]))
  expect(joints).toEqual([map.hips, 'Upper', 'Lower', 'Tip'])
})

test.each([
  ['missing or damaged', { VRM: { humanoid: { humanBones: 7 } } }],
  ['missing or damaged', { VRMC_vrm: {} }],
  ['missing or damaged', vrm1([['hips', '1']])],
  [
    '"head" is node 99',
    vrm0([
      ['hips', 1],
      ['head', 99],
    ]),
  ],
  [
    '"head" is node 5',
    vrm1([
      ['hips', 1],
      ['head', 5],
    ]),
  ],
  [
    '"head" shares its node',
    vrm1([
      ['hips', 1],
      ['head', 1],
    ]),
  ],
])('a damaged map is ignored, with the warning: %s', async (cause, extensions) => {
  expect(await read(extensions)).toEqual({
    map: {},
    warnings: [expect.stringContaining(cause)],
    joints: ['Upper', 'Lower', 'Tip'],
  })
})
