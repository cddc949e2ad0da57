// What belongs to the clip as a whole: its seconds, its ranges, its sound and its faults.
import type { Studio } from '../editor/studio.ts'
import { LANE_PIXELS, type Pen, spacedOut } from './lane-paint.ts'
import { PALETTE } from './palette.ts'
import type { TimeScale } from './time-scale.ts'

const FAULT_PIXELS = 7

export function paintRuler(pen: Pen, scale: TimeScale, studio: Studio): void {
  paintRanges(pen, scale, studio, LANE_PIXELS)
  pen.fillStyle = PALETTE.hovered
  for (const time of scale.frameTimes()) pen.fillRect(Math.round(scale.xOf(time)), LANE_PIXELS - 3, 1, 3)
  pen.fillStyle = PALETTE.quietText
  for (const time of scale.labelledTimes()) {
    const [label, x] = [rulerLabel(time), scale.xOf(time) + 7]
    if (x + pen.measureText(label).width <= scale.widthPixels) pen.fillText(label, x, LANE_PIXELS / 2 - 1)
  }
  paintFaults(pen, scale, studio, LANE_PIXELS)
}

function rulerLabel(time: number): string {
  const tenths = Math.round(time * 10)
  const [minutes, seconds] = [Math.floor(tenths / 600), (tenths % 600) / 10]
  return minutes === 0 ? `${seconds} s` : `${minutes}:${seconds < 10 ? '0' : ''}${seconds}`
}

/** The loop and the punch range, each a tint between two posts. */
export function paintRanges(pen: Pen, scale: TimeScale, { editor: { transport } }: Studio, height: number): void {
  for (const [range, colour] of [
    [transport.loopRange, PALETTE.accent],
    [transport.punchRange, PALETTE.record],
  ] as const) {
    if (!range) continue
    const [left, right] = [scale.xOf(range.from), scale.xOf(range.to)]
    pen.fillStyle = `${colour}33`
    pen.fillRect(left, 0, right - left, height)
    pen.fillStyle = colour
    for (const x of [left, right]) pen.fillRect(x - 0.75, 0, 1.5, height)
  }
}

/** A triangle at the worst of each fault, standing on `bottom`. */
export function paintFaults(pen: Pen, scale: TimeScale, { report }: Studio, bottom: number): void {
  pen.fillStyle = PALETTE.record
  for (const { time } of spacedOut(report.store.getState().faults, scale)) {
    const x = scale.xOf(time)
    pen.beginPath()
    pen.moveTo(x, bottom - FAULT_PIXELS)
    pen.lineTo(x + 0.6 * FAULT_PIXELS, bottom)
    pen.lineTo(x - 0.6 * FAULT_PIXELS, bottom)
    pen.fill()
  }
}

export function paintWaveform(pen: Pen, scale: TimeScale, { sound }: Studio, height: number, colour: string): void {
  if (!sound.range) return
  pen.fillStyle = colour
  const right = Math.min(scale.xOf(sound.range.to), scale.widthPixels)
  for (let x = Math.max(Math.floor(scale.xOf(sound.range.from)), 0); x < right; x++) {
    const reach = Math.max((sound.peakBetween(scale.timeAt(x), scale.timeAt(x + 1)) * height) / 2, 0.5)
    pen.fillRect(x, height / 2 - reach, 1, 2 * reach)
  }
}
