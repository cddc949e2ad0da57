// A puppet as an artist saves one: a layer for each part, with soft edges, wide margins and careless names.
import { encode } from 'fast-png'
import { paint } from './images.js'

const CANVAS = [560, 640]
const SOLE_ROW = 579
const PIXELS_PER_METRE = 600

/** Where a pixel of the canvas is in the scene, with the puppet standing on the origin. */
export const placeOfPixel = ([x, y]) => [(x - CANVAS[0] / 2) / PIXELS_PER_METRE, (SOLE_ROW - y) / PIXELS_PER_METRE, 0]

export const ARM_OUT = { shoulder: [324, 224], elbow: [380, 288], wrist: [424, 356], fingers: [440, 384] }
/** Its upper arm lies partly over the body. */
export const ARM_DOWN = { shoulder: [328, 224], elbow: [346, 302], wrist: [360, 378], fingers: [364, 406] }

/** Each part is a round-ended stroke: from, to and radius. */
export function strokesOf({ shoulder, elbow, wrist, fingers } = ARM_OUT) {
  const left = {
    'arm upper L': [shoulder, elbow, 16],
    'Ebene 7': [elbow, wrist, 13],
    手: [wrist, fingers, 15],
    thighL: [[306, 368], [316, 464], 20],
    'shin-l': [[316, 464], [318, 562], 17],
  }
  const across = ([x, y]) => [CANVAS[0] - x, y]
  const right = Object.entries(left).map(([name, [a, b, radius]]) => [`${name} (1)`, [across(a), across(b), radius]])
  return {
    'Body copy 2': [[280, 245], [280, 335], 52],
    head_FINAL: [[280, 135], [280, 158], 48],
    eye: [[298, 130], [298, 131], 6],
    ...left,
    ...Object.fromEntries(right),
  }
}

/** PNGs by their file names. The eye has one colour and hard edges, as pixel art has. */
export function puppetLayers(strokes = strokesOf(), { isCropped = false } = {}) {
  const fileOf = (drawn) => [`${drawn.name}.png`, png(isCropped ? drawn : onCanvas([drawn]))]
  return Object.fromEntries(drawnOf(strokes).map(fileOf))
}

/** The whole figure as one PNG. */
export const puppetPicture = () => png(onCanvas(drawnOf(strokesOf())))

const png = (picture) => encode(picture, { zlib: { level: 1 } })

function drawnOf(strokes) {
  return Object.entries(strokes).map(([name, [[ax, ay], [bx, by], radius]], index) => {
    const low = [Math.min(ax, bx), Math.min(ay, by)].map((at) => at - radius - 4)
    const size = [Math.abs(bx - ax), Math.abs(by - ay)].map((span) => span + 2 * radius + 8)
    const cropped = paint(...size, (column, row) => {
      const [x, y] = [low[0] + column + 0.5 - ax, low[1] + row + 0.5 - ay]
      const share = Math.min(1, Math.max(0, (x * (bx - ax) + y * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)))
      const inside = radius - Math.hypot(x - share * (bx - ax), y - share * (by - ay))
      if (name === 'eye') return inside > 0 ? [0, 0, 0, 255] : null
      return [240 - 12 * index, 90 + 11 * index, 110, 255 * Math.min(1, Math.max(0, 0.5 + inside / 2))]
    })
    return { ...cropped, name, low }
  })
}

function onCanvas(drawn) {
  const canvas = new Uint8Array(4 * CANVAS[0] * CANVAS[1])
  for (const { width, data, low } of drawn)
    for (let pixel = 0; 4 * pixel < data.length; pixel++) {
      const at = 4 * ((low[1] + Math.floor(pixel / width)) * CANVAS[0] + low[0] + (pixel % width))
      if (data[4 * pixel + 3] > canvas[at + 3]) canvas.set(data.subarray(4 * pixel, 4 * pixel + 4), at)
    }
  return { width: CANVAS[0], height: CANVAS[1], data: canvas }
}
