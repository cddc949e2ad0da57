// VRM's rules, with three-vrm as the other reader.
import { Euler, Quaternion } from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { open } from '../../src/index.ts'
import { GltfFile, unpackGlb } from '../support/gltf-files.js'
import { loadInThree, validatorErrors } from '../support/gltf-readers.js'
import { degreesApart, key, nodeNamed, steps } from '../support/puppets.js'
import { playOnVrm, readInThreeVrm, vrmBytes } from '../support/vrm.js'

const bound = (node, index, more) => ({ morphTargetBinds: [{ node, index, weight: 1 }], ...more })
const weightsOf = (object) => object.getObjectByName('Body').morphTargetInfluences
const near = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits))
const linear = (name, time, value) => key(`expression:${name}`, time, { value, tween: 'linear' })

test.each([
  ['blend', false, false, [0.8, 0.6, 0.2]],
  ['block', false, false, [0.8, 0, 0]],
  ['blend', true, false, [0.8, 0.8, 0]],
  ['blend', false, true, [1, 0, 0]],
  ['none', false, false, [0.8, 0.8, 0.8]],
])('a smile overrides blinking by %s (binary: smile %s, blink %s)', async (how, smile, blink, expected) => {
  const avatar = vrmBytes((vrm, _, node) => {
    const happy = bound(node('Body'), 0, { overrideBlink: how, isBinary: smile })
    vrm.expressions = { preset: { happy, blink: bound(node('Body'), 1, { isBinary: blink }) } }
  })
  const project = await open('puppet.vrm', avatar)
  project.run([linear('happy', 0, 0), linear('happy', 1, 1), linear('blink', 0, 0.8)])
  const [three, { vrm }] = [await loadInThree(await project.export('glb')), await readInThreeVrm(avatar)]
  for (const [step, time] of [0, 0.25, 0.75].entries()) {
    three.play(three.animations[0].name, time)
    vrm.expressionManager.setValue('happy', time)
    vrm.expressionManager.setValue('blink', 0.8)
    vrm.update(0)
    const ours = three.nodes.find(({ name }) => name === 'Body').morphTargetInfluences
    expect(ours).toEqual(near(weightsOf(vrm.scene)))
    expect(ours[1]).toBeCloseTo(expected[step])
  }
})

test('a group of VRM 0.x with no preset goes by its name, and never takes the name of one that has', async () => {
  const groups = [
    ['happy', 'unknown'],
    ['Surprised', 'unknown'],
    ['Wink', ''],
    ['Anything', 'Joy'],
  ].map(([name, presetName]) => ({ name, presetName, binds: [{ mesh: 0, index: 0, weight: 100 }] }))
  const bytes = vrmBytes((_, json) => {
    json.extensions = { VRM: { blendShapeMaster: { blendShapeGroups: groups } } }
  })
  const { expressions } = (await readModel('old.vrm', bytes)).model
  expect(expressions.map(({ name }) => name)).toEqual(['happy', 'happy_2', 'surprised', 'Wink'])
})

test.each([
  ['LINEAR', [-1, 3], [0, 0.5, 1]],
  // From 0 to 1, leaving at a slope of 2 and arriving level: 2t - t².
  ['CUBICSPLINE', [0, 0, 2, 0, 1, 0], [0.4375, 0.609375, 0.75]],
])("a VRMA's %s weight is blended first, and then held between 0 and 1", async (interpolation, weights, expected) => {
  const values = weights.map((weight) => [weight, 0, 0])
  const file = new GltfFile([{}]).animate('Smile', [
    { node: 0, path: 'translation', times: [0, 1], values, interpolation },
  ])
  file.json.extensions = { VRMC_vrm_animation: { specVersion: '1.0', expressions: { preset: { happy: { node: 0 } } } } }
  const project = await open('smile.vrma', file.glb())
  expect([0.25, 0.375, 0.5].map((time) => project.pose(time).controls['expression:happy'].value)).toEqual(
    near(expected),
  )
})

