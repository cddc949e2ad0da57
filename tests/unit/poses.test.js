import { expect, test } from 'vitest'
import { poseAt } from '../../src/commands/poses/capture.ts'
import { readPoseFile, writePoseFile } from '../../src/formats/pose-file.ts'
import { openFile } from '../../src/project/open.ts'
import {
  BUILDS,
  bendMode,
  degreesBetween,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  LIMBS,
  limbIn,
  openPuppet,
  plus,
  puppetFile,
  vector,
} from '../support/puppets.js'
import { FOOT, HAND, pin, puppetWith, solveMode } from '../support/scenes.js'
import { human, turnAbout, withArmsLowered } from '../support/skeletons.js'

const wave = (time) => [
  key('hips', time, { position: [0.05, 0.8, 0.02], rotation: turnAbout([0, 1, 0], 15) }),
  key('chest', time, { rotation: turnAbout([1, 1, 0], 20) }),
  key(HAND, time, { position: [0.35, 1.5, 0.25], rotation: turnAbout([0, 0, 1], 70) }),
  key('leftArm.angle', time, { value: 25 }),
  key(FOOT, time, { position: [0.15, 0.25, 0.3] }),
]
const still = (time) => ['hips', 'chest', HAND, 'leftArm.angle', FOOT].map((control) => key(control, time))
const twinOf = (name) => name.replace(/\.[LR]$/, (side) => (side === '.L' ? '.R' : '.L'))
const reflected = ([x, y, z]) => [-x, y, z]

function expectMirrored(pose, original, names = Object.keys(original.joints)) {
  for (const name of names)
    expectNear(pose.joints[twinOf(name)].position, reflected(original.joints[name].position), 1e-4)
}

test('a reset goes back to rest in one step, and keys nothing that was not moved', async () => {
  const project = await openPuppet()
  const rest = project.pose(0)
  project.run(wave(0))
  const waving = project.pose(0)
  project.run([{ do: 'resetPose', time: 1 }])
  expectSamePose(project.pose(1), rest, 1e-4)
  expectSamePose(project.pose(0), waving)
  expect(() => project.run([{ do: 'deleteKey', control: 'rightArm.target', time: 1 }])).toThrow('has no key')
  project.undo()
  project.run([{ do: 'resetPose', time: 1, controls: [FOOT] }])
  expectNear(project.pose(1).controls[FOOT].position, rest.controls[FOOT].position)
  expectNear(project.pose(1).controls[HAND].position, waving.controls[HAND].position)
  expect(() => project.run([{ do: 'resetPose', time: 1, part: 'wing' }])).toThrow('There is no part "wing"')
})

test.each([
  ['as it was', []],
  ['in goal mode', [bendMode('leftArm', 'goal', 1.5)]],
  ['in FK', [solveMode('leftArm', 'fk', 1.5)]],
  ['with a pinned foot', [pin(FOOT, 1.5, 3)]],
])('a pose is pasted exactly %s', async (_, commands) => {
  const project = await puppetWith([...still(1), ...wave(0), ...commands])
  const waving = project.pose(0)
  project.run([{ do: 'copyPose', from: 0, time: 2 }])
  expectSamePose(project.pose(2), waving, 2e-4)
})

test.each([false, true])('a flip is the mirror image, over an imported clip: %s', async (sway) => {
  const project = await puppetWith([...(sway ? [{ do: 'useClip', name: 'Sway' }] : []), ...wave(1)], { sway })
  const before = project.pose(1)
  project.run([{ do: 'flipPose', time: 1 }])
  expectMirrored(project.pose(1), before)
  project.run([{ do: 'flipPose', time: 1 }])
  expectSamePose(project.pose(1), before, 2e-4)
})

test('one side is mirrored onto the other, and stays as it is', async () => {
  const project = await puppetWith(wave(0).slice(2))
  const before = project.pose(0)
  project.run([{ do: 'mirrorPose', time: 0, from: 'left' }])
  const left = Object.keys(before.joints).filter((name) => name.endsWith('.L'))
  expectMirrored(project.pose(0), before, left)
  for (const name of left) expectNear(project.pose(0).joints[name].position, before.joints[name].position)
})

