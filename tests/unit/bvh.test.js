import { strToU8 } from 'fflate'
import { describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { alongBones, bvhText, carried, PERSON, positionsIn, turn, WALK } from '../support/bvh-files.js'
import { loadInThree, validatorErrors } from '../support/gltf-readers.js'
import { degreesApart, expectNear, jointsOf, vector } from '../support/puppets.js'

const openText = (text) => open('A walk.BVH', strToU8(text))
const clean = bvhText()
const namesIn = (project) => project.inspect().actors[0].joints.map(({ name }) => name)
const tiny = (hierarchy, ...frames) =>
  `HIERARCHY ${hierarchy} MOTION Frames: ${frames.length} Frame Time: 1\n${frames.join('\n')}`
const STICK = 'End Site { OFFSET 0 1 0 }'

function expectToPlay(project, frames = WALK) {
  for (const frame of [0, 3, 14, 20]) {
    const { joints } = project.pose(frame / 20)
    for (const [name, position] of positionsIn(frames[frame])) expectNear(joints[name].position, position, 1e-4)
  }
}

describe('reading', () => {
  test('joints play as written in any channel order, and the skeleton is rigged', async () => {
    const frames = WALK.map(({ position, turns }, frame) => ({
      position,
      turns: { ...turns, Spine: turn([0.6, 0, 0.8], frame), Chest: turn([0, 0.6, 0.8], -frame) },
    }))
    const project = await openText(bvhText({ frames, orders: ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'] }))
    expectToPlay(project, frames)
    expect(project.inspect()).toMatchObject({ clips: [{ name: 'A walk', duration: 1 }], warnings: [] })
    expect(jointsOf(project, 'leftLeg')).toEqual(['Left Thigh', 'Left Shin', 'Left Foot'])
  })

  test.each([
    ['a byte-order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['carriage returns alone', clean.replaceAll('\n', '\r')],
    ['tabs, blank lines and trailing spaces', clean.replace(/ (?=[-\d])/g, '\t').replaceAll('\n', '  \n\n')],
    ['braces against the names', clean.replace(/\n\{\n/g, '{')],
    [
      'other letter case',
      clean.replace(/JOINT|ROOT|OFFSET|HIERARCHY|MOTION|End Site|Frame Time|[XYZ]r/g, (word) => word.toLowerCase()),
    ],
    ['all on one line', clean.replaceAll('\n', ' ')],
    ['exponents and bare points', clean.replace('0.05\n', '.5E-1\n')],
    ['an offset that position channels replace', clean.replace('OFFSET 0 0 0', 'OFFSET 30 70 -20')],
  ])('%s reads the same', async (_, text) => {
    const project = await openText(text)
    expectToPlay(project)
    expect(project.inspect().warnings).toEqual([])
  })

  test('names are kept through an export, and repeats move each by itself', async () => {
    const joint = (name, x) => `JOINT ${name} { OFFSET ${x} 0 0 CHANNELS 1 Zrotation ${STICK} }`
    const names = ['hand.L', 'mixamorig:Hips', '左 腕', 'a{1}', 'Twin', 'Twin', 'Twin_End']
    const project = await openText(tiny(`ROOT Top { OFFSET 0 0 0 ${names.map(joint).join(' ')} }`, '0 0 0 0 30 -60 0'))
    const glb = await project.export('glb')
    expect(await validatorErrors(glb)).toEqual([])
    for (const each of [project, await open('again.glb', glb)]) {
      expect(namesIn(each)).toEqual(expect.arrayContaining([...names, 'Twin_2', 'hand.L_End']))
      expect(new Set(namesIn(each)).size).toBe(15)
      const { joints } = each.pose(0)
      expect(degreesApart(joints.Twin.rotation, turn([0, 0, 1], 30).toArray())).toBeLessThan(1e-3)
      expect(degreesApart(joints.Twin_2.rotation, turn([0, 0, 1], -60).toArray())).toBeLessThan(1e-3)
    }
  })

  test('several roots each move by their own channels', async () => {
    const root = (name) => `ROOT ${name} { OFFSET 0 0 0 CHANNELS 2 Zposition Xposition ${STICK} }`
    const project = await openText(tiny(root('A') + root('B'), '0 0 0 1', '1 0 0 -1'))
    expectNear(project.pose(1).joints.A.position, [0, 0, 1])
    expectNear(project.pose(1).joints.B_End.position, [-1, 1, 0])
    expect(await validatorErrors(await project.export('glb'))).toEqual([])
  })

  test.each([
    ['from 179° to -179°', '0 179 0', '0 -179 0', 180],
    ['through 90° of yaw', '0 89 0', '180 89 180', 90],
  ])('Euler keys that pass %s take the short way, here and once exported', async (_, from, to, halfWay) => {
    const hierarchy = 'ROOT A { OFFSET 0 0 0 CHANNELS 3 Zrotation Yrotation Xrotation End Site { OFFSET 0 0 1 } }'
    const project = await openText(tiny(hierarchy, from, to))
    const tip = vector([0, 0, 1]).applyQuaternion(turn([0, 1, 0], halfWay))
    expectNear(project.pose(0.5).joints.A_End.position, tip, 1e-5)
    const three = await loadInThree(await project.export('glb'))
    three.play('A walk', 0.5)
    expectNear(three.pointOf(1), tip, 1e-5)
  })

  test.each([
    [
      'too many frames stated',
      clean.replace('Frames: 21', 'Frames: 2000000000'),
      1,
      /2000000000 frames, but it has 21/,
    ],
    ['too few frames stated', clean.replace('Frames: 21', 'Frames: 3'), 1, /3 frames, but it has 21/],
    ['its last frame cut off', clean.slice(0, -40), 0.95, /last frame is cut off/],
    ['names in another encoding', clean.replace('Neck', 'N\ufffdck'), 1, /UTF-8/],
  ])('a file with %s is read with a warning', async (_, text, duration, warning) => {
    const { clips, warnings } = (await openText(text)).inspect()
    expect(clips[0].duration).toBeCloseTo(duration)
    expect(warnings.join(' ')).toMatch(warning)
  })

  test.each([
    ['a web page', '<!doctype html>', /a web page/],
    ['a cut in the hierarchy', clean.slice(0, clean.indexOf('JOINT Head')), /cut off where/],
    ['no frames', clean.slice(0, clean.indexOf('0.05\n') + 5), /cut off before the first of its 21 frames/],
    ['a word for a number', tiny('ROOT A { CHANNELS 1 Xposition }', '1', 'oops'), /line 3 has "oops" where a number/],
    ['decimal commas', clean.replace(/(\d)\.(\d)/g, '$1,$2'), /decimal points, not commas/],
    ['a short line', tiny('ROOT A { CHANNELS 2 Xposition Yposition }', '1 2', '1', '1 2'), /line 3 has 1 numbers/],
    ['an unknown channel', clean.replace('Xposition', 'Wposition'), /line 5 has "Wposition"/],
    ['no time between frames', clean.replace('Time: 0.05', 'Time: 0'), /Frame Time is 0/],
    ['a length of years', clean.replace('Time: 0.05', 'Time: 1e7'), /limit of 86400 seconds/],
    ['a very long number', `HIERARCHY ROOT A { OFFSET ${'1'.repeat(500_000)}x`, /where a number should be/],
    ['endless nesting', `HIERARCHY ROOT A { ${'JOINT B { '.repeat(60_000)}`, /limit of 50000/],
  ])('%s is refused', async (_, text, cause) => {
    await expect(openText(text)).rejects.toThrow(cause)
  })
})

describe('standing', () => {
  const toZUp = turn([1, 0, 0], 90)
  const turnedPerson = PERSON.map(([name, parent, ...points]) => [
    name,
    parent,
    ...points.map((point) => vector(point).applyQuaternion(toZUp).toArray()),
  ])
  const turnedWalk = WALK.map(({ position, turns }) => ({
    position: position.clone().applyQuaternion(toZUp),
    turns: Object.fromEntries(
      Object.entries(turns).map(([name, local]) => [
        name,
        toZUp.clone().multiply(local).multiply(toZUp.clone().invert()),
      ]),
    ),
  }))

  test.each([
    ['Z up', { joints: turnedPerson, frames: turnedWalk }],
    ['a Y-up skeleton in a Z-up motion', { frames: carried(WALK, toZUp) }],
    ['a floor far from zero', { frames: carried(WALK, turn([0, 1, 0], 0), [0, -4000, 0]) }],
    ['a start far from the origin', { frames: carried(WALK, turn([0, 1, 0], 0), [9000, 0, 0]) }],
    ['a zero pose that is a bundle', alongBones(PERSON, WALK)],
    ['a bundle in a Z-up motion below zero', alongBones(PERSON, carried(WALK, toZUp, [0, 0, -300]))],
  ])('%s plays upright on the ground, and rests in a T', async (_, file) => {
    const project = await openText(bvhText(file))
    const [start, wanted] = [project.pose(0).joints.Hips.position, positionsIn(WALK[14])]
    expectNear(start, [0, 0.98, 0], 0.1)
    for (const [name, [x, y, z]] of wanted) {
      expectNear(project.pose(0.7).joints[name].position, [x + start[0], y, z + start[2]], 0.02)
    }
    project.run([{ do: 'newClip', name: 'Rest' }])
    const { joints } = project.pose(0)
    for (const [name, [x, y, z]] of positionsIn({ ...WALK[0], turns: {} })) {
      expectNear(joints[name].position, [x + start[0], y, z + start[2]], 0.02)
    }
  })

  test('a person who lies down throughout is not stood up', async () => {
    const lying = carried(WALK, toZUp, [0, 112, -300]).map(({ position, turns }) => ({
      position: position.setY(18),
      turns,
    }))
    const { joints } = (await openText(bvhText({ frames: lying }))).pose(0.5)
    expect(joints.Head.position[1]).toBeCloseTo(joints.Hips.position[1])
    expect(joints.Head.position[1]).toBeLessThan(0.4)
  })
})
