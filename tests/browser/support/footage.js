// Reads saved videos and pictures back, and says where a camera must have seen things.
import { readFileSync } from 'node:fs'
import { decode } from 'fast-png'
import { GltfFile } from '../../support/gltf-files.js'

/** An unlit red square, 0.2 m wide and facing +Z, whose morph target raises it by 0.4 m in the course of a second. */
export function markerGlb() {
  const corners = [-1, 1].flatMap((y) => [-1, 1].map((x) => [0.1 * x, 0.5 + 0.1 * y, 0]))
  return new GltfFile([{ name: 'Marker', mesh: 0 }])
    .edit((json, file) => {
      const primitive = {
        attributes: { POSITION: file.accessor('VEC3', corners) },
        indices: file.accessor('SCALAR', [0, 1, 3, 0, 3, 2], { Storage: Uint16Array }),
        targets: [{ POSITION: file.accessor('VEC3', Array(4).fill([0, 0.4, 0])) }],
        material: 0,
      }
      json.meshes = [{ primitives: [primitive] }]
      json.materials = [
        { pbrMetallicRoughness: { baseColorFactor: [0.9, 0.1, 0.05, 1] }, extensions: { KHR_materials_unlit: {} } },
      ]
      json.extensionsUsed = ['KHR_materials_unlit']
      file.animate('Rise', [{ node: 0, path: 'weights', times: [0, 1], values: [0, 1] }])
    })
    .glb()
}

export async function saved(page, press) {
  const [download] = await Promise.all([page.waitForEvent('download'), press()])
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
}

export function readPng(bytes) {
  const { data, width, height, channels } = decode(bytes)
  return {
    width,
    height,
    pixels: Array.from({ length: width * height }, (_, i) => [...data.subarray(i * channels, i * channels + 3)]),
  }
}

/** With the browser's own player and sound decoder, which share nothing with the writer. */
export function readVideo(page, bytes, times) {
  const read = async ([bytes, times]) => {
    const file = new Uint8Array(bytes)
    const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(new Blob([file])) })
    const until = (event) =>
      new Promise((resolve, reject) => Object.assign(video, { [event]: resolve, onerror: reject }))
    await until('onloadeddata')
    const { videoWidth: width, videoHeight: height, duration } = video
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
    const shownSeconds = () => {
      const frame = new VideoFrame(video)
      const { timestamp } = frame
      frame.close()
      return timestamp / 1e6
    }
    const frames = []
    for (const time of times) {
      video.currentTime = time
      await until('onseeked')
      // A seek can end before its frame has taken the place of the last.
      while (Math.abs(time - shownSeconds()) > 0.1) await new Promise(requestAnimationFrame)
      pen.drawImage(video, 0, 0)
      const { data } = pen.getImageData(0, 0, width, height)
      frames.push({
        width,
        height,
        pixels: Array.from({ length: width * height }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]),
      })
    }
    const sound = await new OfflineAudioContext(1, 1, 8000).decodeAudioData(file.buffer).catch(() => null)
    return JSON.stringify({ duration, frames, samples: sound && [...sound.getChannelData(0)] })
  }
  return page.evaluate(read, [[...bytes], times]).then(JSON.parse)
}

export const isRed = ([red, green, blue]) => red > 130 && red > 2 * Math.max(green, blue)

export function middleOfRed({ width, pixels }) {
  const red = pixels.flatMap((pixel, i) => (isRed(pixel) ? [[(i % width) + 0.5, Math.floor(i / width) + 0.5]] : []))
  return [0, 1].map((axis) => red.reduce((sum, at) => sum + at[axis], 0) / red.length)
}

/** For a pinhole that looks along -Z, in pixels from the top left. */
export function projected([x, y, z], from, fovDegrees, { width, height }) {
  const scale = height / 2 / Math.tan((fovDegrees * Math.PI) / 360) / (from[2] - z)
  return [width / 2 + scale * (x - from[0]), height / 2 - scale * (y - from[1])]
}
