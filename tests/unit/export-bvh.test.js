import { AnimationMixer, Euler, Group, LoopOnce, Quaternion, Vector3 } from 'three'
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js'
import { expect, test } from 'vitest'
import { writeBvh } from '../../src/formats/bvh/write-bvh.ts'
import { open } from '../../src/index.ts'
import { bvhText } from '../support/bvh-files.js'
import { GltfFile } from '../support/gltf-files.js'
import { distance } from '../support/gltf-readers.js'
import { performed } from '../support/performance.js'
import { BUILDS, degreesApart, key, puppetFile, steps } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

function loadInThree(bytes) {
  const text = new TextDecoder().decode(bytes)
  const { skeleton, clip } = new BVHLoader().parse(
    text.replace(/^\s*(ROOT|JOINT) .*/gm, (line) => line.replaceAll('.', '·')),
  )
  const mixer = new AnimationMixer(new Group().add(skeleton.bones[0]))
  const action = mixer.clipAction(clip).setLoop(LoopOnce)
  action.clampWhenFinished = true
  const at = (time, name) => {
    action.reset().play()
    mixer.setTime(time)
    return skeleton.getBoneByName(name.replaceAll('.', '·'))
  }
  const rows = text.trim().split('Frame Time')[1].split('\n').slice(1)
  return { text, clip, at, bones: skeleton.bones, frames: rows.map((row) => row.split(' ').map(Number)) }
}

const metresOf = (bone) => bone.getWorldPosition(new Vector3()).divideScalar(100).toArray()

test.each(['centimetres with Z up', 'a mirrored armature'])(
  "a BVH of %s plays in three's loader as it does here, upright and in centimetres",
  async (build) => {
    const project = await performed(BUILDS[build])
    const { bytes, report } = await project.exportWithReport('bvh', { fps: 30 })
    const { at, clip, bones } = loadInThree(bytes)
    expect([clip.duration, report.warnings]).toEqual([expect.closeTo(2, 5), []])
    for (const time of steps(0, 2, 10))
      for (const [joint, { position }] of Object.entries(project.pose(time).joints))
        expect(distance(metresOf(at(time, joint)), position)).toBeLessThan(1e-4)
    const between = distance(metresOf(at(1 / 60, 'hand.L')), project.pose(1 / 60).joints['hand.L'].position)
    expect(between).toBeGreaterThan(1e-4)
    expect(between).toBeLessThan(report.clips[0].worstError)
    for (const leaf of bones.filter(({ children }) => children.length === 0))
      expect([leaf.name, leaf.position.length() > 0.9]).toEqual(['ENDSITE', true])
  },
)

test('the last frame is the last pose, where the clip ends between frames', async () => {
  const project = await performed()
  const { at, frames } = loadInThree(await project.export('bvh', { fps: 10, from: 1, to: 1.55 }))
  expect(frames).toHaveLength(7)
  expect(distance(metresOf(at(0.6, 'head')), project.pose(1.55).joints.head.position)).toBeLessThan(1e-4)
})

test('names become one word and stay apart, and several trees get one root', async () => {
  const names = ['Left Arm', 'Left_Arm', '左 {腕}']
  const file = new GltfFile([
    { name: names[0], children: [1] },
    { name: names[1], translation: [0, 1, 0] },
    { name: names[2] },
  ])
  file.json.scenes[0].nodes = [0, 2]
  file.json.skins = [{ joints: [0, 1] }, { joints: [2] }]
  const { bytes, report } = await (await open('odd.glb', file.glb())).exportWithReport('bvh')
  const written = loadInThree(bytes).bones.map(({ name }) => name)
  expect(written).toEqual(['Scene', 'Left_Arm_2', 'Left_Arm', 'ENDSITE', '左_腕_', 'ENDSITE'])
  expect(report.warnings).toEqual([expect.stringMatching(/"Left Arm" is written "Left_Arm_2"/)])
})

test('a BVH comes back with the joints and the motion that it had', async () => {
  const project = await open('walk.bvh', new TextEncoder().encode(bvhText()))
  const again = await open('again.bvh', await project.export('bvh'))
  expect(again.inspect().actors[0].joints.length).toBe(project.inspect().actors[0].joints.length)
  const places = (each) => Object.values(each.pose(0.5).joints).map(({ position }) => position)
  const [before, after] = [places(project), places(again)]
  for (const [joint, place] of before.entries())
    expect(distance(after[joint], after[0])).toBeCloseTo(distance(place, before[0]), 3)
})

test('angles run on through 180 degrees and through right angles about every axis', () => {
  const spin = (axis, to) => steps(0, to, to / 10).map((degrees) => turnAbout(axis, degrees))
  const slant = (turn) =>
    new Quaternion(...turn).multiply(new Quaternion().setFromEuler(new Euler(0, 0.02, 0.01))).toArray()
  const axes = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]
  for (const turns of [...axes.map((axis) => spin(axis, 400).map(slant)), axes.flatMap((axis) => spin(axis, 360))]) {
    const joint = { name: 'A', parent: -1, offset: [0, 0, 0], endSite: [0, 1, 0], positions: null }
    const { at, frames } = loadInThree(writeBvh([{ ...joint, rotations: Float32Array.from(turns.flat()) }], 1))
    for (const [frame, turn] of turns.entries()) {
      expect(degreesApart(at(frame, 'A').quaternion.normalize().toArray(), turn)).toBeLessThan(0.01)
      expect(distance(frames[frame], frames[frame - 1] ?? frames[0])).toBeLessThan(10.5)
    }
  }
})

test('what a BVH cannot hold is said, and a clip past its limit is refused', async () => {
  const file = puppetFile().animate('Grow', [
    {
      node: 3,
      path: 'scale',
      times: [0, 1],
      values: [
        [1, 1, 1],
        [2, 2, 2],
      ],
    },
  ])
  const project = await open('puppet.glb', file.glb())
  expect((await project.exportWithReport('bvh')).report.warnings).toEqual([expect.stringMatching(/has no scale/)])
  project.run([key('root', 80_000, { position: [1, 0, 0] })])
  await expect(project.export('bvh')).rejects.toThrow(/too long.*Lower the frame rate/)
})
