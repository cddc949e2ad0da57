import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { bvhText, carried, PERSON, turn } from '../support/bvh-files.js'
import { PLANTED, plantedWalk, walkBvh, walkVrma } from '../support/motions.js'
import {
  BUILDS,
  degreesApart,
  degreesBetween,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  LIMBS,
  openPuppet,
  plus,
  puppetFile,
  quaternion,
  remember,
  steps,
  vector,
} from '../support/puppets.js'
import { TAILED } from '../support/scenes.js'
import { ADDITIONS, dog, human, posed, reparented, rope, turnAbout } from '../support/skeletons.js'

const TIMES = steps(0, 1, 4)
const walk = walkBvh()
const source = await open('walk.bvh', walk)
const plain = human({ fingers: 0 })

const at = (project, time, joint) => vector(project.pose(time).joints[joint].position)
const ankleAt = (project, time, leg) => at(project, time, jointsOf(project, leg).at(-1))
const turnOf = (rotation, rest) => quaternion(rotation).multiply(quaternion(rest).invert())

function bonesAt(project, time) {
  const { joints } = project.pose(time)
  return LIMBS.flatMap((limb) => {
    const [upper, lower, end] = jointsOf(project, limb).map((name) => vector(joints[name].position))
    return [end.sub(lower), lower.sub(upper)]
  })
}

function expectSameBones(project, wanted, degrees, times = TIMES) {
  for (const time of times) {
    const bones = bonesAt(wanted, time)
    for (const [i, bone] of bonesAt(project, time).entries())
      expect(degreesBetween(bone, bones[i])).toBeLessThan(degrees)
  }
}

function expectPlanted(project, ankleHeight, metres = 0.004) {
  for (const [leg, [from, to]] of Object.entries(PLANTED)) {
    const path = steps(from / 20, to / 20, 8).map((time) => ankleAt(project, time, leg))
    for (const ankle of path) expectNear(ankle, path[0].clone().setY(ankleHeight), metres)
  }
}

async function walking(build, bytes = walk, options = {}) {
  const project = await openPuppet(build)
  await project.add('walk.bvh', bytes, {}, options)
  return project
}

const withShortShins = (figure) =>
  figure.map((joint) => (joint.name.startsWith('shin') ? { ...joint, at: plus(joint.at, [0, -0.06, 0]) } : joint))
const crouched = ['L', 'R'].reduce(
  (figure, side) =>
    [
      ['thigh', -25],
      ['shin', 50],
      ['foot', -25],
    ].reduce((so, [joint, degrees]) => posed(so, `${joint}.${side}`, turnAbout([1, 0, 0], degrees)), figure),
  plain,
)

test.each(
  Object.entries({
    ...BUILDS,
    'a crouch': { figure: crouched },
    'short legs, wide hips and no spine joint': {
      figure: reparented(withShortShins(human({ leg: 0.5, width: 0.3, fingers: 0 })), { chest: 'hips' }).filter(
        ({ name }) => name !== 'spine',
      ),
    },
  }),
)('a walk points the limbs the same way, and plants the feet, on %s', async (_, build) => {
  const project = await openPuppet(build)
  const ankleHeight = ankleAt(project, 0, 'leftLeg').y
  await project.add('walk.bvh', walk)
  expect(project.inspect()).toMatchObject({ clip: 'walk', actors: [{ name: 'puppet' }] })
  expectSameBones(project, source, 12)
  expectPlanted(project, ankleHeight)
})

test('feet are on the ground, though the capture is far from the origin and its floor is high and slopes', async () => {
  const frames = carried(
    plantedWalk((z) => 9 + 0.04 * z),
    turn([0, 1, 0], 90),
    [300, 0, 0],
  )
  const project = await walking({}, walkBvh(frames))
  expectPlanted(project, 0.08)
  expect(at(project, 0, 'hips').setY(0).length()).toBeLessThan(0.1)
  expectNear(
    at(project, 1, 'hips')
      .sub(at(project, 0, 'hips'))
      .setY(0),
    [(0.8 * 85) / 86, 0, 0],
    0.005,
  )
})

