import { VRMLoaderPlugin } from '@pixiv/three-vrm'
import { createVRMAnimationClip, VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy } from '@pixiv/three-vrm-animation'
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { distance, validatorErrors } from '../support/gltf-readers.js'
import { performed } from '../support/performance.js'
import { BUILDS, degreesApart, key, nodeNamed, puppetFile, quaternion, steps } from '../support/puppets.js'
import { human, turnAbout, withArmsLowered } from '../support/skeletons.js'

const PARTS = { Shoulder: 'clavicle', UpperArm: 'upperarm', LowerArm: 'forearm', Hand: 'hand' }
Object.assign(PARTS, { UpperLeg: 'thigh', LowerLeg: 'shin', Foot: 'foot', Toes: 'toe' })
const JOINTS = Object.fromEntries([
  ...['hips', 'spine', 'chest', 'neck', 'head'].map((name) => [name, name]),
  ...Object.entries(PARTS).flatMap(([part, name]) => [
    [`left${part}`, `${name}.L`],
    [`right${part}`, `${name}.R`],
  ]),
])

/** The puppet in a T-pose as a VRM 1.0, with two expressions and eyes that turn by a ninth of the gaze. */
function vrmBytes() {
  const eyes = ['L', 'R'].map((side, i) => ({ name: `eye.${side}`, parent: 'head', at: [0.03 - 0.06 * i, 1.65, 0.08] }))
  const file = puppetFile({ figure: [...human({ fingers: 0 }), ...eyes] })
  const {
    nodes,
    meshes: [mesh],
  } = file.json
  const [primitive] = mesh.primitives
  primitive.targets = [0, 1].map(() => ({ POSITION: primitive.attributes.POSITION }))
  const bones = Object.entries({ ...JOINTS, leftEye: 'eye.L', rightEye: 'eye.R' })
  const bound = (index) => ({ morphTargetBinds: [{ node: nodeNamed(nodes, 'Body'), index, weight: 1 }] })
  const range = { inputMaxValue: 90, outputScale: 10 }
  const ranges = ['HorizontalInner', 'HorizontalOuter', 'VerticalDown', 'VerticalUp'].map((way) => [
    `rangeMap${way}`,
    range,
  ])
  const VRMC_vrm = {
    specVersion: '1.0',
    meta: { name: 'Puppet', authors: ['Test'], licenseUrl: 'https://vrm.dev/licenses/1.0/' },
    humanoid: { humanBones: Object.fromEntries(bones.map(([role, name]) => [role, { node: nodeNamed(nodes, name) }])) },
    expressions: { preset: { happy: bound(0) }, custom: { 口: bound(1) } },
    lookAt: { type: 'bone', ...Object.fromEntries(ranges) },
  }
  return file.edit((json) => Object.assign(json, { extensions: { VRMC_vrm }, extensionsUsed: ['VRMC_vrm'] })).glb()
}

async function playOnVrm(vrma) {
  expect(await validatorErrors(vrma)).toEqual([])
  const loader = new GLTFLoader()
  loader.register((parser) => new VRMLoaderPlugin(parser)).register((parser) => new VRMAnimationLoaderPlugin(parser))
  const read = async (bytes) => (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).userData
  const [{ vrm }, { vrmAnimations }] = [await read(vrmBytes()), await read(vrma)]
  vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: 'gaze' }))
  const mixer = new AnimationMixer(vrm.scene)
  const action = mixer.clipAction(createVRMAnimationClip(vrmAnimations[0], vrm)).setLoop(LoopOnce)
  action.clampWhenFinished = true
  return (time) => {
    action.reset().play()
    mixer.setTime(time)
    vrm.update(0)
    return vrm
  }
}

const placeOf = (vrm, role) => vrm.humanoid.getRawBoneNode(role).getWorldPosition(new Vector3()).toArray()

test.each(['an A-pose with soft elbows', 'centimetres with Z up', 'knock knees'])(
  'a VRMA from a biped with %s plays on a VRM of the same body as it does here',
  async (build) => {
    const project = await performed(BUILDS[build])
    const { bytes, report } = await project.exportWithReport('vrma', { fps: 30 })
    expect(report.warnings).toEqual([])
    const at = await playOnVrm(bytes)
    // Knock knees leave the feet aslant, and a little off the floor, at rest.
    const slack = build === 'knock knees' ? 0.015 : 0.002
    for (const time of steps(0, 2, 13)) {
      const [vrm, { joints }] = [at(time), project.pose(time)]
      for (const [role, joint] of Object.entries(JOINTS))
        expect(distance(placeOf(vrm, role), joints[joint].position), `${role} at ${time}`).toBeLessThan(slack)
    }
  },
)

test('its rest is a T-pose with straight fingers, and only the hips move', async () => {
  const { json } = unpackGlb(await (await performed({ figure: withArmsLowered(human(), 50) })).export('vrma'))
  const { specVersion, humanoid } = json.extensions.VRMC_vrm_animation
  expect([specVersion, Object.keys(humanoid.humanBones).length]).toEqual(['1.0', 51])
  for (const [role, { node }] of Object.entries(humanoid.humanBones)) {
    const { translation, rotation } = json.nodes[node]
    const along = /LowerArm|Hand|(Index|Middle|Ring|Little)(Inter|Distal)/.test(role) && [
      role.startsWith('left') ? 1 : -1,
      0,
      0,
    ]
    if (along) expect(distance(new Vector3(...translation).normalize().toArray(), along), role).toBeLessThan(1e-6)
    expect(rotation).toBeUndefined()
  }
  const others = json.animations[0].channels.map(({ target }) => target).filter(({ path }) => path !== 'rotation')
  expect(others).toEqual([{ node: humanoid.humanBones.hips.node, path: 'translation' }])
})

test("a VRM's expressions and eyes play back, and its GLB is still a VRM", async () => {
  const project = await performed({}, await open('puppet.vrm', vrmBytes()))
  const rest = quaternion((await open('puppet.vrm', vrmBytes())).pose(0).joints['eye.L'].rotation)
  const glance = quaternion(turnAbout([0, 1, 0], -6)).multiply(quaternion(turnAbout([1, 0, 0], 3)))
  project.run([
    key('expression:happy', 0, { value: 0 }),
    key('expression:happy', 2, { value: 1 }),
    key('expression:口', 0, { value: 0.25 }),
    { do: 'key', joint: 'eye.L', time: 0, rotation: rest.clone().invert().multiply(glance).multiply(rest).toArray() },
  ])
  const bytes = await project.export('vrma')
  const { humanoid, expressions } = unpackGlb(bytes).json.extensions.VRMC_vrm_animation
  expect([humanoid.humanBones.leftEye, ...Object.values(expressions).map(Object.keys)]).toEqual([
    undefined,
    ['happy'],
    ['口'],
  ])
  const vrm = (await playOnVrm(bytes))(1)
  expect(['happy', '口'].map((name) => vrm.expressionManager.getValue(name))).toEqual([expect.closeTo(0.5, 2), 0.25])
  const eye = vrm.humanoid.getRawBoneNode('leftEye').getWorldQuaternion(new Quaternion())
  expect(degreesApart(eye.toArray(), project.pose(1).joints['eye.L'].rotation)).toBeLessThan(0.2)
  expect(unpackGlb(await project.export('glb')).json.extensions).toEqual(unpackGlb(vrmBytes()).json.extensions)
})

test('what is no biped is refused', async () => {
  await expect((await open('arm.glb', skinnedArm().glb())).export('vrma')).rejects.toThrow(/for a biped.*has no/)
})
