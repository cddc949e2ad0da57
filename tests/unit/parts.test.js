import { readFileSync } from 'node:fs'
import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { barsFile, bone, exportedSkin, farthest, meshFile, openBars, reopened } from '../support/building.js'
import { loadInThree } from '../support/gltf-readers.js'
import { paint } from '../support/images.js'
import { ball, merged, tube } from '../support/meshes.js'
import { openPuppet, plus } from '../support/puppets.js'
import { fkKey, metresApart, placeOf } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const QUARTER = turnAbout([0, 0, 1], 90)
const ARM = [bone('upper', [0, 0.05, 0]), bone('lower', [0.4, 0.05, 0], 'upper')]
const attach = (part, joint) => ({ do: 'attachPart', part, joint })
/** Where points go when the joint at `x`, `y` turns a quarter about Z. */
const quarterTurned = (points, [x, y]) => points.map(([px, py, z]) => [x - (py - y), y + (px - x), z])
const strip = (width) => encode(paint(width, 150, (x, y) => [x % 256, y, 90, 255]))
const spanOf = (points, axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])))

test('parts keep their place as they are attached, ride on their joints, and are exported as a skin', async () => {
  const project = await openBars({ A: [0, 0.4], B: [0.4, 0.8], Loose: [1, 1.2] })
  const before = await exportedSkin(project)
  project.run([
    ...ARM,
    attach('A', 'upper'),
    attach('B', 'lower'),
    fkKey('lower', 1, QUARTER),
    fkKey('lower', 0, [0, 0, 0, 1]),
  ])
  const [rest, bent] = [await exportedSkin(project, 0), await exportedSkin(await reopened(project), 1)]
  for (const part of ['A', 'B', 'Loose']) expect(farthest(rest[part], before[part]), part).toBeLessThan(1e-6)
  expect(farthest(bent.B, quarterTurned(before.B, [0.4, 0.05]))).toBeLessThan(1e-5)
  expect(farthest([...bent.A, ...bent.Loose], [...before.A, ...before.Loose])).toBeLessThan(1e-6)
  const { nodes } = await loadInThree(await project.export('glb'))
  expect(nodes.filter((node) => node.isSkinnedMesh).map(({ name }) => name)).toEqual(['A', 'B'])
  expect(nodes.filter((node) => node.isBone).map(({ name }) => name)).toEqual(['upper', 'lower'])
})

test('a part is moved, turned and scaled about its middle, renamed and deleted', async () => {
  const project = await openBars({ A: [0, 0.4], B: [0.4, 0.8] })
  project.run([
    { do: 'setPart', part: 'B', name: 'Post', position: [1, 1, 0], turn: QUARTER, scale: 2, stretch: [1, 3, 1] },
    { do: 'deletePart', part: 'A' },
  ])
  const skin = await exportedSkin(project)
  expect(Object.keys(skin)).toEqual(['Post'])
  expect(
    farthest(
      [spanOf(skin.Post, 0), spanOf(skin.Post, 1)],
      [
        [0.7, 1.3],
        [0.6, 1.4],
      ],
    ),
  ).toBeLessThan(1e-6)
})

test("another model's meshes and a primitive join a rigged character, in its own units and axes", async () => {
  const project = await openPuppet({ scale: [100, 100, 100], turn: turnAbout([1, 0, 0], 90) })
  const hand = placeOf(project, 'hand.L')
  const sword = barsFile({ Blade: [0, 0.6] })
  sword.json.materials = [{ name: 'Steel', extensions: { KHR_materials_unlit: {} } }]
  Object.assign(sword.json, { extensionsUsed: ['KHR_materials_unlit'] }).meshes[0].primitives[0].material = 0
  await project.add('sword.glb', sword.glb())
  project.run([
    { do: 'setActor', actor: 'sword', home: hand },
    { do: 'addParts', from: 'sword', joint: 'hand.L' },
    { do: 'addPart', name: 'Hat', shape: 'sphere', size: [0.2, 0.2, 0.2], position: [0, 2, 0], joint: 'head' },
    { do: 'key', control: 'root', time: 0, position: [0, 0, 1] },
  ])
  expect(project.inspect().actors).toHaveLength(1)
  const skin = await exportedSkin(await reopened(project))
  expect(farthest([spanOf(skin.sword, 0)], [[hand[0], hand[0] + 0.6]])).toBeLessThan(1e-5)
  for (const point of skin.Hat) expect(metresApart(point, [0, 2, 1])).toBeCloseTo(0.1, 4)
  const { nodes } = await loadInThree(await project.export('glb'))
  expect(nodes.find(({ name }) => name === 'sword').material).toMatchObject({
    name: 'Steel',
    type: 'MeshBasicMaterial',
  })
})

