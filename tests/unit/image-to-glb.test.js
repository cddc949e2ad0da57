import fc from 'fast-check'
import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { FileFault } from '../../src/formats/file-fault.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { imageToGlb } from '../../src/formats/image/image-to-glb.ts'
import { decodePng } from '../../src/formats/image/png.ts'
import { validatorErrors } from '../support/gltf-readers.js'
import {
  areaOf,
  coverage,
  greyJpeg,
  paint,
  paintFigure,
  paintSprite,
  readFlat,
  storedPng,
  webpOf,
} from '../support/images.js'

const [NEAREST, LINEAR] = [9728, 9729]
const RED = [200, 0, 0, 255]
const figure = paintFigure(400)
const flatOf = async (picture) => readFlat(await imageToGlb('Part', encode(picture)))
const filterOf = ({ material }) => material.getBaseColorTextureInfo().getMagFilter()
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 5))

/** Checks that each visible pixel is covered once, out to its corners. Returns the clear pixels that are covered too. */
function expectCovered({ triangles }, picture) {
  const isVisible = (pixel) => picture.data[pixel * 4 + 3] >= 8
  for (const inPixel of [
    [0.0213, 0.0171],
    [0.9813, 0.0171],
    [0.0213, 0.9771],
    [0.9813, 0.9771],
  ]) {
    expect(coverage(triangles, picture, inPixel).findIndex((count, pixel) => isVisible(pixel) && count !== 1)).toBe(-1)
  }
  expect(Math.min(...triangles.map(areaOf))).toBeGreaterThan(0)
  return [...coverage(triangles, picture)].flatMap((count, pixel) => (count > 0 && !isVisible(pixel) ? [pixel] : []))
}

test.each([
  ['PNG', async () => encode(figure)],
  ['lossless WebP', () => webpOf(figure, { lossless: 1, method: 0 })],
  ['lossy WebP', () => webpOf(figure, { quality: 60, method: 0 })],
])('a %s becomes a valid, unlit cut-out that hugs its islands and holes', async (_, make) => {
  const bytes = await make()
  const glb = await imageToGlb('人形', bytes)
  expect(await validatorErrors(glb)).toEqual([])
  expect((await readModel('part.glb', glb)).model.warnings).toEqual([])
  const flat = await readFlat(glb)
  const { material, nodes, bounds } = flat
  expect(nodes.map((node) => node.getName())).toEqual(['人形'])
  expect(Buffer.compare(material.getBaseColorTexture().getImage(), bytes)).toBe(0)
  expect([material.getAlphaMode(), material.getDoubleSided(), filterOf(flat)]).toEqual(['MASK', true, LINEAR])
  expect(material.getExtension('KHR_materials_unlit')).not.toBeNull()
  expect(bounds).toEqual(near([-156 / 600, 0, 0, 156 / 600, 370 / 600, 0]))

  const steps = [-2, -1, 0, 1, 2].flatMap((y) => [-2, -1, 0, 1, 2].map((x) => y * figure.width + x))
  const isFarOut = (pixel) => steps.every((step) => figure.data[(pixel + step) * 4 + 3] === 0)
  expect(expectCovered(flat, figure).filter(isFarOut)).toEqual([])
})

test('the triangles are small and even, and the picture is upright', async () => {
  const { vertices, triangles } = await flatOf(figure)
  expect(vertices.length).toBeGreaterThan(1000)
  expect(vertices.length).toBeLessThan(3000)
  const areas = triangles.map(areaOf).sort((a, b) => a - b)
  expect(areas.at(-1)).toBeLessThan(3 * areas[areas.length >> 1])
  const isFat = (corners) => {
    const sides = corners.map(({ x, y }, at) => Math.hypot(x - corners.at(at - 1).x, y - corners.at(at - 1).y))
    return areaOf(corners) > 0.15 * Math.max(...sides) ** 2
  }
  expect(triangles.filter(isFat).length).toBeGreaterThan(0.98 * triangles.length)
  const drift = vertices.map(({ x, y, u, v }) => Math.hypot(u * 400 - 204 - x * 600, 386 - v * 400 - y * 600))
  expect(Math.max(...drift)).toBeLessThan(0.001)
})

