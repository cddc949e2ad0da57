import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { skinnedArm } from '../support/gltf-files.js'
import { BUILDS, bendMode, expectNear, expectSamePose, key, openPuppet, plus, steps, take } from '../support/puppets.js'
import { FOOT, fkKey, HAND, metresApart, pin, placeOf, prop, solveMode } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'
import { durationOf, performedWalk, seamOf, worstSlide } from '../support/walks.js'

const curve = (...values) => values.map((value, i) => ({ time: 0.3 * i, value }))
const NUDGE = {
  format: 'bunraku-motion-layer',
  version: 1,
  name: 'Nudge',
  bone: 'leftArm.target',
  translation: { x: curve(0, -0.05, -0.02) },
  rotation: { y: curve(0, 20, 5) },
  blendTime: 0.1,
}

/** Two seconds of all that a clip can hold, over an imported clip or over the rest pose. */
async function busyClip(options) {
  const project = await openPuppet(options)
  const hips = plus(project.pose(0).controls.hips.position, [0, -0.1, 0])
  const hand = (time) => [0.3 + 0.1 * Math.sin(3 * time), 1.2 + 0.1 * time, 0.2]
  const performed = take('Wave', HAND, [0.4, 1.3], hand)
  project.run([
    ...[0, 0.05, 0.08, -0.04].map((x, i) => key('hips', [0.1, 0.7, 1.2, 2][i], { position: plus(hips, [x, 0, x]) })),
    ...[0, 30, -20].map((degrees, i) =>
      key('head', 0.3 + 0.6 * i, { rotation: turnAbout([0.2, 1, 0], degrees), tween: ['step', 'linear'][i] }),
    ),
    key('root', 0, { rotation: [0, 0, 0, 1] }),
    key('root', 1.8, { rotation: turnAbout([0, 1, 0], 15) }),
    {
      ...performed,
      raw: { position: performed.samples.position.map((metres) => metres + 0.001) },
      gaps: [{ from: 0.5, to: 0.7 }],
    },
    key('leftLeg.angle', 0.2, { value: 0 }),
    key('leftLeg.angle', 1, { value: 20 }),
    bendMode('leftLeg', 'goal', 1.1),
    key('rightArm.target', 0.2, { position: [-0.3, 1.1, 0.2] }),
    solveMode('rightArm', 'fk', 0.9),
    fkKey('upperarm.R', 1.7, turnAbout([1, 0.5, 0], 30)),
    pin(FOOT, 0.2, 0.5),
    { do: 'linkLayer', layer: NUDGE, time: 0.35 },
  ])
  return project
}

const TIMES = steps(0.013, 1.987, 17)
const CLIPS = [
  ['on the rest pose', BUILDS['an A-pose with soft elbows']],
  ['over an imported clip', { sway: true }],
]
const reopened = async (project) => open('saved.bunraku', await project.export('bunraku'))

test.each(CLIPS)('trimming, retiming and reversing keep the poses of a clip %s', async (_, options) => {
  const project = await busyClip(options)
  const poses = TIMES.map((time) => project.pose(time))
  for (const [commands, seconds, timeAfter] of [
    [[{ do: 'trimClip', from: 0.6, to: 1.6 }], 1, (time) => time - 0.6],
    [[{ do: 'trimClip', from: 1.4 }], 0.6, (time) => time - 1.4],
    [[{ do: 'retimeClip', duration: 5 }], 5, (time) => time * 2.5],
    [[{ do: 'reverseClip' }], 2, (time) => 2 - time],
  ]) {
    project.run([{ do: 'duplicateClip' }, ...commands])
    const saved = await reopened(project)
    expect(durationOf(saved)).toBeCloseTo(seconds, 5)
    for (const [i, time] of TIMES.map(timeAfter).entries())
      if (time >= 0 && time <= seconds)
        expectSamePose(saved.pose(time), poses[i], 4e-3, `${JSON.stringify(commands)} at ${time}`)
    project.undo()
  }
})

test.each([...CLIPS, ['in centimetres on a mirrored armature', { sway: true, scale: [-100, 100, 100] }]])(
  'a clip %s is mirrored joint for joint',
  async (_, options) => {
    const project = await busyClip(options)
    const poses = TIMES.map((time) => project.pose(time))
    project.run([{ do: 'mirrorClip' }])
    const saved = await reopened(project)
    const twinOf = (name) => name.replace(/\.([LR])/, (_, side) => (side === 'L' ? '.R' : '.L'))
    for (const [i, time] of TIMES.entries()) {
      const { joints } = saved.pose(time)
      for (const [name, { position }] of Object.entries(poses[i].joints))
        expectNear(joints[twinOf(name)].position, [-position[0], position[1], position[2]], 1e-4)
    }
  },
)

test('a hand that is pinned to a moving prop is mirrored along with the prop', async () => {
  const project = await openPuppet()
  const box = (time, position) => key('root', time, { actor: 'Box', position })
  project.run([
    prop('Box', [0.3, 1.1, 0.3], { size: [0.1, 0.1, 0.1] }),
    box(0, [0.3, 1.1, 0.3]),
    box(1, [0.2, 1.3, 0.3]),
    key(HAND, 0, { position: [0.35, 1.1, 0.25] }),
    pin(HAND, 0, 1, { object: { actor: 'Box' } }),
  ])
  const [x, y, z] = placeOf(project, 'hand.L', 0.7)
  project.run([{ do: 'mirrorClip' }])
  expectNear(placeOf(project, 'hand.R', 0.7), [-x, y, z], 1e-5)
})