/** From up and to the right, to down and to the left, with a roll that means nothing. Its node is in no scene. */
function glanceVrma() {
  const times = steps(0, 1, 11)
  const values = times.map((time) => new Quaternion().setFromEuler(new Euler(time - 0.6, 2 * time - 1, 0.3, 'YXZ')))
  const turns = { node: 1, path: 'rotation', times, values: values.map((turn) => turn.toArray()) }
  const file = new GltfFile([{ name: 'Root' }, { name: 'Gaze' }]).animate('Glance', [turns])
  const extensions = { VRMC_vrm_animation: { specVersion: '1.0', lookAt: { node: 1 } } }
  return file.edit((json) => Object.assign(json, { extensions, extensionsUsed: ['VRMC_vrm_animation'] })).glb()
}

test("a VRMA's gaze turns each eye through its own ranges, and is exported again", async () => {
  const avatar = vrmBytes(({ lookAt }) => {
    lookAt.rangeMapHorizontalInner = { inputMaxValue: 40, outputScale: 8 }
    lookAt.rangeMapHorizontalOuter = { inputMaxValue: 90, outputScale: 30 }
  })
  const project = await open('puppet.vrm', avatar)
  await project.add('glance.vrma', glanceVrma())
  const [theirs, again] = [await playOnVrm(glanceVrma(), avatar), await playOnVrm(await project.export('vrma'), avatar)]
  for (const time of [0, 0.3, 0.7, 1]) {
    const eyeOf = (vrm, role) => vrm.humanoid.getRawBoneNode(role).getWorldQuaternion(new Quaternion()).toArray()
    const { joints } = project.pose(time)
    expect(degreesApart(joints['eye.L'].rotation, eyeOf(theirs(time), 'leftEye'))).toBeLessThan(0.1)
    expect(degreesApart(joints['eye.R'].rotation, eyeOf(theirs(time), 'rightEye'))).toBeLessThan(0.1)
    expect(degreesApart(joints['eye.L'].rotation, eyeOf(again(time), 'leftEye'))).toBeLessThan(0.1)
  }
  expect(
    degreesApart(project.pose(0).joints['eye.R'].rotation, project.pose(1).joints['eye.R'].rotation),
  ).toBeGreaterThan(20)
})

test("a VRMA's gaze blends the looking expressions of a VRM that has no use for its eyes", async () => {
  const avatar = vrmBytes((vrm, _, node) => {
    vrm.expressions = { preset: { lookLeft: bound(node('Body'), 0), lookUp: bound(node('Body'), 1) } }
    const range = { inputMaxValue: 45, outputScale: 0.9 }
    vrm.lookAt = { type: 'expression', rangeMapHorizontalOuter: range, rangeMapVerticalUp: range }
  })
  const project = await open('puppet.vrm', avatar)
  await project.add('glance.vrma', glanceVrma())
  const weightsAt = (time) =>
    ['lookLeft', 'lookUp'].map((name) => project.pose(time).controls[`expression:${name}`].value)
  const share = (radians) => ((radians * 180) / Math.PI / 45) * 0.9
  expect([0, 0.7, 1].flatMap(weightsAt)).toEqual(near([0, share(0.6), share(0.4), 0, 0.9, 0], 1))
})

test.each([0, 1])(
  'a still body that smiles by %s slides and scales no bone of a VRMA, and has no gaze',
  async (smile) => {
    const project = await open('puppet.vrm', vrmBytes())
    project.run([linear('happy', 0, 0), linear('happy', 1, smile)])
    const { json } = unpackGlb(await project.export('vrma'))
    const { humanoid, lookAt } = json.extensions.VRMC_vrm_animation
    expect(lookAt).toBeUndefined()
    const bones = Object.values(humanoid.humanBones).map(({ node }) => node)
    for (const { node, path } of json.animations[0].channels.map(({ target }) => target))
      if (bones.includes(node) && path !== 'rotation') expect([node, path]).toEqual([bones[0], 'translation'])
  },
)

