import type { Stroke } from '../document/saved-pose.ts'
import { PALETTE } from './palette.ts'

/** Shares of the canvas's side. */
const MARGIN = 0.08
const LINE_WIDTH = 0.04

/** Fills a square canvas with a pose's stick figure, in the colours of its sides. */
export function paintSketch(canvas: HTMLCanvasElement, sketch: readonly Stroke[]): void {
  const pen = canvas.getContext('2d')
  if (!pen) return
  const side = canvas.width
  Object.assign(pen, { fillStyle: PALETTE.backdrop, lineWidth: LINE_WIDTH * side, lineCap: 'round', lineJoin: 'round' })
  pen.fillRect(0, 0, side, side)
  const place = (share: number): number => side * (MARGIN + share * (1 - 2 * MARGIN))
  for (const stroke of sketch) {
    pen.strokeStyle = PALETTE[stroke.side]
    pen.beginPath()
    for (const [x, y] of stroke.points) pen.lineTo(place(x), place(y))
    pen.stroke()
  }
}