test.each([
  ['has its thighs far forward of its spine', 'Thigh', 16, 0],
  ['rests in a stoop', 'Spine', 22, 26],
])('the trunk leans as the spine does, in a capture that %s', async (_, moved, forward, degrees) => {
  const joints = PERSON.map(([name, parent, offset, end]) => [
    name,
    parent,
    name.endsWith(moved) ? plus(offset, [0, 0, forward]) : offset,
    end,
  ])
  const project = await walking({}, strToU8(bvhText({ joints, frames: plantedWalk() })))
  const [{ hips, head }] = project.inspect().actors
  const spine = at(project, 0, head).sub(at(project, 0, hips))
  expect(Math.abs(degreesBetween(spine, vector([0, 1, 0])) - degrees)).toBeLessThan(6)
})

test('a BVH whose floor is a hand high opens on the ground', async () => {
  const project = await open('walk.bvh', walkBvh(plantedWalk(() => 9)))
  expect(ankleAt(project, 0.25, 'leftLeg').y).toBeCloseTo(0.07, 2)
})

test('motions retargeted one after another leave the character the same height', async () => {
  const project = await walking()
  const expectSame = remember(project, TIMES)
  await project.add('high.bvh', walkBvh(plantedWalk(() => 50)))
  expect(at(project, 0.5, 'head').y).toBeCloseTo(at(await walking(), 0.5, 'head').y, 3)
  await project.add('walk.bvh', walk)
  expect(project.inspect().clips.map(({ name }) => name)).toEqual(['Clip', 'walk', 'high', 'walk 2'])
  expectSame()
})

test('the first and last frames keep their times', async () => {
  const bytes = strToU8(strFromU8(walk).replace(/Frame Time:.*/, 'Frame Time: 0.0055'))
  const [project, fast] = [await walking({}, bytes), await open('walk.bvh', bytes)]
  expect(project.inspect().clips[1].duration).toBeCloseTo(0.11, 6)
  for (const time of [0, 0.11])
    expect(degreesBetween(bonesAt(project, time)[0], bonesAt(fast, time)[0])).toBeLessThan(0.01)
})

test('in place, a cycle ends as it began, and the limbs do the same', async () => {
  const build = { figure: human({ leg: 0.6, width: 0.3, fingers: 0 }) }
  const project = await walking(build, walk, { inPlace: true })
  for (const joint of ['hips', 'shin.L', 'foot.R']) expectNear(at(project, 1, joint), at(project, 0, joint), 1e-4)
  for (const time of TIMES) expectNear(at(project, time, 'hips').setY(0), [0, 0, 0], 0.002)
  expectSameBones(project, await walking(build), 0.01)
})

test('a huge head that bows to the floor does not lift the feet', async () => {
  const frames = plantedWalk().map(({ position, turns }) => ({
    position,
    turns: { ...turns, Spine: turn([1, 0, 0], 130) },
  }))
  expectPlanted(await walking({ figure: human({ leg: 0.4, head: 0.9, fingers: 0 }) }, walkBvh(frames)), 0.08)
})

test('feet that hang from the root go with the legs', async () => {
  const project = await walking({ figure: reparented(plain, { foot: 'root' }) })
  const { carried } = project.inspect().actors[0].chains.find(({ name }) => name === 'leftLeg')
  expect(carried).toContain('foot.L')
  const gaps = TIMES.map((time) => at(project, time, 'foot.L').distanceTo(at(project, time, 'shin.L')))
  for (const gap of gaps) expect(gap).toBeCloseTo(0.425, 2)
  expectNear(at(project, 0.1, 'foot.L'), at(project, 0.4, 'foot.L'), 0.004)
})

test('a retargeted clip is corrected, saved, trimmed, mirrored, rebuilt on and undone', async () => {
  const project = await walking()
  const hand = (time, side = 'L') => at(project, time, `hand.${side}`)
  const before = TIMES.map((time) => hand(time))
  const expectSame = remember(project, TIMES, 1e-5)
  expectSame(await open('saved.bunraku', await project.export('bunraku')))
  const exported = await open('out.glb', await project.export('glb', { clips: ['walk'] }))
  expectNear(at(exported, 0.5, 'hand.L'), before[2], 0.002)

  project.run([key('leftArm.target', 0.5, { position: plus(before[2], [0, 0.05, 0]) })])
  expectNear(hand(1), plus(before[4], [0, 0.05, 0]), 1e-4)
  project.undo()
  project.run([{ do: 'trimClip', from: 0.5 }, { do: 'mirrorClip' }])
  expectNear(hand(0.25, 'R'), before[3].clone().multiply(vector([-1, 1, 1])), 1e-4)
  project.undo()
  project.run([{ do: 'addBone', name: 'hat', parent: 'head', position: [0, 1.8, 0] }])
  expectSame()
  project.undo()
  project.undo()
  expect(project.inspect().clips.map(({ name }) => name)).toEqual(['Clip'])
})

