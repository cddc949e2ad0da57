import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { expectNear, key, openPuppet, plus, steps, take } from '../support/puppets.js'
import { placeOf } from '../support/scenes.js'
import { human, posed, turnAbout } from '../support/skeletons.js'
import { performedWalk, worstSlide } from '../support/walks.js'

const LOPSIDED = [
  ['chest', [0.2, 1, 0.3], 15],
  ['upperarm.L', [0, 0.3, -1], 50],
  ['forearm.R', [0, 1, 0], 40],
  ['thigh.L', [1, 0, 0], -15],
  ['shin.L', [1, 0, 0], 25],
].reduce((figure, [joint, axis, degrees]) => posed(figure, joint, turnAbout(axis, degrees)), human({ fingers: 0 }))

async function savedPart(project) {
  const [json] = Object.values(unzipSync(await project.export('bunraku'), { filter: ({ name }) => /json$/.test(name) }))
  const saved = JSON.parse(strFromU8(json))
  return (saved.document ?? saved).clips.find(({ name }) => name === project.inspect().clip).parts[0]
}

test.each([
  ['mirrorClip', true],
  ['mirrorClip', false],
  ['flipPose', true],
  ['flipPose', false],
])('%s on a lopsided rest pose puts each joint where its twin was, over a clip: %s', async (command, sway) => {
  const project = await openPuppet({ figure: LOPSIDED, sway })
  project.run([key('leftArm.target', 1, { position: [0.3, 1.2, 0.3], rotation: turnAbout([1, 0, 0], 20) })])
  const middle = sway ? 0 : placeOf(project, 'hips')[0]
  const { joints } = project.pose(1)
  project.run([{ do: command, ...(command === 'flipPose' && { time: 1 }) }])
  for (const [name, { position }] of Object.entries(joints)) {
    const twin = name.replace(/\.([LR])/, (_, side) => (side === 'L' ? '.R' : '.L'))
    expectNear(placeOf(project, twin, 1), position.with(0, 2 * middle - position[0]), 0.01)
  }
})

// These poses are part of the file format: a saved project replays its edits as it opens.
test('saved base edits keep their meaning', async () => {
  const project = await openPuppet({ figure: LOPSIDED, sway: true })
  const found = []
  for (const command of [
    { do: 'trimClip', from: 0.25, to: 1.75 },
    { do: 'mirrorClip' },
    { do: 'reverseClip' },
    { do: 'closeLoop', blend: 0.4 },
  ]) {
    project.run([command])
    const saved = await open('saved.bunraku', await project.export('bunraku'))
    const places = ['hand.L', 'foot.R', 'head'].flatMap((joint) => placeOf(saved, joint, 0.2))
    found.push(places.map((metres) => Math.round(metres * 1000)).join(' '))
  }
  const { baseEdits, layers } = await savedPart(project)
  expect([baseEdits.map(({ kind }) => kind), layers]).toEqual([['time', 'mirror', 'time', 'loop'], []])
  expect(found).toMatchInlineSnapshot(`
    [
      "252 970 -77 -90 83 -9 -16 1554 64",
      "318 1016 355 -105 323 84 16 1554 64",
      "198 1216 463 -135 352 110 -10 1554 172",
      "231 1142 440 -126 334 89 -2 1554 135",
    ]
  `)
})

test('a clip that is made editable has few keys, on the main controls alone', async () => {
  const project = await openPuppet({ sway: true })
  const times = steps(0, 2, 40)
  const poses = times.map((time) => project.pose(time).joints)
  project.run([{ do: 'toControls' }])
  const { tracks } = (await savedPart(project)).layers[0]
  expect(tracks.filter(({ control }) => !/^(hips|chest|head)$|\.(target|angle)$/.test(control))).toEqual([])
  expect(tracks.flatMap(({ keys }) => keys).length).toBeLessThan(100)
  for (const [i, { joints }] of times.map((time) => project.pose(time)).entries())
    for (const [name, { position }] of Object.entries(poses[i])) expectNear(joints[name].position, position, 0.01)
})

test('a walk on the spot is locked though its feet dip through the floor as they swing', async () => {
  const { project, feet } = await performedWalk({ isOnTheSpot: true })
  const dipped = ['leftLeg.target', 'rightLeg.target'].map((control) => {
    const placeAt = (time) => project.pose(time).controls[control].position
    const floor = Math.min(...steps(0, 2, 40).map((time) => placeAt(time)[1]))
    return take(control, control, [0, 2], (time) => plus(placeAt(time), [0, -1.6 * (placeAt(time)[1] - floor), 0]))
  })
  const hips = take('Crouch', 'hips', [0, 2], (time) => plus(project.pose(time).controls.hips.position, [0, -0.08, 0]))
  project.run([hips, ...dipped])
  expect(project.check().inPlace[0].metresPerSecond).toBeCloseTo(0.6, 1)
  project.run([{ do: 'lockFeet' }])
  expect(worstSlide(project, feet, 0.6)).toBeLessThan(0.01)
})