test('a VRM names no joint or mesh that was deleted from it, and so still loads', async () => {
  const avatar = vrmBytes((vrm, json, node) => {
    const { nodes, meshes } = json
    const { POSITION } = meshes[0].primitives[0].attributes
    const mesh = meshes.push({ primitives: [{ attributes: { POSITION }, targets: [{ POSITION }] }] }) - 1
    const first = nodes.length
    const hair = [0, 1, 2].map((i) => ({ name: `Hair${i}`, translation: [0, 0.1, 0], children: [first + i + 1] }))
    const constraint = { specVersion: '1.0', constraint: { rotation: { source: first + 1 } } }
    nodes.push(...hair, { name: 'Bow', extensions: { VRMC_node_constraint: constraint } }, { name: 'Mask', mesh })
    nodes[node('head')].children.push(first, first + 4)
    vrm.expressions.preset.happy.morphTargetBinds.push({ node: node('Mask'), index: 0, weight: 1 })
    vrm.firstPerson = { meshAnnotations: [{ node: node('Mask'), type: 'thirdPersonOnly' }] }
    json.extensionsUsed.push('VRMC_springBone', 'VRMC_node_constraint')
    json.extensions.VRMC_springBone = {
      specVersion: '1.0',
      colliders: ['eye.L', 'head'].map((name) => ({ node: node(name), shape: { sphere: { radius: 0.1 } } })),
      colliderGroups: [{ colliders: [0] }, { colliders: [0, 1] }],
      springs: [{ joints: [0, 1, 2].map((i) => ({ node: first + i })), colliderGroups: [0, 1] }],
    }
  })
  const project = await open('puppet.vrm', avatar)
  project.run([
    { do: 'deletePart', part: 'Mask' },
    { do: 'deleteBone', joint: 'Hair1' },
    { do: 'deleteBone', joint: 'eye.L' },
  ])
  const bytes = await project.export('glb')
  expect(await validatorErrors(bytes)).toEqual([])
  const { vrm } = await readInThreeVrm(bytes)
  const [spring] = vrm.springBoneManager.joints
  const colliders = spring.colliderGroups.flatMap((group) => group.colliders.map(({ parent }) => parent.name))
  expect([spring.bone.name, spring.child.name, colliders]).toEqual(['Hair0', 'Hair2', ['head']])
  expect([vrm.humanoid.getRawBoneNode('leftEye'), vrm.nodeConstraintManager.constraints.size]).toEqual([null, 0])
  expect(vrm.expressionManager.getExpression('happy').binds).toHaveLength(1)
  expect((await readModel('again.vrm', bytes)).model.humanoid.has('rightEye')).toBe(true)
})

test('an expression follows a mesh that moves to a new node as it is skinned', async () => {
  const avatar = vrmBytes((vrm, { nodes, meshes }, node) => {
    const { POSITION } = meshes[0].primitives[0].attributes
    const mesh = meshes.push({ primitives: [{ attributes: { POSITION }, targets: [{ POSITION }] }] }) - 1
    const mask = nodes.push({ name: 'Mask', mesh, children: [nodes.length + 1] }, { name: 'Tag' }) - 2
    nodes[node('head')].children.push(mask)
    vrm.expressions = { preset: { happy: bound(mask, 0) } }
  })
  const project = await open('puppet.vrm', avatar)
  project.run([
    { do: 'addBone', name: 'Strap', parent: 'head', position: [0, 1.7, 0] },
    { do: 'attachPart', part: 'Mask', joint: 'Strap' },
  ])
  const { vrm } = await readInThreeVrm(await project.export('glb'))
  const [{ primitives }] = vrm.expressionManager.getExpression('happy').binds
  expect(primitives).toMatchObject([{ name: 'Mask_skin', isSkinnedMesh: true }])
})

test('VRM 0.x too forgets what was deleted', async () => {
  const avatar = vrmBytes((_, json, node) => {
    const [eye, head] = [node('eye.L'), node('head')]
    const VRM = {
      humanoid: { humanBones: Object.entries({ head, leftEye: eye }).map(([bone, node]) => ({ bone, node })) },
      secondaryAnimation: { boneGroups: [{ bones: [eye, head] }], colliderGroups: [{ node: eye, colliders: [{}] }] },
    }
    Object.assign(json, { extensions: { VRM }, extensionsUsed: ['VRM'] })
  })
  const project = await open('old.vrm', avatar)
  project.run([{ do: 'deleteBone', joint: 'eye.L' }])
  const { nodes, extensions } = unpackGlb(await project.export('glb')).json
  const head = nodeNamed(nodes, 'head')
  expect(extensions.VRM).toMatchObject({
    humanoid: { humanBones: [{ bone: 'head', node: head }] },
    secondaryAnimation: { boneGroups: [{ bones: [head] }], colliderGroups: [{ colliders: [] }] },
  })
})
