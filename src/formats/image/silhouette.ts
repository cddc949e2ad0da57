import { FileFault } from '../file-fault.ts'
import type { Picture } from './read-picture.ts'

/** Erasers and background removers leave fainter specks, which nobody sees. */
export const LEAST_VISIBLE_ALPHA = 8

export type Point = readonly [x: number, y: number]

/** The visible pixels of a picture, cropped to their bounds. Its points are in pixels from that top left corner. */
export class Silhouette {
  readonly left: number = 0
  readonly top: number = 0
  readonly width: number
  readonly height: number
  /** For each row of the picture, where its runs of visible pixels start and end, by turns. */
  private readonly rows: Uint16Array[]

  constructor({ width, height, rgba }: Picture) {
    this.rows = Array.from({ length: height }, (_, row) =>
      rgba ? runsOf(rgba.subarray(row * width * 4, (row + 1) * width * 4)) : Uint16Array.of(0, width),
    )
    const filled = this.rows.filter((runs) => runs.length > 0)
    if (filled.length === 0) throw new FileFault('it is wholly transparent')
    this.top = this.rows.indexOf(filled[0])
    this.height = this.rows.indexOf(filled[filled.length - 1]) + 1 - this.top
    this.left = Math.min(...filled.map((runs) => runs[0]))
    this.width = Math.max(...filled.map((runs) => runs[runs.length - 1])) - this.left
  }

  forEachRun(visit: (y: number, startX: number, endX: number) => void): void {
    for (let y = 0; y < this.height; y++) {
      const runs = this.rows[this.top + y]
      for (let at = 0; at < runs.length; at += 2) visit(y, runs[at] - this.left, runs[at + 1] - this.left)
    }
  }

  /** Whether a triangle covers any part of a visible pixel. */
  meets(corners: readonly Point[]): boolean {
    const ys = corners.map(([, y]) => y)
    for (let row = Math.floor(Math.min(...ys)); row < Math.max(...ys); row++) {
      const [from, to] = spanInRow(corners, row).map((x) => x + this.left)
      const runs = this.rows[this.top + row]
      for (let at = 0; at < runs.length && runs[at] < to; at += 2) if (runs[at + 1] > from) return true
    }
    return false
  }
}

function runsOf(rgba: Uint8Array): Uint16Array {
  const changes: number[] = []
  for (let x = 0; x * 4 <= rgba.length; x++) {
    const isVisible = x * 4 < rgba.length && rgba[x * 4 + 3] >= LEAST_VISIBLE_ALPHA
    if (isVisible !== (changes.length % 2 === 1)) changes.push(x)
  }
  return Uint16Array.from(changes)
}

function spanInRow(corners: readonly Point[], row: number): [from: number, to: number] {
  const xs: number[] = []
  for (const [at, [x, y]] of corners.entries()) {
    const [nextX, nextY] = corners[(at + 1) % corners.length]
    if (y >= row && y <= row + 1) xs.push(x)
    for (const level of [row, row + 1]) {
      if ((y - level) * (nextY - level) < 0) xs.push(x + ((nextX - x) * (level - y)) / (nextY - y))
    }
  }
  return [Math.min(...xs), Math.max(...xs)]
}
