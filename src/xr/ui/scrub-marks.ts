// What the scrub bar shows. Sizes are in millimetres.
import { isSameControl } from '../../editor/session.ts'
import type { Studio } from '../../editor/studio.ts'
import { MUTED_OPACITY, type Pen, spacedOut } from '../../panels/lane-paint.ts'
import { PALETTE } from '../../panels/palette.ts'
import { paintFaults, paintRanges, paintWaveform } from '../../panels/ruler-paint.ts'
import type { TimeScale } from '../../panels/time-scale.ts'
import { linkBars, type Stretch, type TimelineRow } from '../../panels/timeline.ts'
import { BUTTON_SIZE } from './button-view.tsx'

const LANE_TOPS = { left: 3, centre: 8, right: 13 }
const LANE_HEIGHT = 4
const LINK = { top: 18, height: 13 }
const KEY = { middle: 35, reach: 3.5 }
/** A narrower bar has no room for its name. */
const LEAST_NAMED_WIDTH = 24

/** Takes, pins and FK in a lane for each side, motion layers below, and keys along the foot. */
export function paintScrubMarks(pen: Pen, scale: TimeScale, studio: Studio, rows: readonly TimelineRow[]): void {
  const { transport, evaluators, state } = studio.editor
  const widthOf = ({ from, to }: Stretch): number => Math.max(scale.xOf(Math.min(to, scale.end)) - scale.xOf(from), 1)
  const bar = (stretch: Stretch, top: number, height: number, colour: string, opacity = 1): void => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity })
    pen.fillRect(scale.xOf(stretch.from), top, widthOf(stretch), height)
    pen.globalAlpha = 1
  }
  bar({ from: 0, to: transport.duration }, 0, BUTTON_SIZE, PALETTE.raised)
  paintWaveform(pen, scale, studio, BUTTON_SIZE, `${PALETTE.quietText}66`)
  paintRanges(pen, scale, studio, BUTTON_SIZE)
  const topOf = ({ chain }: TimelineRow): number => LANE_TOPS[chain?.side ?? 'centre']
  for (const row of rows) {
    for (const stretch of row.fkStretches) bar(stretch, topOf(row), LANE_HEIGHT, row.colour, 0.3)
    for (const { start, end, isHeard } of row.spans)
      bar({ from: start, to: end }, topOf(row), LANE_HEIGHT, row.colour, isHeard ? 1 : MUTED_OPACITY)
  }
  for (const row of rows) {
    const top = topOf(row)
    for (const gap of row.spans.flatMap(({ gaps }) => gaps)) bar(gap, top, LANE_HEIGHT, PALETTE.unkeyed)
    for (const { time } of row.switches) bar({ from: time, to: time }, top, LANE_HEIGHT, PALETTE.text)
    for (const pin of row.pins)
      for (const stretch of [pin.easeIn, pin.easeOut, pin])
        bar(stretch, top + 1, LANE_HEIGHT - 2, PALETTE.text, stretch === pin ? 1 : 0.35)
  }
  for (const link of evaluators.flatMap(({ part }) => linkBars(part))) {
    bar(link, LINK.top, LINK.height, PALETTE.accent)
    if (widthOf(link) < LEAST_NAMED_WIDTH) continue
    pen.save()
    pen.beginPath()
    pen.rect(scale.xOf(link.from), LINK.top, widthOf(link), LINK.height)
    pen.clip()
    Object.assign(pen, { font: '500 12px system-ui, sans-serif', textBaseline: 'middle', fillStyle: PALETTE.backdrop })
    pen.fillText(link.name, scale.xOf(link.from) + 2, LINK.top + LINK.height / 2)
    pen.restore()
  }
  const isSelected = ({ ref }: TimelineRow): boolean => isSameControl(ref, state.selection)
  for (const row of rows.toSorted((a, b) => +isSelected(a) - +isSelected(b))) {
    pen.fillStyle = isSelected(row) ? row.colour : PALETTE.quietText
    for (const { time, isHeard } of spacedOut(row.keys, scale)) paintKey(pen, scale.xOf(time), isHeard)
  }
  paintFaults(pen, scale, studio, LINK.top + LINK.height)
}

function paintKey(pen: Pen, x: number, isHeard: boolean): void {
  const { middle, reach } = KEY
  pen.globalAlpha = isHeard ? 1 : MUTED_OPACITY
  pen.beginPath()
  pen.moveTo(x - reach, middle)
  pen.lineTo(x, middle - reach)
  pen.lineTo(x + reach, middle)
  pen.lineTo(x, middle + reach)
  pen.fill()
  pen.globalAlpha = 1
}
