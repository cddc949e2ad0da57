import fc from 'fast-check'
import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { GltfBuilder } from '../../src/formats/gltf/gltf-builder.ts'
import { cutCutOut, hasCrispPixels, isCutOut, withCrispPixels } from '../../src/formats/image/cut-out.ts'
import { imageToGlb } from '../../src/formats/image/image-to-glb.ts'
import { primitiveGlb } from '../../src/formats/primitives.ts'
import { validatorErrors } from '../support/gltf-readers.js'
import { areaOf, coverage, greyJpeg, paintFigure, paintSprite, readFlat, webpOf } from '../support/images.js'

const figure = paintFigure(400)
const figureGlb = await imageToGlb('Figure', await webpOf(figure, { method: 0 }))
/** One metre each way. */
const squareGlb = await imageToGlb('Square', greyJpeg(600, 600))

const areaOfAll = ({ triangles }) => triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0)
const partsOf = ({ inside, outside }) => Promise.all([inside, outside].map(readFlat))

/** A hand going round `turns` times, and shaking by up to `tremor`. */
function lasso([x, y], radius, { turns = 0.97, tremor = 0 } = {}) {
  return Array.from({ length: 600 }, (_, step) => [
    x + radius * Math.cos((step / 600) * turns * 2 * Math.PI) + tremor * Math.sin(step ** 2),
    y + radius * Math.sin((step / 600) * turns * 2 * Math.PI) + tremor * Math.cos(step ** 2 * 1.3),
  ])
}

/** Zero for a disc with no crack, as a vertex in the middle of a neighbour's side adds a hole. */
function holesIn({ vertices, triangles }) {
  const sides = triangles.flatMap((corners) =>
    corners.map(({ index }, at) => `${[index, corners.at(at - 1).index].sort()}`),
  )
  return 1 - (vertices.length - new Set(sides).size + triangles.length)
}

test('the parts of any shaky lasso cover just what the whole did, with the picture in the same place', async () => {
  const whole = await readFlat(figureGlb)
  const covered = coverage(whole.triangles, figure)
  const share = fc.double({ min: 0, max: 1, noNaN: true })
  await fc.assert(
    fc.asyncProperty(share, share, share, share, async (x, y, turns, tremor) => {
      const outline = lasso([0.2 * x - 0.1, 0.2 + 0.3 * y], 0.15, { turns: 0.8 + turns, tremor: 0.01 * tremor })
      const parts = await partsOf(cutCutOut(figureGlb, outline))
      const [triangles, vertices] = [parts.flatMap((part) => part.triangles), parts.flatMap((part) => part.vertices)]
      expect(Buffer.compare(coverage(triangles, figure), covered)).toBe(0)
      expect(areaOfAll({ triangles })).toBeCloseTo(areaOfAll(whole), 7)
      expect(Math.min(...triangles.map(areaOf))).toBeGreaterThan(0)
      const drift = vertices.map(({ x, y, u, v }) => Math.hypot(u * 400 - 204 - x * 600, 386 - v * 400 - y * 600))
      expect(Math.max(...drift)).toBeLessThan(0.001)
      expect(vertices.length).toBeLessThan(2 * whole.vertices.length)
    }),
    { seed: 5, numRuns: 4 },
  )
})

test.each([
  ['a circle', lasso([0, 0.5], 0.3, { tremor: 0.003 }), Math.PI * 0.09],
  ['a circle drawn twice, clockwise', lasso([0, 0.5], 0.3, { turns: -2 }), Math.PI * 0.09],
  ['a circle round a corner', lasso([0.5, 0], 0.4), Math.PI * 0.04],
  [
    'a figure of eight',
    [
      [-0.3, 0.2],
      [0.3, 0.8],
      [0.3, 0.2],
      [-0.3, 0.8],
    ],
    0.18,
  ],
  [
    'a speck smaller than a triangle',
    [
      [0.1, 0.1],
      [0.12, 0.1],
      [0.12, 0.12],
      [0.1, 0.12],
    ],
    0.0004,
  ],
  [
    'a line through vertices',
    [
      [0, -1],
      [0, 2],
      [9, 2],
      [9, -1],
    ],
    0.5,
  ],
])('%s takes what it goes round', async (_, outline, area) => {
  const [inside, outside] = await partsOf(cutCutOut(squareGlb, outline))
  expect(areaOfAll(inside) / area).toBeCloseTo(1, 1.7)
  expect(areaOfAll(inside) + areaOfAll(outside)).toBeCloseTo(1, 6)
})

test('a cut leaves no crumb to float by a part, and no crack to open when it bends', async () => {
  const parts = await partsOf(cutCutOut(squareGlb, lasso([0, 0.5], 0.3, { tremor: 0.008 })))
  expect(parts.map(holesIn)).toEqual([0, 1])
})

test('parts are valid cut-outs that can be cut again, though not along the same line', async () => {
  const outline = lasso([0, 0.55], 0.1)
  const first = cutCutOut(figureGlb, outline)
  const second = cutCutOut(first.outside, lasso([0.1, 0.45], 0.1))
  const glbs = [first.inside, second.inside, second.outside]
  const parts = await Promise.all(glbs.map(readFlat))
  const whole = await readFlat(figureGlb)
  expect(areaOfAll({ triangles: parts.flatMap((part) => part.triangles) })).toBeCloseTo(areaOfAll(whole), 7)
  for (const glb of glbs) expect([isCutOut(glb), await validatorErrors(glb)]).toEqual([true, []])
  const images = [whole, parts[2]].map(({ material }) => material.getBaseColorTexture().getImage())
  expect(Buffer.compare(...images)).toBe(0)
  expect(() => cutCutOut(first.inside, outline)).toThrow(/takes all/)
  expect(() => cutCutOut(first.outside, outline)).toThrow(/takes none/)
})

test.each([
  ['no points', [], /takes none/],
  ['a click', [[0, 0.3]], /takes none/],
  [
    'a straight line',
    [
      [-1, 0.3],
      [0, 0.3],
      [1, 0.3],
    ],
    /takes none/,
  ],
  ['a loop in the clear', lasso([-0.2, 0.1], 0.05), /takes none/],
  ['a loop round it all', lasso([0, 0.3], 2), /takes all/],
])('a lasso of %s is refused', (_, outline, message) => {
  expect(() => cutCutOut(figureGlb, outline)).toThrow(message)
})

test('crisp pixels can be switched off and on, and parts keep them', async () => {
  const sprite = await imageToGlb('Sprite', encode(paintSprite()))
  const smooth = withCrispPixels(sprite, false)
  expect([sprite, smooth, cutCutOut(sprite, lasso([0, 1], 0.4)).inside].map(hasCrispPixels)).toEqual([
    true,
    false,
    true,
  ])
  expect((await readFlat(smooth)).material.getBaseColorTextureInfo().getMagFilter()).toBe(9729)
  expect(Buffer.compare(withCrispPixels(smooth, true), sprite)).toBe(0)
})

test('another model is no cut-out, nor is one that has been built on', () => {
  const builder = GltfBuilder.from(squareGlb)
  builder.json.nodes.push({ name: 'Bone' })
  for (const glb of [primitiveGlb('plane', [1, 1, 1]), builder.finish()]) {
    expect([isCutOut(glb), hasCrispPixels(glb)]).toEqual([false, false])
    expect(() => withCrispPixels(glb, true)).toThrow(/not made from an image/)
  }
})
