import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { mirroredName } from '../../src/rig/mirror.ts'
import { bone, exportedSkin, farthest, openBars, reopened } from '../support/building.js'
import { BUILDS, nodeNamed, openPuppet, plus, puppetFile } from '../support/puppets.js'
import { addChain, FOOT, fkKey, follow, HAND, metresApart, placeOf, prop } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const jointsOf = (project) => project.inspect().actors[0].joints
const parentOf = (project, name) => jointsOf(project).find((joint) => joint.name === name).parent
const placesOf = (project, time = 0) => Object.values(project.pose(time).joints).map(({ position }) => position)
const ARM = [
  bone('upper', [0, 0.05, 0]),
  bone('lower', [0.4, 0.05, -0.01], 'upper'),
  bone('hand', [0.8, 0.05, 0], 'lower'),
]

test('joints are drawn where they are asked for, in place of the loose pieces, and take a chain', async () => {
  const project = await openBars({ A: [0, 0.4], B: [0.4, 0.8] })
  project.run([...ARM, addChain('arm', 'simple', 'upper', 'hand')])
  expect(jointsOf(project)).toEqual([
    { name: 'upper', parent: null },
    { name: 'lower', parent: 'upper' },
    { name: 'hand', parent: 'lower' },
  ])
  expect(
    farthest(
      placesOf(project),
      ARM.map(({ position }) => position),
    ),
  ).toBeLessThan(1e-9)
  project.run([{ do: 'key', control: 'arm.target', time: 0, position: [0.4, 0.4, 0] }])
  expect(metresApart(placeOf(await reopened(project), 'hand'), [0.4, 0.4, 0])).toBeLessThan(1e-6)
})

describe.each(['a T-pose', 'centimetres with Z up', 'a mirrored armature', 'an unevenly scaled armature'])(
  '%s',
  (build) => {
    test('moving, renaming, re-parenting and deleting joints leaves the skin and the other joints at rest', async () => {
      const project = await openPuppet(BUILDS[build])
      const [{ Body: skin }, before] = [await exportedSkin(project), project.pose(0).joints]
      const elbow = plus(before['forearm.L'].position, [0.03, 0.02, -0.04])
      project.run([
        { do: 'moveBone', joint: 'forearm.L', position: elbow },
        { do: 'setBone', joint: 'head', name: '頭 <b>' },
        bone('hat', [0, 2, 0], 'hand.R'),
        { do: 'setBone', joint: 'hat', parent: '頭 <b>' },
        { do: 'deleteBone', joint: 'neck' },
      ])
      expect(farthest((await exportedSkin(project)).Body, skin)).toBeLessThan(1e-5)
      const again = await open('again.glb', await project.export('glb'))
      for (const each of [project, await reopened(project)]) {
        expect(metresApart(placeOf(each, 'forearm.L'), elbow)).toBeLessThan(1e-9)
        expect(metresApart(placeOf(each, 'hand.L'), before['hand.L'].position)).toBeLessThan(1e-9)
        expect(metresApart(placeOf(each, 'hat'), [0, 2, 0])).toBeLessThan(1e-6)
      }
      expect([parentOf(again, '頭 <b>'), parentOf(again, 'hat')]).toEqual(['chest', '頭 <b>'])
      expect(jointsOf(again).map(({ name }) => name)).not.toContain('neck')
    })
  },
)

test("a file's own clip keeps a moved joint's offset, and is exported as it plays", async () => {
  const project = await openPuppet({ sway: true })
  const [root, foot] = ['root', 'foot.R'].map((joint) => placeOf(project, joint, 2))
  project.run([{ do: 'moveBone', joint: 'root', position: plus(placeOf(project, 'root'), [0, 0.3, 0]) }])
  expect(metresApart(placeOf(project, 'root', 2), plus(root, [0, 0.3, 0]))).toBeLessThan(1e-6)
  expect(metresApart(placeOf(project, 'foot.R', 2), foot)).toBeLessThan(1e-6)
  const again = await open('again.glb', await project.export('glb', { tolerance: 0 }))
  expect(farthest(placesOf(again, 2), placesOf(project, 2))).toBeLessThan(1e-5)
})