test('a saved clip whose samples are cut off is refused', async () => {
  const entries = unzipSync(await (await walking()).export('bunraku'))
  const path = Object.keys(entries).find((name) => name.startsWith('samples/'))
  await expect(open('cut.bunraku', zipSync({ ...entries, [path]: entries[path].slice(4) }))).rejects.toThrow(
    /retargeted clip is malformed/,
  )
})

test('keys made here move to another character, with the fingers, and twist joints share the roll', async () => {
  const figure = ADDITIONS['twist joints in line'](human({ leg: 0.7, arm: 0.45 }))
  const project = await openPuppet({ figure, seed: 2 })
  const rest = project.pose(0).joints
  await project.add('maker.glb', puppetFile({ figure: human() }).glb())
  project.run([
    key('leftArm.target', 0, { actor: 'maker', rotation: turnAbout([1, 0, 0], 80) }),
    { do: 'key', actor: 'maker', joint: 'digit2_1.R', time: 0.2, rotation: turnAbout([1, 1, 0], 60) },
    { do: 'retargetClip', actor: 'maker', onto: 'puppet' },
  ])
  expect(project.inspect().clip).toBe('Clip on puppet')
  const { joints } = project.pose(0)
  const degreesOf = (name) => degreesApart(joints[name].rotation, rest[name].rotation)
  expect(
    degreesApart([...turnOf(joints['hand.L'].rotation, rest['hand.L'].rotation)], turnAbout([1, 0, 0], 80)),
  ).toBeLessThan(0.1)
  expect(degreesOf('forearm.L.001')).toBeCloseTo((degreesOf('forearm.L') + 80) / 2, 0)
  expect(['digit2_0.R', 'digit2_1.R', 'digit2_2.R', 'digit1_1.R'].map((name) => Math.round(degreesOf(name)))).toEqual([
    0, 60, 60, 0,
  ])
})

test("a model's clips are used as a motion by choice, and on its own skeleton they play exactly", async () => {
  const bytes = puppetFile({ sway: true }).glb()
  const project = await openPuppet()
  await project.add('sway.glb', bytes, {}, { as: 'motion' })
  expect(project.inspect().actors).toHaveLength(1)
  const own = await open('sway.glb', bytes)
  for (const time of [0, 0.5, 2]) expectSamePose(project.pose(time), own.pose(time), 1e-5)
})

test('a file with a mesh is a motion once it is given a performer, and a taken name is refused', async () => {
  const project = await openPuppet()
  const bytes = puppetFile({ sway: true }).glb()
  await expect(project.add('sway.glb', bytes, {}, { as: 'actor', inPlace: true })).rejects.toThrow(/must be "motion"/)
  await project.add('sway.glb', bytes, {}, { actor: 'puppet' })
  expect(project.inspect()).toMatchObject({ actors: [{ name: 'puppet' }], clip: 'sway' })
  expect(() => project.run([{ do: 'retargetClip', onto: 'puppet', name: 'sway' }])).toThrow(/already a clip named/)
})

test("a tail swings once, by its own spring or else as the performer's did", async () => {
  const project = await openPuppet({ figure: TAILED })
  await project.add('bare.glb', puppetFile({ figure: TAILED }).glb())
  project.run([
    { do: 'addSpring', chain: 'tail' },
    key('root', 0),
    key('root', 0.3, { position: [0.3, 0, 0] }),
    key('root', 1),
  ])
  const [original, tip] = [project.pose(0.4), jointsOf(project, 'tail').at(-1)]
  project.run([{ do: 'retargetClip', onto: 'puppet' }])
  expectNear(project.pose(0.4).joints[tip].position, original.joints[tip].position, 1e-3)
  project.undo()
  project.run([
    { do: 'retargetClip', onto: 'bare' },
    { do: 'removeActor', actor: 'puppet' },
  ])
  expectNear(project.pose(0.4).joints[tip].position, plus(original.joints[tip].position, [1.5, 0, 0]), 1e-3)
})