test('pixel art is crisp and coarse, and its mesh goes round each pixel', async () => {
  const sprite = paintSprite()
  const flat = await flatOf(sprite)
  expect(filterOf(flat)).toBe(NEAREST)
  expect(flat.bounds).toEqual(near([-16 / 32, 0, 0, 16 / 32, 36 / 32, 0]))
  expect(expectCovered(flat, sprite)).toEqual([])
})

test.each([
  ['a small drawing with smoothed edges', paintFigure(64), LINEAR, 'MASK'],
  ['a small photograph', paint(40, 40, (x, y) => [x * 6, y * 6, 0, 255]), LINEAR, 'OPAQUE'],
  ['a large flat shape', paint(300, 40, (x) => (x > 9 ? RED : null)), LINEAR, 'MASK'],
  ['a sprite on a large canvas', paint(300, 300, (x, y) => (x < 20 && y < 30 ? RED : null)), NEAREST, 'MASK'],
  ['a wing of gauze', paint(200, 40, (x) => (x < 150 ? RED : [0, 0, 200, 60])), LINEAR, 'BLEND'],
])('%s gets the sampling and the transparency that suit it', async (_, picture, filter, alphaMode) => {
  const flat = await flatOf(picture)
  expect([filterOf(flat), flat.material.getAlphaMode()]).toEqual([filter, alphaMode])
})

test('no visible pixel is lost from specks, hairs or noise of any size', () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 100, max: 260 }))
  return fc.assert(
    fc.asyncProperty(
      side,
      side,
      fc.constantFrom(0.002, 0.03, 0.5, 0.98),
      fc.nat(3),
      async (width, height, share, shift) => {
        const noise = (x, y) => Math.abs(Math.sin((x >> shift) * 12.9898 + (y >> shift) * 78.233) * 43758.5453) % 1
        const picture = paint(width, height, (x, y) => (noise(x, y) < share ? RED : null))
        const flat = await flatOf(picture)
        expectCovered(flat, picture)
        expect(flat.vertices.length).toBeLessThan(3500)
      },
    ),
    { seed: 3, numRuns: 8 },
  )
})

const PNG_KINDS = [
  ...[1, 2, 4, 8, 16].map((depth) => ['grey', depth, 0, 1]),
  ...[1, 2, 4, 8].map((depth) => ['palette', depth, 3, 1]),
  ...[8, 16].flatMap((depth) => [
    ['colour', depth, 2, 3],
    ['grey and alpha', depth, 4, 2],
    ['colour and alpha', depth, 6, 4],
  ]),
]

test.each(PNG_KINDS)('a PNG of %s at %i bits is read, interlaced or not', (_, depth, colourType, channels) => {
  const full = 2 ** depth - 1
  const samplesAt = (x, y) =>
    [x * 7 + y, x + y * 5, x * y, x + 3 * y].slice(0, channels).map((n) => ((n % 16) * 4369) & full)
  const palette = Array.from({ length: Math.min(full, 255) + 1 }, (_, at) => [at, 255 - at, 7])
  const key = samplesAt(1, 0)
  const keyed = { tRNS: key.flatMap((sample) => [sample >> 8, sample & 255]) }
  const chunks = { 0: keyed, 2: keyed, 3: { PLTE: palette.flat(), tRNS: [90] } }[colourType]
  const colourAt = (x, y) => {
    const samples = samplesAt(x, y)
    if (colourType === 3) return [...palette[samples[0]], samples[0] === 0 ? 90 : 255]
    const bytes = samples.map((sample) => (sample * 255) / full)
    const alpha = chunks ? 255 * (`${samples}` !== `${key}`) : bytes.at(-1)
    return [...(channels < 3 ? Array(3).fill(bytes[0]) : bytes.slice(0, 3)), alpha]
  }
  for (const [width, height, isInterlaced] of [
    [13, 11, false],
    [13, 11, true],
    [3, 2, true],
  ]) {
    const png = storedPng({ width, height, colourType, depth, isInterlaced, chunks }, samplesAt)
    expect(decodePng(png)).toEqual(paint(width, height, colourAt).data)
  }
})