test('keys, limits, pulls, controllers and what follows a joint stay with it through renames and renumbering', async () => {
  const project = await openPuppet()
  project.run([
    fkKey('head', 0, turnAbout([0, 1, 0], 40)),
    { do: 'key', control: HAND, time: 0, position: [0.3, 1.2, 0.3] },
    { do: 'setLimits', preset: 'human' },
    { do: 'addController', name: 'Nod', joint: 'head' },
    prop('Ball', [0, 0, 1]),
    { actor: 'Ball', ...follow('root', { actor: 'puppet', joint: 'foot.R' }) },
  ])
  const before = project.pose(0).joints
  project.run([bone('early', [0, 1, 0], 'spine'), { do: 'setBone', joint: 'head', name: 'skull' }])
  const { skull, early, ...others } = (await reopened(project)).pose(0).joints
  const { head, ...othersBefore } = before
  expect({ ...others, head: skull }).toEqual({ ...othersBefore, head })
  project.run([{ do: 'key', control: 'Nod', time: 1, rotation: [0, 0, 0, 1] }])
  expect(() => project.run([follow('rightLeg.target', { actor: 'Ball' })])).toThrow(/cycle/)
})

test('deleting a joint of a limb takes the chain and its keys, and undo brings all back', async () => {
  const project = await openPuppet()
  project.run([{ do: 'key', control: FOOT, time: 1, position: [0.1, 0.3, 0.2] }])
  const before = placesOf(project, 1)
  project.run([{ do: 'deleteBone', joint: 'shin.L' }])
  expect((await reopened(project)).inspect().actors[0].chains.map(({ name }) => name)).not.toContain('leftLeg')
  expect(parentOf(project, 'foot.L')).toBe('thigh.L')
  project.undo()
  expect(placesOf(project, 1)).toEqual(before)
})

test("a deleted joint's skin goes with the joint above", async () => {
  const project = await openPuppet()
  const turn = fkKey('neck', 0, turnAbout([1, 0, 0], 50))
  project.run([turn])
  const { Body: skin } = await exportedSkin(project)
  project.run([{ do: 'deleteBone', joint: 'head' }])
  expect(farthest((await exportedSkin(project)).Body, skin)).toBeLessThan(1e-5)
})

test('mirroring draws, moves and copies both sides, and keeps the middle in the middle', async () => {
  const project = await openBars({ Body: [-1, 1] })
  const mirror = { mirror: true }
  project.run([
    bone('Spine', [0, 0.05, 0], undefined, mirror),
    bone('LeftArm', [0.2, 0.05, 0], 'Spine', mirror),
    bone('hand.l', [0.6, 0.05, 0], 'LeftArm', mirror),
    { do: 'moveBone', joint: 'hand.r', position: [-0.7, 0.06, 0.01], mirror: true },
    { do: 'moveBone', joint: 'Spine', position: [0.1, 0.08, 0], mirror: true },
    bone('claw', [0.8, 0, 0], 'hand.l'),
    bone('tip', [0.9, 0, 0], 'claw'),
    { do: 'mirrorBone', joint: 'claw' },
  ])
  const wanted = {
    Spine: [0, 0.08, 0],
    RightArm: [-0.2, 0.05, 0],
    'hand.l': [0.7, 0.06, 0.01],
    'tip mirrored': [-0.9, 0, 0],
  }
  for (const [name, place] of Object.entries(wanted))
    expect(metresApart(placeOf(project, name), place), name).toBeLessThan(1e-9)
  expect(['hand.r', 'claw mirrored'].map((name) => parentOf(project, name))).toEqual(['RightArm', 'hand.r'])
})

test.each([
  ['hand.L', 'hand.R'],
  ['Bip01 R Thigh', 'Bip01 L Thigh'],
  ['l_leg', 'r_leg'],
  ['mixamorig:LeftUpLeg', 'mixamorig:RightUpLeg'],
  ['左腕', '右腕'],
  ['Lower Leg', 'Lower Leg'],
  ['Tail', 'Tail'],
  ['thighL', 'thighR'],
  ['fingerR01', 'fingerL01'],
  ['eyeLTop', 'eyeRTop'],
  ['UPPER_LEG_L', 'UPPER_LEG_R'],
  ['LHIP', 'RHIP'],
  ['RARM', 'LARM'],
  ['ROOT', 'ROOT'],
  ['footROLL_CTRL', 'footROLL_CTRL'],
])('the other side of %s is %s', (name, other) => expect(mirroredName(name)).toBe(other))