test('an arm that is pasted alone goes with the chest that it is put on', async () => {
  const project = await puppetWith([...still(1), key('hips', 1, { position: [0, 0.6, 0] }), ...wave(0)])
  const [span, hips] = [
    (time) =>
      vector(project.pose(time).joints['hand.L'].position).distanceTo(vector(project.pose(time).joints.neck.position)),
    project.pose(1).joints.hips,
  ]
  project.run([{ do: 'copyPose', from: 0, time: 1, part: 'leftArm' }])
  expect(span(1)).toBeCloseTo(span(0), 2)
  expect(project.pose(1).joints.hips).toEqual(hips)
})

async function savedWave(options, more = []) {
  const project = await openFile('puppet.glb', puppetFile(options).glb())
  project.run([...wave(0), ...more])
  const { bytes } = writePoseFile(poseAt(project.document, project.document.actors[0], 0, project.assets))
  return { project, pose: await readPoseFile(new File([bytes], 'wave.pose.json')) }
}

test.each([
  ['in an A-pose', BUILDS['an A-pose with soft elbows']],
  ['with Z up', BUILDS['centimetres with Z up']],
  ['half as tall again', { scale: [1.5, 1.5, 1.5] }],
])('a saved pose points every limb the same way on a body %s', async (_, build) => {
  const { project: source, pose } = await savedWave()
  const other = await puppetWith([{ do: 'pastePose', pose, time: 0 }], { ...build, seed: 7 })
  for (const limb of LIMBS) {
    const [a, b] = [source, other].map((each) => limbIn(each.pose(0), jointsOf(each, limb)))
    const bones = ({ root, middle, end }) => [middle.clone().sub(root), end.clone().sub(middle)]
    for (const [i, bone] of bones(a).entries()) expect(degreesBetween(bone, bones(b)[i]), limb).toBeLessThan(2)
  }
})

test('hands alone carry their fingers to a body that rests otherwise', async () => {
  const figure = human()
  const { project: source } = await savedWave({ figure })
  const [finger] = source
    .inspect()
    .actors[0].chains.find(({ name }) => name === 'leftArm')
    .fingers.slice(1)
  const { pose, project } = await savedWave({ figure }, [
    key('leftArm.curl', 0, { value: 20 }),
    { do: 'key', joint: finger.joints[0], time: 0, rotation: turnAbout([1, 2, 3], 40) },
  ])
  const other = await openPuppet({ figure: withArmsLowered(figure, 45), seed: 3 })
  const wrist = other.pose(0).joints['hand.L']
  other.run([{ do: 'pastePose', pose, time: 0, part: 'hands' }])
  const span = (each) =>
    vector(each.pose(0).joints[finger.joints.at(-1)].position).distanceTo(
      vector(each.pose(0).joints['hand.L'].position),
    )
  expect(Math.abs(span(project) - span(source))).toBeGreaterThan(0.002)
  expect(span(other)).toBeCloseTo(span(project), 3)
  expect(other.pose(0).joints['hand.L']).toEqual(wrist)
})

test('a damaged pose file is refused by name', async () => {
  const { pose } = await savedWave()
  pose.values[0].stored.push(1, 2)
  await expect(readPoseFile(new File([JSON.stringify(pose)], 'a.pose.json'))).rejects.toThrow(
    'a.pose.json is not a pose: "values.0"',
  )
})

test.each([
  ['pasted', { do: 'copyPose', from: 0, time: 1 }, 0.35],
  ['flipped', { do: 'flipPose', time: 1 }, -0.35],
])('a pose that is %s further along a walk stays over the hips', async (_, command, handAside) => {
  const walked = wave(1).map((each) => (each.position ? { ...each, position: plus(each.position, [2, 0, 3]) } : each))
  const project = await puppetWith([
    ...wave(0),
    ...walked,
    key('rightLeg.target', 1, { position: [1.9, 0.1, 3] }),
    command,
  ])
  const { controls } = project.pose(1)
  expectNear(controls.hips.position, [2.05, 0.8, 3.02], 1e-4)
  const hand = controls[handAside > 0 ? HAND : 'rightArm.target'].position
  expectNear(hand, [2.05 + handAside - Math.sign(handAside) * 0.05, 1.5, 3.25], 1e-3)
})