test('a lasso cuts an image into parts that meet, and the export holds its pixels once', async () => {
  const png = strip(600)
  const project = await open('arm.png', png)
  const outline = [
    [0, -1, 0],
    [1, -1, 0],
    [1, 1, 0],
    [0, 1, 0],
  ]
  project.run([
    { do: 'cutPart', part: 'arm', name: 'hand', outline },
    { do: 'setPixels', part: 'hand', crisp: true },
  ])
  const { arm, hand } = await exportedSkin(await reopened(project))
  expect(
    farthest(
      [spanOf(arm, 0), spanOf(hand, 0)],
      [
        [-0.5, 0],
        [0, 0.5],
      ],
    ),
  ).toBeLessThan(0.005)
  expect(hand[0][2]).toBeGreaterThan(arm[0][2])
  const glb = Buffer.from(await project.export('glb'))
  expect(glb.indexOf(png)).toBe(glb.lastIndexOf(png))
})

test('an image bends with drawn joints once it is skinned, and stays flat', async () => {
  const project = await open('rope.png', strip(900))
  project.run([bone('a', [-0.7, 0.125, 0]), bone('b', [0, 0.125, 0], 'a'), { do: 'autoWeights' }])
  const { rope: before } = await exportedSkin(project)
  project.run([fkKey('b', 0, QUARTER)])
  const { rope: after } = await exportedSkin(project)
  const turned = quarterTurned(before, [0, 0.125])
  const missOf = (wanted, isIn) =>
    Math.max(...before.flatMap(([x], i) => (isIn(x) ? metresApart(after[i], wanted[i]) : [])))
  expect(missOf(before, (x) => x < -0.45)).toBeLessThan(0.01)
  expect(missOf(turned, (x) => x > 0.45)).toBeLessThan(0.01)
  expect(missOf(turned, (x) => Math.abs(x) < 0.03)).toBeGreaterThan(0.03)
  expect(spanOf(after, 2).map(Math.abs)).toEqual([0, 0])
})

test('weights are scaled to one, a stroke stores only its own vertices, and many strokes stay whole', async () => {
  const project = await openBars({ Bar: Array.from({ length: 200 }, (_, i) => i / 250) })
  const weigh = (vertex, share) => ({
    do: 'setWeights',
    part: 'Bar',
    vertices: [vertex],
    joints: ['upper', 'lower'],
    influences: [0, 1, 0, 0],
    weights: [4 - 4 * share, 4 * share, 0, 0],
  })
  project.run([...ARM, weigh(0, 0)])
  const [{ Bar: before }, { length }] = [await exportedSkin(project), await project.export('bunraku')]
  project.run([weigh(1, 0.25)])
  expect((await project.export('bunraku')).length - length).toBeLessThan(500)
  project.run([
    ...Array.from({ length: 40 }, (_, i) => weigh(i + 2, 1)),
    { do: 'key', joint: 'lower', time: 0, rotation: QUARTER },
  ])
  const { Bar: after } = await exportedSkin(await reopened(project))
  const turned = quarterTurned(before, [0.4, 0.05])
  const wanted = before.map((point, i) => {
    const share = i === 1 ? 0.25 : i >= 2 && i < 42 ? 1 : 0
    return point.map((value, axis) => value + share * (turned[i][axis] - value))
  })
  expect(farthest(after, wanted)).toBeLessThan(1e-5)
})

test("a file's own skin can be reweighted, and a skinned part put wholly on one joint", async () => {
  const project = await openPuppet()
  const { Body: before } = await exportedSkin(project)
  project.run([
    attach('Body', 'head'),
    { do: 'key', control: 'hips', time: 0, position: plus(project.pose(0).controls.hips.position, [0, -0.1, 0]) },
  ])
  const lowered = before.map((point) => plus(point, [0, -0.1, 0]))
  expect(farthest((await exportedSkin(project)).Body, lowered)).toBeLessThan(1e-5)
})

test('a bare figure that lies Z-up is stood up, rigged and skinned, and its export opens as a biped', async () => {
  const limbs = [1, -1].flatMap((side) => [
    tube([0.1 * side, 0.95, 0], [0.13 * side, 0.05, 0], 0.07),
    { ...tube([0, 0, 0], [0.22, 0, 0], 0.05), side },
    tube([0.1 * side, 1.42, 0], [0.8 * side, 1.4, 0], 0.05),
  ])
  for (const { positions, side } of limbs.filter(({ side }) => side))
    for (let at = 0; at < positions.length; at += 3)
      positions.set([0.13 * side - positions[at + 2], positions[at + 1] + 0.05, positions[at] - 0.04], at)
  const file = meshFile(
    merged(
      tube([0, 0.9, 0], [0, 1.5, 0], 0.16),
      tube([0, 1.45, 0], [0, 1.6, 0], 0.05),
      ball([0, 1.68, 0], 0.11),
      ...limbs,
    ),
  )
  file.json.nodes[0].rotation = turnAbout([1, 0, 0], 90)
  const project = await open('figure.glb', file.glb())
  project.run([{ do: 'fitSkeleton', body: 'biped' }])
  const { Figure: skin } = await exportedSkin(project)
  expect(farthest([spanOf(skin, 1)], [[0, 1.79]])).toBeLessThan(0.02)
  expect(placeOf(project, 'LeftHand')[0]).toBeGreaterThan(0.55)
  const [again] = (await open('again.glb', await project.export('glb'))).inspect().actors
  expect(again.chains.map(({ joints }) => joints)).toEqual(
    project.inspect().actors[0].chains.map(({ joints }) => joints),
  )
})

