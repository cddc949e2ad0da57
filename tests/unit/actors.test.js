import { describe, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { open } from '../../src/index.ts'
import { actorRows } from '../../src/panels/actor-rows.ts'
import { openFile } from '../../src/project/open.ts'
import { loadInThree, validatorErrors } from '../support/gltf-readers.js'
import { walkBvh } from '../support/motions.js'
import { expectNear, key, openPuppet, plus, puppetFile, remember, steps } from '../support/puppets.js'
import {
  FOOT,
  fkKey,
  follow,
  HAND,
  pin,
  placeOf,
  prop,
  puppetWith,
  setChain,
  solveMode,
  TAILED,
} from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const BOX = { actor: 'Box' }
const fastened = [
  prop('Box', [0.3, 1.2, 0.3]),
  key('root', 0, BOX),
  key('root', 1, { ...BOX, position: [0.2, 1.3, 0.3] }),
  follow(HAND, BOX),
  pin('rightArm.target', 0, 1, { object: BOX }),
]
const reopened = async (project) => open('saved.bunraku', await project.export('bunraku'))

test('a renamed actor keeps its keys, and all that is fastened to it', async () => {
  const project = await puppetWith(fastened)
  const expectUnchanged = remember(project, steps(0, 2, 4), 1e-12)
  project.run([
    { do: 'setActor', ...BOX, name: 'Crate' },
    { do: 'setActor', name: 'Box' },
  ])
  expectUnchanged()
  expectUnchanged(await reopened(project))
  project.undo()
  expectUnchanged(await reopened(project))
})

test('a removed actor lets go of all that was fastened to it, in every clip', async () => {
  const project = await puppetWith([
    ...fastened,
    { do: 'newClip', name: 'Two' },
    { do: 'removeActor', ...BOX },
    { do: 'useClip', name: 'Clip' },
  ])
  remember(await openPuppet(), [0, 0.5])(await reopened(project))
  expect(project.inspect().clips[0].duration).toBe(0)
})

test('an actor is placed, turned and scaled about its home', async () => {
  const project = await puppetWith([{ do: 'setActor', home: [1, 0, 2], turn: turnAbout([1, 0, 0], 90), scale: 2 }])
  expectNear(placeOf(project, 'hand.L'), [1 + 1.44, 0, 2 + 2.86])
})

test('a character faces front at home, so making a turned one home leaves its turn as a key', async () => {
  const rotation = turnAbout([0, 1, 0], 150)
  const project = await openFile('puppet.glb', puppetFile().glb())
  expect(() => project.run([{ do: 'setActor', turn: rotation }])).toThrow(/must face front at home/)
  project.run([key('root', 0, { position: [1, 0, 2], rotation })])
  const [editor, expectAsBefore] = [new Editor(project), remember(project, [0])]
  const items = actorRows(editor, project.document.actors[0]).flatMap((row) => row.items)
  items.find(({ id }) => id === 'makeHome').run()
  expectAsBefore()
  project.run([{ do: 'newClip', name: 'Other' }])
  expectNear(placeOf(project, 'hand.L'), [1.72, 1.43, 2])
})

test.each([
  { do: 'setActor', scale: 2 },
  { do: 'orient', unit: 2 },
])('a closed walk grows with its character, and a pinned hand could not: %j', async (grow) => {
  const project = await openPuppet()
  await project.add('walk.bvh', walkBvh())
  project.run([{ do: 'closeLoop' }])
  const doubled = [0, 1].map((time) => placeOf(project, 'foot.L', time).map((metres) => 2 * metres))
  project.run([grow])
  for (const time of [0, 1]) expectNear(placeOf(project, 'foot.L', time), doubled[time], 1e-4)
  expect(() => project.run([pin(HAND, 0, 1), grow])).toThrow(/once it has been posed/)
})

test('a character whose home is off the floor takes, gives and exports a motion as one on the floor does', async () => {
  const [low, high] = [await openPuppet(), await puppetWith([{ do: 'setActor', home: [0, 0.5, 0] }])]
  for (const project of [low, high]) await project.add('walk.bvh', walkBvh())
  const footOf = (project) => placeOf(project, 'foot.L', 0.3)
  expectNear(footOf(high), plus(footOf(low), [0, 0.5, 0]), 1e-4)
  for (const format of ['bvh', 'vrma', 'fbx']) {
    const heights = []
    for (const project of [low, high]) {
      const read = await open(`walk.${format}`, await project.export(format, { fps: 10, tolerance: 0 }))
      const { hips, matrix } = read.inspect().actors[0]
      heights.push(placeOf(read, hips, 0.3)[1] - matrix[13])
    }
    expect(heights[1], format).toBeCloseTo(heights[0], 3)
  }
  for (const project of [low, high]) {
    await project.add('other.glb', puppetFile({ seed: 2 }).glb())
    project.run([
      { do: 'retargetClip', onto: 'other' },
      { do: 'removeActor', actor: 'puppet' },
    ])
  }
  expectNear(footOf(high), footOf(low), 1e-4)
})

test('the empty clip that a model starts with is exported only once it is used', async () => {
  const project = await puppetWith([{ do: 'newClip', name: 'Wave' }, key(HAND, 1)])
  const exported = async () => (await loadInThree(await project.export('glb'))).animations.map(({ name }) => name)
  expect(await exported()).toEqual(['Wave'])
  project.run([{ do: 'useClip', name: 'Clip' }, key(HAND, 1)])
  expect(await exported()).toEqual(['Clip', 'Wave'])
})

describe.each([false, true])('a scene with everything in it (over a clip: %s)', (sway) => {
  const everything = () =>
    puppetWith(
      [
        prop('Box', [0.25, 1.15, 0.3]),
        prop('Ramp', [0, 0.05, 0.2], { shape: 'ramp', size: [1, 0.1, 1], ground: true }),
        setChain('leftLeg', { ground: true }),
        setChain('leftArm', { pullsBody: true, softness: 0.05 }),
        key(HAND, 0, { position: [0.3, 1.2, 0.3] }),
        key(HAND, 2, { position: [0.2, 1.2, 0.9] }),
        key(FOOT, 0, { position: [0.1, 0.08, 0.2] }),
        key('leftLeg.roll', 0),
        key('leftLeg.roll', 2, { value: 35 }),
        key('chest', 1, { rotation: turnAbout([0, 1, 0], 15) }),
        key('lookWeight', 0, { value: 0.8 }),
        follow('look', BOX),
        pin('root', 0.5, 1.5, { ...BOX, object: { actor: 'puppet', joint: 'hand.L' } }),
        pin('rightArm.target', 0.2, 1, { object: { joint: 'thigh.R' } }),
        solveMode('rightLeg', 'fk', 0.7),
        fkKey('shin.R', 1.4, turnAbout([1, 0, 0], 30)),
        ...['tail4', 'tail5', 'tail6'].map((joint) => ({ do: 'setJoint', joint, ik: true })),
        { do: 'moveJoint', joint: 'tail6', time: 1, rotation: turnAbout([1, 0, 0], 40) },
      ],
      { figure: TAILED, sway },
    )

  test('is posed the same by a player', async () => {
    const project = await everything()
    const player = project.player()
    for (const time of steps(2, 0, 16)) {
      player.evaluate(time)
      for (const [name, { position }] of Object.entries(project.pose(time).joints))
        expectNear(player.jointPosition(name, []), position, 1e-9)
    }
  })

  test('plays the same from a GLB in three.js', async () => {
    const project = await everything()
    const glb = await project.export('glb', { fps: 20 })
    expect(await validatorErrors(glb)).toEqual([])
    const three = await loadInThree(glb)
    for (const time of steps(0, 2, 10)) {
      three.play(project.inspect().clip, time)
      for (const [name, { position }] of Object.entries(project.pose(time).joints)) {
        expectNear(three.pointOf(three.nodes.findIndex(({ userData }) => userData.name === name)), position, 1e-3)
      }
    }
  })
})
