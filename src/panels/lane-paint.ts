// Lanes are painted, not built from elements, so that thousands of keys cost little.
import { indexAtOrBefore, itemAt, type Tween } from '../curves/keys.ts'
import type { Span } from '../document/span.ts'
import { isSameControl } from '../editor/session.ts'
import type { Sheet } from '../editor/sheet.ts'
import { clamp } from '../math/scalar.ts'
import { PALETTE } from './palette.ts'
import type { TimeScale } from './time-scale.ts'
import type { PinBar, TimelineRow } from './timeline.ts'

export const LANE_PIXELS = 22
const MIDDLE = LANE_PIXELS / 2
const NAME_INSET_PIXELS = 9
const BAR_PIXELS = 16
const KEY_RADIUS = 4.5
/** Keys nearer than this to the last one painted would add nothing to see. */
const LEAST_PIXELS_BETWEEN_KEYS = 3
const MODE_WORDS = { angle: 'angle', goal: 'goal', ik: 'IK', fk: 'FK' }

export type Pen = CanvasRenderingContext2D

/** How much shows of what a muted layer holds. */
export const MUTED_OPACITY = 0.3

/** Rules a lane, and shades the time after the clip's end. */
export function ruleLane(pen: Pen, scale: TimeScale, duration: number, height: number): void {
  pen.font = '11px system-ui, sans-serif'
  pen.textBaseline = 'middle'
  pen.fillStyle = `${PALETTE.raised}66`
  pen.fillRect(0, 0, clamp(scale.xOf(duration), 0, scale.widthPixels), height)
  pen.fillStyle = `${PALETTE.line}88`
  for (const time of scale.labelledTimes()) pen.fillRect(Math.round(scale.xOf(time)), 0, 1, height)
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
  if (left > scale.widthPixels || xOf(bar.end) < 0) return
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
    if (to < scale.start || from > scale.end) continue
    const width = Math.max(xOf(to) - xOf(from), 2)
    pen.fillStyle = PALETTE.backdrop
    pen.fillRect(xOf(from), top, width, BAR_PIXELS)
    pen.fillStyle = PALETTE.unkeyed
    pen.fillRect(xOf(from), top + BAR_PIXELS - 3, width, 3)
  }
  pen.fillStyle = PALETTE.text
  pen.fillText(name, Math.max(left, 0) + NAME_INSET_PIXELS, MIDDLE + 0.5)
  pen.restore()
}

/** A span that holds, with a ramp at each end for as long as it eases. */
function paintPin(pen: Pen, scale: TimeScale, { name, from, to, easeIn, easeOut }: PinBar): void {
  if (easeOut.to < scale.start || easeIn.from > scale.end) return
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

export function paintRow(pen: Pen, scale: TimeScale, row: TimelineRow, sheet: Sheet): void {
  const { colour, spans, pins, keys, switches, fkStretches } = row
  const shownKeys = spacedOut(keys, scale)
  pen.fillStyle = `${colour}2e`
  for (const { from, to } of fkStretches)
    pen.fillRect(scale.xOf(from), 1, Math.min(scale.xOf(to), scale.widthPixels) - scale.xOf(from), LANE_PIXELS - 2)
  // A name cannot be read through keys, and would be taken for theirs.
  const legible = (name: string, from: number, to: number): string => {
    const left = Math.max(scale.xOf(from), 0) + NAME_INSET_PIXELS
    if (to < scale.start || left > scale.widthPixels) return name
    const right = left + pen.measureText(name).width
    const isOnName = (x: number): boolean => x > left - BAR_PIXELS / 4 && x < right
    return shownKeys.some(({ time }) => isOnName(scale.xOf(time))) ? '' : name
  }
  for (const span of spans.toSorted((a, b) => +a.isHeard - +b.isHeard)) {
    pen.globalAlpha = span.isHeard ? 1 : MUTED_OPACITY
    const isNamed = span.isHeard || shownKeys.length === 0
    paintBar(pen, scale, span, isNamed ? legible(span.take, span.start, span.end) : '', colour)
  }
  pen.globalAlpha = 1
  for (const pin of pins) paintPin(pen, scale, { ...pin, name: legible(pin.name, pin.from, pin.to) })
  for (const { time, mode } of switches) {
    pen.fillStyle = PALETTE.text
    pen.fillRect(Math.round(scale.xOf(time)) - 1, 1, 2, LANE_PIXELS - 2)
    const words = switches.filter((other) => other.time === time).map((other) => MODE_WORDS[other.mode])
    if (words[0] === MODE_WORDS[mode]) pen.fillText(words.join(', '), scale.xOf(time) + 9, MIDDLE)
  }
  pen.fillStyle = colour
  pen.strokeStyle = PALETTE.backdrop
  for (const { time, tween, isHeard } of shownKeys) {
    pen.globalAlpha = isHeard ? 1 : MUTED_OPACITY
    pen.beginPath()
    KEY_SHAPES[tween](pen, scale.xOf(time) + 0.5)
    pen.stroke()
    pen.fill()
  }
  pen.globalAlpha = 1
  paintPicked(pen, scale, row, sheet)
}

function paintPicked(pen: Pen, scale: TimeScale, { ref, keys }: TimelineRow, sheet: Sheet): void {
  pen.fillStyle = PALETTE.unkeyed
  const picked = sheet.timesOf(ref).map((time) => ({ time }))
  for (const { time } of spacedOut(picked, scale)) {
    const [x, tween] = [scale.xOf(time), itemAt(keys, time)?.tween]
    pen.beginPath()
    if (tween) KEY_SHAPES[tween](pen, x + 0.5)
    else pen.rect(x - 2, 1, 4, LANE_PIXELS - 2)
    pen.stroke()
    pen.fill()
  }
  const { box } = sheet.state
  if (!box?.refs.some((boxed) => isSameControl(boxed, ref))) return
  pen.fillStyle = `${PALETTE.accent}44`
  pen.fillRect(scale.xOf(box.from), 0, scale.xOf(box.to) - scale.xOf(box.from), LANE_PIXELS)
}

/** Those in view that are far enough apart to be seen. The work follows the width, however many there are. */
export function spacedOut<Item extends { time: number }>(items: readonly Item[], scale: TimeScale): Item[] {
  const shown: Item[] = []
  const after = (x: number): Item | undefined => items[indexAtOrBefore(items, scale.timeAt(x)) + 1]
  for (let item = after(-KEY_RADIUS); item && scale.xOf(item.time) < scale.widthPixels + KEY_RADIUS; ) {
    shown.push(item)
    item = after(scale.xOf(item.time) + LEAST_PIXELS_BETWEEN_KEYS)
  }
  return shown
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
