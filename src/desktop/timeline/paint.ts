// Lanes are painted, not built from elements, so that thousands of keys cost little.
import type { Tween } from '../../curves/keys.ts'
import type { Span } from '../../document/span.ts'
import { clamp } from '../../math/scalar.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { PinBar, TimelineRow } from '../../panels/timeline.ts'
import type { TimeScale } from './time-scale.ts'

export const LANE_PIXELS = 22
const MIDDLE = LANE_PIXELS / 2
const BAR_PIXELS = 16
const KEY_RADIUS = 4.5
/** Keys nearer than this to the last one painted would add nothing to see. */
const LEAST_PIXELS_BETWEEN_KEYS = 3
const MODE_WORDS = { angle: 'angle', goal: 'goal', ik: 'IK', fk: 'FK' }

export type Pen = CanvasRenderingContext2D

/** Clears a lane, rules it, and shades the time after the clip's end. */
export function beginLane(canvas: HTMLCanvasElement, scale: TimeScale, duration: number): Pen | null {
  canvas.width = Math.round(scale.widthPixels * devicePixelRatio)
  canvas.height = Math.round(LANE_PIXELS * devicePixelRatio)
  const pen = canvas.getContext('2d')
  if (!pen) return null
  pen.scale(devicePixelRatio, devicePixelRatio)
  pen.font = '11px system-ui, sans-serif'
  pen.textBaseline = 'middle'
  pen.fillStyle = `${PALETTE.raised}66`
  pen.fillRect(0, 0, clamp(scale.xOf(duration), 0, scale.widthPixels), LANE_PIXELS)
  pen.fillStyle = `${PALETTE.line}88`
  for (const time of scale.labelledTimes()) pen.fillRect(Math.round(scale.xOf(time)), 0, 1, LANE_PIXELS)
  return pen
}

export function paintRuler(pen: Pen, scale: TimeScale): void {
  pen.fillStyle = PALETTE.hovered
  for (const time of scale.frameTimes()) pen.fillRect(Math.round(scale.xOf(time)), LANE_PIXELS - 3, 1, 3)
  pen.fillStyle = PALETTE.quietText
  for (const time of scale.labelledTimes()) pen.fillText(rulerLabel(time), scale.xOf(time) + 7, MIDDLE - 1)
}

function rulerLabel(time: number): string {
  const tenths = Math.round(time * 10)
  const [minutes, seconds] = [Math.floor(tenths / 600), (tenths % 600) / 10]
  return minutes === 0 ? `${seconds} s` : `${minutes}:${seconds < 10 ? '0' : ''}${seconds}`
}

/** A named stretch of time, with a mark wherever tracking was lost. */
export function paintBar(
  pen: Pen,
  scale: TimeScale,
  bar: Pick<Span, 'start' | 'end' | 'gaps'>,
  name: string,
  colour: string,
): void {
  const xOf = (time: number): number => clamp(scale.xOf(time), -BAR_PIXELS, scale.widthPixels + BAR_PIXELS)
  const [left, top] = [xOf(bar.start), MIDDLE - BAR_PIXELS / 2]
  pen.save()
  pen.beginPath()
  pen.roundRect(left, top, Math.max(xOf(bar.end) - left, 2), BAR_PIXELS, 4)
  // Opaque first, so that a later take hides the name of one under it.
  for (const fill of [PALETTE.panel, `${colour}55`]) {
    pen.fillStyle = fill
    pen.fill()
  }
  pen.clip()
  pen.strokeStyle = colour
  pen.stroke()
  for (const { from, to } of bar.gaps) {
    const width = Math.max(xOf(to) - xOf(from), 2)
    pen.fillStyle = PALETTE.backdrop
    pen.fillRect(xOf(from), top, width, BAR_PIXELS)
    pen.fillStyle = PALETTE.unkeyed
    pen.fillRect(xOf(from), top + BAR_PIXELS - 3, width, 3)
  }
  pen.fillStyle = PALETTE.text
  pen.fillText(name, Math.max(left, 0) + 9, MIDDLE + 0.5)
  pen.restore()
}

/** A span that holds, with a ramp at each end for as long as it eases. */
function paintPin(pen: Pen, scale: TimeScale, { name, from, to, easeIn, easeOut }: PinBar): void {
  const [top, bottom] = [MIDDLE - BAR_PIXELS / 2, MIDDLE + BAR_PIXELS / 2]
  pen.fillStyle = `${PALETTE.text}33`
  for (const [held, free] of [
    [easeIn.to, easeIn.from],
    [easeOut.from, easeOut.to],
  ]) {
    pen.beginPath()
    pen.moveTo(scale.xOf(held), top)
    pen.lineTo(scale.xOf(held), bottom)
    pen.lineTo(scale.xOf(free), bottom)
    pen.fill()
  }
  paintBar(pen, scale, { start: from, end: to, gaps: [] }, name, PALETTE.text)
}

export function paintRow(pen: Pen, scale: TimeScale, row: TimelineRow): void {
  const { colour, spans, pins, keys, switches, fkStretches } = row
  pen.fillStyle = `${colour}2e`
  for (const { from, to } of fkStretches)
    pen.fillRect(scale.xOf(from), 1, Math.min(scale.xOf(to), scale.widthPixels) - scale.xOf(from), LANE_PIXELS - 2)
  for (const span of spans) paintBar(pen, scale, span, span.take, colour)
  for (const pin of pins) paintPin(pen, scale, pin)
  for (const { time, mode } of switches) {
    pen.fillStyle = PALETTE.text
    pen.fillRect(Math.round(scale.xOf(time)) - 1, 1, 2, LANE_PIXELS - 2)
    const words = switches.filter((other) => other.time === time).map((other) => MODE_WORDS[other.mode])
    if (words[0] === MODE_WORDS[mode]) pen.fillText(words.join(', '), scale.xOf(time) + 9, MIDDLE)
  }
  pen.fillStyle = colour
  pen.strokeStyle = PALETTE.backdrop
  let lastX = -2 * KEY_RADIUS
  for (const { time, tween } of keys) {
    const x = scale.xOf(time)
    if (x > scale.widthPixels + KEY_RADIUS) break
    if (x - lastX < LEAST_PIXELS_BETWEEN_KEYS) continue
    lastX = x
    pen.beginPath()
    KEY_SHAPES[tween](pen, x + 0.5)
    pen.stroke()
    pen.fill()
  }
}

const KEY_SHAPES: Record<Tween, (pen: Pen, x: number) => void> = {
  smooth: (pen, x) => pen.arc(x, MIDDLE, KEY_RADIUS, 0, 2 * Math.PI),
  step: (pen, x) => pen.rect(x - 4, MIDDLE - 4, 8, 8),
  linear: (pen, x) => {
    const reach = KEY_RADIUS + 1
    pen.moveTo(x - reach, MIDDLE)
    pen.lineTo(x, MIDDLE - reach)
    pen.lineTo(x + reach, MIDDLE)
    pen.lineTo(x, MIDDLE + reach)
    pen.closePath()
  },
}