test.each([
  [{ do: 'setBone', joint: 'spine', parent: 'head' }, /under itself/],
  [{ do: 'setBone', joint: 'hand.L', parent: 'head' }, /break the chain "leftArm"/],
  [{ do: 'setBone', joint: 'head', name: 'neck' }, /already a joint or a part named "neck"/],
  [bone('Body', [0, 0, 0]), /already/],
  [bone('x', [0, 0, 0], 'nowhere'), /no joint "nowhere"/],
  [{ do: 'mirrorBone', joint: 'spine' }, /in the middle/],
])('%j is refused and changes nothing', async (command, message) => {
  const project = await openPuppet()
  const before = project.inspect()
  expect(() => project.run([command])).toThrow(message)
  expect(project.inspect()).toEqual(before)
})

test('any run of edits leaves a project that saves whole, exports validly and rests as it did', async () => {
  const { Body: skin } = await exportedSkin(await openPuppet())
  const step = fc.tuple(
    fc.nat(5),
    fc.nat(),
    fc.nat(),
    fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 3 }),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 12 }), async (steps) => {
      const project = await openPuppet({ sway: true })
      project.run([{ do: 'newClip', name: 'Rest' }])
      for (const [i, [kind, a, b, tenths]] of steps.entries()) {
        const joints = jointsOf(project)
        const [joint, other] = [a, b].map((pick) => joints[pick % joints.length].name)
        const position = tenths.map((value) => value / 10)
        const command = [
          bone(`new ${i}`, position, joint),
          { do: 'moveBone', joint, position },
          { do: 'setBone', joint, name: `renamed ${i}` },
          { do: 'setBone', joint, parent: a % 3 ? other : null },
          { do: 'deleteBone', joint },
          { do: 'mirrorBone', joint },
        ][kind]
        try {
          project.run([command])
        } catch ({ message }) {
          expect(message).toMatch(/under itself|break the chain|must lie under|in the middle/)
        }
      }
      expect(farthest((await exportedSkin(project)).Body, skin)).toBeLessThan(1e-4)
      project.run([{ do: 'useClip', name: 'Sway' }])
      expect(placesOf(await reopened(project), 1)).toEqual(placesOf(project, 1))
    }),
    { seed: 4, numRuns: 8 },
  )
})

test("a joint's position keys and takes stay as far from rest when it is moved and given another parent", async () => {
  const project = await openPuppet()
  const lift = [0, 0.1, 0.05]
  project.run([
    bone('hat', [0, 2, 0], 'head'),
    { do: 'moveJoint', joint: 'hat', time: 0, position: plus([0, 2, 0], lift) },
    {
      do: 'record',
      take: 'T',
      isStored: true,
      control: 'joint:hat',
      times: [1, 2],
      samples: { position: [0.1, 0.2, 0.3, 0.1, 0.2, 0.3] },
    },
  ])
  const before = [0, 1.5].map((time) => placeOf(project, 'hat', time))
  project.run([
    { do: 'moveBone', joint: 'hat', position: [0.3, 2, 0] },
    { do: 'setBone', joint: 'hat', parent: 'foot.L' },
  ])
  const wanted = before.map((place) => plus(place, [0.3, 0, 0]))
  expect(
    farthest(
      [0, 1.5].map((time) => placeOf(project, 'hat', time)),
      wanted,
    ),
  ).toBeLessThan(1e-6)
})

test('a new top joint leaves a valid file, though its skin and a second scene named the old one', async () => {
  const file = puppetFile()
  file.json.skins[0].skeleton = nodeNamed(file.json.nodes, 'root')
  file.json.scenes.push({ nodes: [...file.json.scenes[0].nodes] })
  const project = await open('puppet.glb', file.glb())
  const { Body: skin } = await exportedSkin(project)
  project.run([bone('top', [0, 0, 0]), { do: 'setBone', joint: 'hips', parent: 'top' }])
  expect(farthest((await exportedSkin(project)).Body, skin)).toBeLessThan(1e-5)
})