test('a small dog crouches, lifts a paw and wags as a large one does', async () => {
  const half = (point) => point?.map((metres) => metres / 2)
  const project = await openPuppet({
    figure: dog().map((joint) => ({ ...joint, at: half(joint.at), skinAt: half(joint.skinAt) })),
    seed: 3,
  })
  const rest = project.pose(0)
  const largeRest = (await openPuppet({ figure: dog() })).pose(0)
  await project.add('large.glb', puppetFile({ figure: dog() }).glb())
  const moved = (control, offset) => {
    const inLarge = plus(largeRest.controls[control].position, [1.5, 0, 0])
    return [
      key(control, 0, { actor: 'large', position: inLarge }),
      key(control, 1, { actor: 'large', position: plus(inLarge, offset) }),
    ]
  }
  const offsets = { hips: [0, -0.1, 0], 'leftFrontLeg.target': [0, 0.2, 0.1], 'tail.target': [0.15, 0, 0.08] }
  project.run([
    ...Object.entries(offsets).flatMap((each) => moved(...each)),
    { do: 'retargetClip', actor: 'large', onto: 'puppet' },
  ])
  for (const [control, offset] of Object.entries({ ...offsets, 'rightHindLeg.target': [0, 0, 0] }))
    expectNear(project.pose(1).controls[control].position, plus(rest.controls[control].position, half(offset)), 0.006)
})

test('a VRMA opens and is retargeted, with its expressions', async () => {
  const opened = await open('walk.vrma', walkVrma())
  expect(opened.inspect().actors[0].joints).toHaveLength(19)
  expectSameBones(opened, source, 0.1)
  const smiling = puppetFile().edit((json, file) => {
    const [primitive] = json.meshes[0].primitives
    primitive.targets = [{ POSITION: primitive.attributes.POSITION }]
    const morphTargetBinds = [{ node: file.json.nodes.length - 1, index: 0, weight: 1 }]
    json.extensions = {
      VRMC_vrm: { humanoid: { humanBones: {} }, expressions: { preset: { happy: { morphTargetBinds } } } },
    }
  })
  const project = await open('smiling.vrm', smiling.glb())
  await project.add('walk.vrma', walkVrma())
  expectSameBones(project, source, 12)
  expectPlanted(project, 0.08)
  const again = await open('smiling.vrm', smiling.glb())
  await again.add('exported.vrma', await project.export('vrma'))
  expectSameBones(again, project, 1)
  for (const each of [opened, project, again]) {
    const { document } = JSON.parse(strFromU8(unzipSync(await each.export('bunraku'))['project.json']))
    const [{ control, keys }] = document.clips.at(-1).parts[0].layers[0].tracks
    expect(control).toBe('expression:happy')
    const peak = keys.reduce((a, b) => (b.value[0] > a.value[0] ? b : a))
    expectNear([peak.time, peak.value[0], 0], [0.5, 0.8, 0], 0.03)
  }
})

test.each([
  [
    { figure: dog() },
    'walk.bvh',
    walk,
    /walk.bvh. The motion is of a body on two legs, and puppet is a body on four legs/,
  ],
  [{ figure: rope(5) }, 'walk.bvh', walk, /puppet is a body with no limbs found/],
  [{}, 'still.glb', puppetFile().glb(), /still.glb has no animation/],
  [
    {},
    'long.glb',
    puppetFile()
      .animate('Long', [{ node: 1, path: 'translation', times: [0, 2000], values: [0, 0, 0, 1, 0, 0] }])
      .glb(),
    /limit of 30 minutes/,
  ],
])('what does not fit is refused, and changes nothing (%#)', async (build, name, bytes, message) => {
  const project = await openPuppet(build)
  const before = project.inspect()
  await expect(project.add(name, bytes, {}, { as: 'motion' })).rejects.toThrow(message)
  expect(project.inspect()).toEqual(before)
})