test.each([
  [{ do: 'fitSkeleton', body: 'biped' }, /came with a skeleton/],
  [attach('Body', null), /needs a joint/],
  [attach('Nose', 'head'), /no part "Nose"/],
  [
    {
      do: 'cutPart',
      part: 'Body',
      outline: [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    },
    /not an image/,
  ],
  [
    { do: 'setWeights', vertices: [1e6], joints: ['head'], influences: [0, 0, 0, 0], weights: [1, 0, 0, 0] },
    /no vertex 1000000/,
  ],
  [
    { do: 'setWeights', vertices: [0], joints: ['head'], influences: [0, 0, 0, 0], weights: [0, 0, 0, 0] },
    /some weight/,
  ],
  [
    { do: 'setWeights', vertices: [0], joints: ['head'], influences: [1, 0, 0, 0], weights: [1, 0, 0, 0] },
    /no place in "joints"/,
  ],
  [{ do: 'setWeights', vertices: [0], joints: ['head'], influences: [0], weights: [1] }, /4 numbers/],
])('%j is refused', async (command, message) => {
  const project = await openPuppet()
  expect(() => project.run([command])).toThrow(message)
})

test('the pieces of an image share its pixels in a project file', async () => {
  const png = strip(600)
  const project = await open('arm.png', png)
  const band = (x) => [
    [x, -1, 0],
    [1, -1, 0],
    [1, 1, 0],
    [x, 1, 0],
  ]
  project.run([0.3, 0.1, -0.1].map((x) => ({ do: 'cutPart', part: 'arm', outline: band(x) })))
  const saved = Buffer.from(await project.export('bunraku'))
  expect(saved.indexOf(png)).toBe(saved.lastIndexOf(png))
  const { nodes } = await loadInThree(await project.export('glb'))
  expect(new Set(nodes.map(({ material }) => material)).size).toBe(1)
})

test.each([[attach('A', 'upper')], [{ do: 'autoWeights' }]])(
  'a mirrored part keeps its sign after %j',
  async (command) => {
    const file = barsFile({ A: [-0.8, -0.4, 0] })
    file.json.nodes[1].scale = [-1, 1, 1]
    const project = await open('mirrored.glb', file.glb())
    const before = await exportedSkin(project)
    project.run([...ARM, command])
    expect(farthest((await exportedSkin(project)).A, before.A)).toBeLessThan(1e-6)
    const { nodes } = await loadInThree(await project.export('glb'))
    expect(nodes.find(({ isMesh }) => isMesh).matrixWorld.determinant()).toBeLessThan(0)
  },
)

test('a part keeps its shape on an unevenly scaled joint', async () => {
  const project = await openPuppet({ scale: [3, 1, 1] })
  project.run([
    { do: 'addPart', name: 'Hat', shape: 'sphere', size: [0.2, 0.2, 0.2], position: [0, 2, 0], joint: 'head' },
  ])
  for (const point of (await exportedSkin(project)).Hat) expect(metresApart(point, [0, 2, 0])).toBeCloseTo(0.1, 4)
})

test('a joint that is a mesh too is moved without it, and outlives it', async () => {
  const file = barsFile({ A: [0, 0.4], B: [0.4, 0.8] })
  Object.assign(file.json.nodes[0], { children: [1] })
  Object.assign(file.json.nodes[1], { children: [2] })
  const project = await open('robot.glb', file.glb())
  const before = await exportedSkin(project)
  project.run([
    { do: 'moveBone', joint: 'B', position: [0.4, 0.05, 0] },
    { do: 'deletePart', part: 'A' },
    fkKey('B', 0, QUARTER),
  ])
  const after = await exportedSkin(await reopened(project))
  expect(Object.keys(after)).toEqual(['B mesh'])
  expect(farthest(after['B mesh'], quarterTurned(before.B, [0.4, 0.05]))).toBeLessThan(1e-5)
})

// Two bars and a cut image on two drawn joints, the lower turned a quarter about Z at x = 0.4, y = 0.05.
test('a project that was built and saved in version 1 keeps its parts and weights', async () => {
  const bytes = readFileSync(new URL('../fixtures/version-1-built.bunraku', import.meta.url))
  const skin = await exportedSkin(await open('built.bunraku', new Uint8Array(bytes)))
  expect(Object.keys(skin).sort()).toEqual(['A', 'B', 'flag', 'tip'])
  const found = [skin.A[0], skin.A[8], skin.A[10], skin.B[8], spanOf(skin.tip, 1), spanOf(skin.flag, 0)]
  const wanted = [
    [0, 0, -0.05],
    [0.425, 0.025, -0.05],
    [0.35, 0.05, 0.05],
    [0.45, 0.45, -0.05],
    [0.65, 0.775],
    [0.875, 1],
  ]
  expect(farthest(found, wanted)).toBeLessThan(1e-3)
})
