import { strToU8 } from 'fflate'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { bvhText, carried, positionsIn, turn, WALK } from '../support/bvh-files.js'
import { skinnedArm } from '../support/fbx-files.js'
import { expectNear, expectSamePose, jointsOf, key, openPuppet, plus } from '../support/puppets.js'

const orient = (fields) => ({ do: 'orient', ...fields })
const openWalk = () => open('walk.bvh', strToU8(bvhText()))

test('a unit scales the actor about its home, and is undone and saved', async () => {
  const project = await openWalk()
  const before = project.pose(0.5)
  project.run([orient({ unit: 'in' })])
  for (const each of [project, await open('a.bunraku', await project.export('bunraku'))]) {
    for (const [name, position] of positionsIn(WALK[10])) {
      expectNear(
        each.pose(0.5).joints[name].position,
        position.map((metres) => metres * 2.54),
        1e-4,
      )
    }
  }
  project.undo()
  expectSamePose(project.pose(0.5), before)
  project.run([orient({ unit: 0.02 })])
  expect(project.pose(0).joints.Hips.position[1]).toBeCloseTo(1.96)
})

test.each([
  ['Z', '-y', turn([1, 0, 0], -90)],
  ['-y', '+z', turn([0, 0, 1], 180)],
  ['+x', 'z', turn([0, 0, 1], 90)],
])(
  'with %s up and %s forward, those axes of the file point so, and it stands on the ground',
  async (up, forward, by) => {
    const project = await openWalk()
    project.run([{ do: 'newClip', name: 'Rest' }, orient({ up, forward })])
    const { joints } = project.pose(0)
    const wanted = positionsIn(carried([{ ...WALK[0], turns: {} }], by)[0])
    const shift = joints.Hips.position.map((metres, axis) => metres - wanted[0][1][axis])
    for (const [name, point] of wanted)
      expectNear(
        joints[name].position,
        point.map((metres, axis) => metres + shift[axis]),
        1e-4,
      )
    expect(Math.min(...Object.values(joints).map(({ position }) => position[1]))).toBeCloseTo(0, 6)
  },
)

test('turning a body round gives each limb the name of the side that it is now on', async () => {
  const project = await openWalk()
  project.run([{ do: 'newClip', name: 'Rest' }, orient({ forward: '-z' })])
  expect([jointsOf(project, 'leftArm')[0], jointsOf(project, 'rightLeg')[0]]).toEqual(['Right Arm', 'Left Thigh'])
  project.run([key('leftArm.target', 0, { position: [0.4, 1.3, 0.2] })])
  expectNear(project.pose(0).joints['Right Hand'].position, [0.4, 1.3, 0.2], 1e-4)
})

test("an FBX's unit and axes are its own, not those that it was converted to", async () => {
  const settings = { UnitScaleFactor: 2.54, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }
  const project = await open('arm.fbx', new Uint8Array(skinnedArm(settings).file.binary()))
  project.run([orient({ unit: 'ft', up: 'y', forward: 'z' })])
  const { Shoulder, Elbow } = project.pose(0).joints
  expectNear(Elbow.position, plus(Shoulder.position, [0, 0.3048, 0]))
})

test('naming what was guessed changes nothing', async () => {
  const project = await openPuppet({ scale: [100, 100, 100], turn: turn([1, 0, 0], 90).toArray() })
  const before = project.pose(0)
  project.run([orient({ unit: 'cm', up: 'z', forward: '-y' })])
  expectSamePose(project.pose(0), before)
})

test.each([
  [[orient({ up: 'z', forward: '-z' })], /along one axis/],
  [[orient({ forward: 'y' })], /along one axis/],
  [[orient({ up: 'w' })], /"up" must be one of/],
  [[orient({ unit: 'furlong' })], /"unit" must be one of/],
  [[orient({ unit: 0 })], /"unit" must be/],
  [[key('hips', 0, { position: [0, 0.9, 0] }), orient({ unit: 'm' })], /once it has been posed/],
  [[{ do: 'addProp', name: 'Box', shape: 'box', position: [1, 0, 0] }, orient({ actor: 'Box', up: 'z' })], /made here/],
])('%j is refused', async (commands, cause) => {
  const project = await openWalk()
  expect(() => project.run(commands)).toThrow(cause)
})
