// Images made in memory, and a plain rasteriser to see what a cut-out covers.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { crc32, deflateSync } from 'node:zlib'

/** `colourAt(x, y)` gives four bytes, or nothing where the picture is clear. */
export function paint(width, height, colourAt) {
  const data = new Uint8Array(width * height * 4)
  for (let at = 0; at < width * height; at++) data.set(colourAt(at % width, Math.floor(at / width)) ?? [], at * 4)
  return { width, height, data }
}

/** A figure with smoothed edges and a loose ball, whose ring of a head has a hole. `size` is the picture's side. */
export function paintFigure(size) {
  const limbs = [
    [0.5, 0.3, 0.5, 0.55, 0.08],
    [0.45, 0.28, 0.15, 0.45, 0.03],
    [0.55, 0.28, 0.85, 0.45, 0.03],
    [0.46, 0.58, 0.42, 0.93, 0.035],
    [0.54, 0.58, 0.58, 0.93, 0.035],
    [0.85, 0.8, 0.85, 0.801, 0.05],
  ]
  return paint(size, size, (column, row) => {
    const [x, y] = [(column + 0.5) / size, (row + 0.5) / size]
    let outside = Math.abs(Math.sqrt((x - 0.5) ** 2 + (y - 0.14) ** 2) - 0.07) - 0.03
    for (const [ax, ay, bx, by, radius] of limbs) {
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)
      const share = Math.min(1, Math.max(0, along))
      outside = Math.min(
        outside,
        Math.sqrt((x - ax - (bx - ax) * share) ** 2 + (y - ay - (by - ay) * share) ** 2) - radius,
      )
    }
    return [255 * x, 255 * y, 120, 255 * Math.min(1, Math.max(0, 0.5 - outside * size))]
  })
}

export function paintSprite() {
  const rows = [
    '..####..',
    '.#o##o#.',
    '.######.',
    '...##...',
    '########',
    '#.####.#',
    '#.####.#',
    '..#..#..',
    '.##..##.',
  ]
  const colours = { '#': [40, 160, 220, 255], o: [255, 230, 60, 255] }
  return paint(32, 40, (x, y) => colours[rows[(y - 2) >> 2]?.[x >> 2]])
}

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32()

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)])
  return Buffer.concat([words(data.length), body, words(crc32(body))])
}

/** Which pass of an interlaced PNG has each pixel, as the standard draws it. */
const ADAM7 = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777']

/** Any kind of PNG. `samplesAt(x, y)` gives a pixel as it is stored, and `chunks` go before the pixels. */
export function storedPng({ width, height, colourType, depth, isInterlaced = false, chunks = {} }, samplesAt) {
  const rows = []
  for (const pass of isInterlaced ? '1234567' : '0') {
    for (let y = 0; y < height; y++) {
      const xs = [...Array(width).keys()].filter((x) => !isInterlaced || ADAM7[y % 8][x % 8] === pass)
      const bits = xs.flatMap((x) => samplesAt(x, y).map((sample) => sample.toString(2).padStart(depth, '0'))).join('')
      if (bits) rows.push(0, ...bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)))
    }
  }
  const packed = deflateSync(Uint8Array.from(rows))
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', [...words(width, height), depth, colourType, 0, 0, Number(isInterlaced)]),
    ...Object.entries(chunks).map(([type, data]) => chunk(type, data)),
    chunk('IDAT', packed.subarray(0, 5)),
    chunk('IDAT', packed.subarray(5)),
    chunk('IEND', []),
  ])
}

export async function webpOf(picture, options) {
  const { default: encode, init } = await import('@jsquash/webp/encode.js')
  const wasm = createRequire(import.meta.url).resolve('@jsquash/webp/codec/enc/webp_enc_simd.wasm')
  await init(new WebAssembly.Module(readFileSync(wasm)))
  return new Uint8Array(await encode(picture, options))
}

/** A plain grey JPEG, in which every block is two zero bits. */
export function greyJpeg(width, height, orientation) {
  const pair = (value) => [value >> 8, value & 255]
  const segment = (type, data) => [0xff, type, ...pair(data.length + 2), ...data]
  const tag = [...pair(274), ...pair(3), ...words(1), ...pair(orientation), 0, 0]
  const exif = [...Buffer.from('Exif\0\0MM\0*'), ...words(8), ...pair(1), ...tag, ...words(0)]
  return Uint8Array.from([
    ...pair(0xffd8),
    ...(orientation ? segment(0xe1, exif) : []),
    ...segment(0xdb, [0, ...Array(64).fill(1)]),
    ...segment(0xc0, [8, ...pair(height), ...pair(width), 1, 1, 0x11, 0]),
    ...[0x00, 0x10].flatMap((table) => segment(0xc4, [table, 1, ...Array(16).fill(0)])),
    ...segment(0xda, [1, 1, 0, 0, 63, 0]),
    ...Array(Math.ceil((Math.ceil(width / 8) * Math.ceil(height / 8)) / 4)).fill(0),
    ...pair(0xffd9),
  ])
}

/** A cut-out as glTF-Transform reads it. Each triangle has three corners of `{ index, x, y, u, v }`. */
export async function readFlat(glb) {
  const [{ WebIO }, { ALL_EXTENSIONS }] = await Promise.all([
    import('@gltf-transform/core'),
    import('@gltf-transform/extensions'),
  ])
  const root = (await new WebIO().registerExtensions(ALL_EXTENSIONS).readBinary(glb)).getRoot()
  const [primitive] = root.listMeshes()[0].listPrimitives()
  const [position, uv] = ['POSITION', 'TEXCOORD_0'].map((name) => primitive.getAttribute(name))
  const vertices = Array.from({ length: position.getCount() }, (_, index) => {
    const [[x, y], [u, v]] = [position.getElement(index, []), uv.getElement(index, [])]
    return { index, x, y, u, v }
  })
  const corners = [...primitive.getIndices().getArray()].map((index) => vertices[index])
  const triangles = Array.from({ length: corners.length / 3 }, (_, at) => corners.slice(at * 3, at * 3 + 3))
  const bounds = [...position.getMin([]), ...position.getMax([])]
  return { nodes: root.listNodes(), material: primitive.getMaterial(), vertices, triangles, bounds }
}

export const areaOf = ([a, b, c]) => ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2

/** How many triangles lie over one point in each pixel of the texture. */
export function coverage(triangles, { width, height }, [inX, inY] = [0.5013, 0.4971]) {
  const counts = new Uint8Array(width * height)
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map(({ u, v }) => ({ x: u * width - inX, y: v * height - inY }))
    for (let y = Math.ceil(Math.min(a.y, b.y, c.y)); y <= Math.max(a.y, b.y, c.y); y++) {
      for (let x = Math.ceil(Math.min(a.x, b.x, c.x)); x <= Math.max(a.x, b.x, c.x); x++) {
        const point = { x, y }
        const areas = [areaOf([a, b, point]), areaOf([b, c, point]), areaOf([c, a, point])]
        if (areas.every((area) => area > 0) || areas.every((area) => area < 0)) counts[y * width + x]++
      }
    }
  }
  return counts
}
