import { quat } from 'gl-matrix'

/** A held hand's unsteadiness, the same every time: noise of 1.5 mm and 1° RMS, for each frame. */
export function trembling(frameCount) {
  let seed = 2024
  const uniform = () => {
    seed = (seed * 48271) % 2147483647
    return seed / 2147483647
  }
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
  const noise = (rms) => [normal(), normal(), normal()].map((value) => (value * rms) / Math.sqrt(3))
  return Array.from({ length: frameCount }, () => ({ offset: noise(0.0015), turn: quat.fromEuler([], ...noise(1)) }))
}

export function rmsAboutMean(rows) {
  const mean = rows[0].map((_, column) => rows.reduce((sum, row) => sum + row[column], 0) / rows.length)
  const squares = rows.flatMap((row) => row.map((value, column) => (value - mean[column]) ** 2))
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / rows.length)
}