test('a T-pose for calibration is left out, and no time changes', async () => {
  const frames = plantedWalk()
  const tPose = { position: vector([300, 98, 0]), turns: {} }
  const bytes = walkBvh(frames.with(0, tPose))
  const [project, clean] = [await walking({}, bytes), await walking({})]
  expect(project.inspect().clips[1].duration).toBeCloseTo(1, 6)
  for (const joint of ['hand.L', 'foot.R', 'hips']) {
    expectNear(at(project, 0, joint), at(clean, 0.05, joint), 0.03)
    expectNear(at(project, 0.6, joint), at(clean, 0.6, joint), 0.005)
  }
  // On its own skeleton a file plays as written, and a stepped motion keeps every pose.
  const stepped = walkBvh(frames.map((frame, i) => (i % 4 === 0 ? { ...frame, turns: {} } : frame)))
  for (const each of [await open('walk.bvh', bytes), await walking({}, stepped)])
    expect(degreesBetween(bonesAt(each, 0)[1], vector([1, 0, 0]))).toBeLessThan(1)
})

test.each([100, 125, 150])('toes stay out of the floor under a foot that is pitched by %i°', async (degrees) => {
  const frames = plantedWalk().map(({ position, turns }) => ({
    position,
    turns: { ...turns, 'Left Foot': turns['Left Foot'].multiply(turn([1, 0, 0], degrees)) },
  }))
  const tips = ['L', 'R'].map((side) => {
    const toe = plain.find(({ name }) => name === `toe.${side}`)
    return {
      ...toe,
      name: `tip.${side}`,
      parent: toe.name,
      at: plus(toe.at, [0, 0, 0.12]),
      skinAt: plus(toe.at, [0, 0, 0.12]),
    }
  })
  const project = await walking({ figure: [...plain, ...tips] }, walkBvh(frames))
  for (const time of steps(0, 1, 10)) expect(at(project, time, 'tip.L').y).toBeGreaterThan(-0.01)
})

test.each(['toLowerCase', 'toUpperCase'])('names that are run together in one case are read: %s', async (recase) => {
  const palm = (side, x) => [
    [`${side} Finger Base`, `${side} Hand`, [0, 0, 0]],
    [`${side} Hand Index1`, `${side} Finger Base`, [4 * x, 0, 0], [3 * x, 0, 0]],
    [`${side[0]} Thumb`, `${side} Hand`, [0, 0, 0], [3 * x, 0, 3]],
  ]
  const joints = [
    ...PERSON.map((joint) => (/Hand/.test(joint[0]) ? joint.slice(0, 3) : joint)),
    ...palm('Left', 1),
    ...palm('Right', -1),
  ]
  const text = bvhText({ joints }).replace(/(?<=JOINT ).*/g, (name) => name.replaceAll(' ', '')[recase]())
  const project = await open('walk.bvh', strToU8(text))
  expect(jointsOf(project, 'leftArm')).toEqual(['LeftArm', 'LeftForearm', 'LeftHand'].map((name) => name[recase]()))
})

test('exporting a copied clip for the character that it was copied from says whose it is', async () => {
  const project = await walking({})
  await project.add('friend.glb', puppetFile().glb())
  project.run([{ do: 'retargetClip', onto: 'friend' }])
  const warningsOf = async (actor) => (await project.exportWithReport('bvh', { actor, fps: 2 })).report.warnings.join()
  expect(await warningsOf('puppet')).toMatch(/puppet stands still in "walk on friend", which moves friend/)
  expect(await warningsOf('friend')).toBe('')
})

test("a knee that goes under the capture's floor is kept over the character's", async () => {
  const kneeling = Array.from({ length: 31 }, (_, frame) => {
    const share = Math.min(Math.max((frame - 10) / 10, 0), 1)
    const shin = turn([1, 0, 0], 120 * share)
    const height = 56 + 42 * Math.cos((120 * share * Math.PI) / 180) + 5 * share
    return { position: vector([0, height, 0]), turns: { 'Left Shin': shin, 'Right Shin': shin } }
  })
  const project = await openPuppet()
  await project.add('kneel.bvh', walkBvh(kneeling))
  expect(project.pose(1.4).joints['shin.L'].position[1]).toBeGreaterThan(0)
  expect(project.pose(1.4).joints['shin.L'].position[1]).toBeLessThan(0.07)
})