test("a take's raw samples and gaps go along with it", async () => {
  const project = await busyClip()
  const cleanUp = { do: 'cleanUp', take: 'Wave', strength: 0, softenSeconds: 0, twitchSeconds: 0 }
  project.run([cleanUp])
  const [x, y, z] = placeOf(project, 'hand.L', 1)
  project.undo()
  project.run([{ do: 'trimClip', from: 0.2 }, { do: 'reverseClip' }, { do: 'mirrorClip' }, cleanUp])
  expectNear(placeOf(project, 'hand.R', 1), [-x, y, z], 3e-4)
  const gap = project.check().faults.find(({ kind }) => kind === 'gap')
  expect([gap.control, gap.from.toFixed(2), gap.to.toFixed(2)]).toEqual(['rightArm.target', '1.30', '1.50'])
})

test.each(CLIPS)('a clip %s closes with no seam, and its middle is kept', async (_, options) => {
  const project = await busyClip(options)
  const middle = project.pose(1)
  expect(seamOf(project).gap).toBeGreaterThan(0.1)
  project.run([{ do: 'closeLoop' }])
  const { gap, jolt } = seamOf(await reopened(project))
  expect(gap).toBeLessThan(1e-3)
  expect(jolt).toBeLessThan(3e-3)
  expect(durationOf(project)).toBeCloseTo(2, 5)
  expectSamePose(project.pose(1), middle, 1e-4)
})

test('a walk that is closed keeps travelling, and its feet stay locked', async () => {
  const { project, feet } = await performedWalk({ drift: 0.03 })
  const hips = (time, x) => key('hips', time, { position: plus(project.pose(time).controls.hips.position, [x, 0, 0]) })
  project.run([hips(0, 0), hips(2, 0.04), { do: 'lockFeet' }, { do: 'closeLoop' }])
  const { travel, gap, jolt, otherJolts } = seamOf(project)
  expect(travel).toBeCloseTo(1.2, 2)
  expect(gap).toBeLessThan(1e-3)
  expect(jolt).toBeLessThan(otherJolts)
  expect(worstSlide(project, feet)).toBeLessThan(0.002)
})

test('an imported clip becomes keys within the tolerance, and one key then changes only its own stretch', async () => {
  const project = await openPuppet({ sway: true })
  project.run([{ do: 'trimClip', to: 1.2 }, key('chest', 0.5, { rotation: turnAbout([1, 0, 0], 10) })])
  const times = steps(0, 1.2, 24)
  const poses = times.map((time) => project.pose(time))
  project.run([{ do: 'toControls', tolerance: 0.002 }])
  for (const [i, time] of times.entries()) {
    const { joints } = project.pose(time)
    for (const [name, { position }] of Object.entries(poses[i].joints))
      expectNear(joints[name].position, position, 0.002)
  }
  project.run([key(HAND, 0, { position: [0.3, 1.2, 0.3] })])
  expectNear(placeOf(project, 'hand.L', 0), [0.3, 1.2, 0.3], 1e-5)
  expect(metresApart(placeOf(project, 'hand.L', 1.2), poses.at(-1).joints['hand.L'].position)).toBeLessThan(0.002)
  const unanimated = await openPuppet()
  expect(() => unanimated.run([{ do: 'toControls' }])).toThrow('no imported motion')
})

test('a clip with no length, and a trim that keeps nothing, are refused', async () => {
  const project = await openPuppet()
  for (const command of ['reverseClip', 'closeLoop', 'trimClip', 'lockFeet'])
    expect(() => project.run([{ do: command }])).toThrow('no motion yet')
  project.run([key(HAND, 1, { position: [0.3, 1.2, 0.3] })])
  expect(() => project.run([{ do: 'trimClip', from: 1.5 }])).toThrow('must keep at least')
})

test("an imported clip's morph weights are trimmed and reversed with it, made editable, and exported", async () => {
  const file = skinnedArm().edit(({ meshes: [mesh] }, own) => {
    mesh.primitives[0].targets = [{ POSITION: own.accessor('VEC3', Array(9).fill(0.1)) }]
  })
  const project = await open(
    'arm.glb',
    file.animate('Bulge', [{ node: 4, path: 'weights', times: [0, 2], values: [0, 1] }]).glb(),
  )
  project.run([{ do: 'trimClip', from: 0.5, to: 1.5 }, { do: 'reverseClip' }, { do: 'toControls' }])
  const { animations } = await new GLTFLoader().parseAsync(new Uint8Array(await project.export('glb')).buffer, '')
  const weights = animations[0].tracks.find(({ name }) => name.endsWith('morphTargetInfluences')).createInterpolant()
  expect(animations[0].duration).toBeCloseTo(1, 5)
  for (const time of [0, 0.4, 1]) expect(weights.evaluate(time)[0]).toBeCloseTo(0.75 - time / 2, 3)
})
