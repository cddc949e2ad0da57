import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { openChosen } from '../../src/project/open.ts'
import { givenFiles, readModelFiles } from '../../src/project/read-file.ts'
import { bone, exportedSkin, farthest, reopened } from '../support/building.js'
import { ARM_DOWN, ARM_OUT, placeOfPixel, puppetLayers, puppetPicture, strokesOf } from '../support/cut-out-puppet.js'
import { metresApart } from '../support/scenes.js'

const filesOf = (images) => Object.entries(images).flatMap(([path, bytes]) => givenFiles(path, bytes))
const openImages = (images) => openChosen(filesOf(images), async () => undefined)
const some = (...names) => Object.fromEntries(names.map((name) => [name, strokesOf()[name]]))
const boxOf = (points) => [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...points.map((at) => at[axis]))))
const middleOf = (points) => [0, 1].map((axis) => (boxOf(points)[0][axis] + boxOf(points)[1][axis]) / 2)
const drawnMiddleOf = (name) => middleOf(strokesOf()[name].slice(0, 2).map(placeOfPixel))
const flat = ([x, y]) => [x, y, 0]

/** How far a part is from keeping its distance to each of some points that have moved. */
const slipOf = (before, after, pointsBefore, pointsAfter) =>
  Math.max(
    ...before.flatMap((point, vertex) =>
      pointsBefore.map((at, i) => Math.abs(metresApart(point, at) - metresApart(after[vertex], pointsAfter[i]))),
    ),
  )

test.each([
  ['out', ARM_OUT],
  ['down over the body', ARM_DOWN],
])('layers with the arms %s are jointed where they overlap, and wave with no part bent', async (_, arm) => {
  const project = await open('Guy.zip', zipSync(puppetLayers(strokesOf(arm)), { level: 0 }))
  project.run([{ do: 'fitSkeleton', body: 'biped' }])
  const names = ['LeftUpperArm', 'LeftLowerArm', 'LeftHand']
  const armNow = () => names.map((name) => project.pose(0).joints[name].position)
  const [rest, before] = [armNow(), await exportedSkin(project)]
  expect(farthest(rest.map(flat), [arm.shoulder, arm.elbow, arm.wrist].map(placeOfPixel))).toBeLessThan(0.008)

  project.run([{ do: 'key', control: 'leftArm.target', time: 0, position: [0.22, 0.73, 0] }])
  const [waving, after] = [armNow(), await exportedSkin(await reopened(project))]
  expect(waving[1][1], 'the elbow is down').toBeLessThan(0.62)
  expect(slipOf(before['arm upper L'], after['arm upper L'], rest.slice(0, 2), waving.slice(0, 2))).toBeLessThan(1e-4)
  expect(slipOf(before['Ebene 7'], after['Ebene 7'], rest.slice(1), waving.slice(1))).toBeLessThan(1e-4)
  expect(slipOf(before.手, after.手, rest.slice(2), waving.slice(2))).toBeLessThan(1e-4)
  for (const still of ['Body copy 2', 'head_FINAL', 'eye', 'thighL'])
    expect(farthest(before[still], after[still]), still).toBeLessThan(1e-4)
  expect(project.inspect().actors[0].matrix.slice(12, 15), 'the origin is under its feet').toEqual([0, 0, 0])
})

test('a figure in one image waves with its elbow down, and leaves its flank behind', async () => {
  const project = await open('Guy.png', puppetPicture())
  project.run([{ do: 'fitSkeleton', body: 'biped' }])
  const { Guy: before } = await exportedSkin(project)
  project.run([{ do: 'key', control: 'leftArm.target', time: 0, position: [0.22, 0.73, 0] }])
  const { Guy: after } = await exportedSkin(project)
  expect(project.pose(0).joints.LeftLowerArm.position[1]).toBeLessThan(0.65)
  const [flank, armpit] = placeOfPixel([335, 280])
  const moves = before.flatMap((point, i) =>
    point[0] < flank && point[1] < armpit ? metresApart(point, after[i]) : [],
  )
  expect(Math.max(...moves)).toBeLessThan(0.015)
})

test('layers lie where they were drawn, at one scale, with the smaller in front, also when added later', async () => {
  const project = await openImages(puppetLayers(some('eye', 'head_FINAL', 'shin-l', 'shin-l (1)')))
  const later = await readModelFiles(filesOf(puppetLayers(some('手'))), async () => undefined)
  project.addModels(later, 'Puppet')
  const skin = await exportedSkin(project)
  for (const [name, points] of Object.entries(skin))
    expect(farthest([middleOf(points)], [drawnMiddleOf(name)]), name).toBeLessThan(0.006)
  const [[left], [right]] = boxOf(skin.eye)
  expect(600 * (right - left)).toBeCloseTo(12, 0)
  expect(skin.eye[0][2]).toBeGreaterThan(skin.head_FINAL[0][2])
})

test.each([
  [['Hero/a.png', 'Hero/b.png'], 'Hero', 'a'],
  [['old man_1.png', 'old man_2.png'], 'old man', 'old man_1'],
  [['_0000_top.png', '_0001_under.png'], 'Puppet', '_0001_under'],
])('%j are named %j, with %j at the back', async (paths, name, backmost) => {
  const [png] = Object.values(puppetLayers(some('thighL'), { isCropped: true }))
  const project = await openImages(Object.fromEntries(paths.map((path) => [path, png])))
  expect(project.inspect().actors[0].name).toBe(name)
  const [back, front] = Object.entries(await exportedSkin(project)).sort(([, a], [, b]) => a[0][2] - b[0][2])
  expect(back[0]).toBe(backmost)
  expect(boxOf(front[1])[0][0], 'cropped parts of one size are not stacked').toBeGreaterThan(boxOf(back[1])[1][0])
})

test('a twin is a mirror image across the body, and each arm follows only the joints drawn in it', async () => {
  const project = await openImages(puppetLayers(some('Body copy 2', 'arm upper L')))
  project.run([{ do: 'mirrorPart', part: 'arm upper L' }])
  const before = await exportedSkin(await reopened(project))
  const [x] = middleOf(before['Body copy 2'])
  const mirrored = before['arm upper L'].map(([px, y]) => [2 * x - px, y])
  expect(farthest(mirrored, before['arm upper R'])).toBeLessThan(1e-5)

  const [[left, bottom], [right, top]] = boxOf(before['arm upper R'])
  project.run([
    bone('body', flat(middleOf(before['Body copy 2']))),
    bone('arm', [right - 0.03, top - 0.03, 0], 'body'),
    bone('tip', [left + 0.03, bottom + 0.03, 0], 'arm'),
    { do: 'autoWeights' },
    { do: 'key', control: 'joint:arm', time: 0, rotation: [0, 0, -Math.SQRT1_2, Math.SQRT1_2] },
  ])
  const after = await exportedSkin(project)
  const turned = before['arm upper R'].map(([px, y]) => [right + y - top, top - px + right - 0.06])
  expect(farthest(turned, after['arm upper R'])).toBeLessThan(1e-4)
  for (const still of ['Body copy 2', 'arm upper L']) expect(farthest(before[still], after[still])).toBeLessThan(1e-4)

  project.run([{ do: 'setPart', part: 'arm upper L', position: [0.5, 0.4, 0] }])
  const moved = middleOf((await exportedSkin(project))['arm upper L'])
  expect(farthest([moved], [[0.5, 0.4]]), 'a part with weights can still be moved').toBeLessThan(1e-4)
})
