// A small VRM, and three-vrm to play it.
import { VRMLoaderPlugin } from '@pixiv/three-vrm'
import { createVRMAnimationClip, VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy } from '@pixiv/three-vrm-animation'
import { AnimationMixer, LoopOnce } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect } from 'vitest'
import { validatorErrors } from './gltf-readers.js'
import { nodeNamed, puppetFile } from './puppets.js'
import { human } from './skeletons.js'

const PARTS = { Shoulder: 'clavicle', UpperArm: 'upperarm', LowerArm: 'forearm', Hand: 'hand' }
Object.assign(PARTS, { UpperLeg: 'thigh', LowerLeg: 'shin', Foot: 'foot', Toes: 'toe' })
export const JOINTS = Object.fromEntries([
  ...['hips', 'spine', 'chest', 'neck', 'head'].map((name) => [name, name]),
  ...Object.entries(PARTS).flatMap(([part, name]) => [
    [`left${part}`, `${name}.L`],
    [`right${part}`, `${name}.R`],
  ]),
])

/** The puppet in a T-pose as a VRM 1.0, with two expressions and eyes that turn by a ninth of the gaze. */
export function vrmBytes(change = () => {}, build = {}) {
  const eyes = ['L', 'R'].map((side, i) => ({ name: `eye.${side}`, parent: 'head', at: [0.03 - 0.06 * i, 1.65, 0.08] }))
  const file = puppetFile({ figure: [...human({ fingers: 0 }), ...eyes], ...build })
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
  Object.assign(file.json, { extensions: { VRMC_vrm }, extensionsUsed: ['VRMC_vrm'] })
  change(VRMC_vrm, file.json, (name) => nodeNamed(nodes, name))
  return file.glb()
}

export async function readInThreeVrm(bytes) {
  const loader = new GLTFLoader()
  loader.register((parser) => new VRMLoaderPlugin(parser)).register((parser) => new VRMAnimationLoaderPlugin(parser))
  return (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).userData
}

export async function playOnVrm(vrma, avatar = vrmBytes()) {
  expect(await validatorErrors(vrma)).toEqual([])
  const [{ vrm }, { vrmAnimations }] = [await readInThreeVrm(avatar), await readInThreeVrm(vrma)]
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