// EXIF says which sides of the picture the first stored row and the first stored column are.
test.each([
  [undefined, 'top', 'left'],
  [2, 'top', 'right'],
  [3, 'bottom', 'right'],
  [4, 'bottom', 'left'],
  [5, 'left', 'top'],
  [6, 'right', 'top'],
  [7, 'right', 'bottom'],
  [8, 'left', 'bottom'],
])(
  'a JPEG of orientation %s has its first row at the %s and its first column at the %s',
  async (orientation, row, column) => {
    const glb = await imageToGlb('Photo', greyJpeg(120, 60, orientation))
    const { vertices, triangles, material, bounds } = await readFlat(glb)
    const [half, top] = orientation > 4 ? [0.05, 0.2] : [0.1, 0.1]
    expect(bounds).toEqual(near([-half, 0, 0, half, top, 0]))
    const sides = { left: ['x', -half], right: ['x', half], bottom: ['y', 0], top: ['y', top] }
    for (const [across, [axis, at]] of [
      ['v', sides[row]],
      ['u', sides[column]],
    ]) {
      expect([...new Set(vertices.filter((vertex) => vertex[across] === 0).map((vertex) => vertex[axis]))]).toEqual(
        near([at]),
      )
    }
    expect(triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0)).toBeCloseTo(0.02, 6)
    expect(Buffer.compare(material.getBaseColorTexture().getImage(), greyJpeg(120, 60))).toBe(0)
    expect(await validatorErrors(glb)).toEqual([])
  },
)

const png = encode(paintSprite())
const stripes = storedPng({ width: 30, height: 30, colourType: 0, depth: 1, isInterlaced: true }, (x) => [x % 2])
const animatedWebp = Buffer.from('RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\x12\0\0\0\x09\0\0\x09\0\0', 'latin1')

test.each([
  ['an empty file', () => new Uint8Array(), /it is empty/],
  ['text', () => Buffer.from('hello'), /not a PNG, JPEG or WebP/],
  ['a web page', () => Buffer.from('<html>'), /it is a web page/],
  ['a clear picture', () => encode(paint(9, 9, () => [9, 9, 9, 2])), /wholly transparent/],
  ['a PNG with only a signature', () => png.subarray(0, 8), /PNG image that is damaged/],
  ['half a PNG', () => png.subarray(0, png.length >> 1), /PNG image that is damaged/],
  ['half an interlaced PNG', () => stripes.subarray(0, 60), /PNG image that is damaged/],
  ['a PNG with a wrong byte', () => png.with(70, png[70] ^ 1), /PNG image that is damaged/],
  ['a JPEG with no end', () => greyJpeg(200, 200).subarray(0, -20), /JPEG image that is damaged/],
  ['half a WebP', async () => (await webpOf(paintFigure(64))).subarray(0, 300), /WebP image that is damaged/],
  ['an animated WebP', () => animatedWebp, /animated WebP/],
  ['the header of a vast PNG', () => png.subarray(0, 40).with(17, 1), /65568 by 40 pixels, and the limit is 8192/],
  ['a vast JPEG', () => greyJpeg(8, 9000), /8 by 9000 pixels, and the limit is 8192/],
])('%s is refused', async (_, make, message) => {
  const error = await imageToGlb('Part', await make()).catch((error) => error)
  expect(error).toBeInstanceOf(FileFault)
  expect(error.message).toMatch(message)
})
