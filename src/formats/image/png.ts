import { type DecodedPng, decode } from 'fast-png'
import { splitPasses } from './png-passes.ts'

const DEPTH_AT = 24
const INTERLACE_AT = 28

/** Four bytes a pixel, whatever the file's colour type and depth. */
export function decodePng(bytes: Uint8Array): Uint8Array {
  // fast-png misreads an interlaced file that packs several pixels to a byte, but it can read each pass of one.
  if (bytes[INTERLACE_AT] === 0 || bytes[DEPTH_AT] >= 8) return rgbaOf(decode(bytes, { checkCrc: true }))
  const { pixelCount, passes } = splitPasses(bytes)
  const whole = new Uint32Array(pixelCount)
  for (const { png, placeOf } of passes) {
    for (const [pixel, colour] of new Uint32Array(rgbaOf(decode(png)).buffer).entries()) whole[placeOf(pixel)] = colour
  }
  return new Uint8Array(whole.buffer)
}

function rgbaOf({ width, height, depth, channels, data, palette, transparency }: DecodedPng): Uint8Array {
  if (channels === 4 && data instanceof Uint8Array) return data
  const full = 2 ** depth - 1
  const rowLength = data.length / height
  const sampleAt = (row: number, index: number): number => {
    if (depth >= 8) return data[row * rowLength + index]
    const bit = index * depth
    return (data[row * rowLength + (bit >> 3)] >> (8 - depth - (bit & 7))) & full
  }
  // A true-colour file may also suggest a palette.
  const colours = channels === 1 ? palette : undefined
  const rgba = new Uint8Array(width * height * 4)
  for (let row = 0, at = 0; row < height; row++) {
    for (let first = 0; first < width * channels; first += channels, at += 4) {
      if (colours) {
        rgba[at + 3] = 255
        rgba.set(colours[sampleAt(row, first)], at)
        continue
      }
      let isClear = transparency !== undefined
      for (let channel = 0; channel < 3; channel++) {
        const stored = channels < 3 ? 0 : channel
        const sample = sampleAt(row, first + stored)
        rgba[at + channel] = (sample * 255) / full
        isClear &&= sample === transparency?.[stored]
      }
      if (channels % 2 === 0) rgba[at + 3] = (sampleAt(row, first + channels - 1) * 255) / full
      else if (!isClear) rgba[at + 3] = 255
    }
  }
  return rgba
}
