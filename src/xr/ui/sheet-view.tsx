import { Container, type VanillaContainer } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { isProp } from '../../document/queries.ts'
import { isSameControl } from '../../editor/session.ts'
import type { PadDrag } from '../../interaction/room/widgets.ts'
import { curvePlotOf, paintCurves } from '../../panels/curve-paint.ts'
import { pressCurves } from '../../panels/curve-plot.ts'
import { LANE_PIXELS, type Pen, paintRow, ruleLane } from '../../panels/lane-paint.ts'
import { PALETTE } from '../../panels/palette.ts'
import { paintRuler, paintWaveform } from '../../panels/ruler-paint.ts'
import { pressRows, pressRuler } from '../../panels/sheet-gestures.ts'
import { TimeScale, type TimeWindow } from '../../panels/time-scale.ts'
import type { TimelineRow } from '../../panels/timeline.ts'
import { shortLabel } from '../../panels/wording.ts'
import { useView } from '../../viewport/view.ts'
import { Picture } from './picture.tsx'
import { Playhead } from './playhead.tsx'
import { useSurface } from './use-surface.ts'

export const SHEET_ROWS = 7
/** Millimetres to one of a lane's pixels, which makes a row as tall as a fingertip needs. */
const ENLARGEMENT = 1.25
const NAMES_PIXELS = 88
const BODY_PIXELS = SHEET_ROWS * LANE_PIXELS
const HEIGHT = (LANE_PIXELS + BODY_PIXELS) * ENLARGEMENT
/** A ray trembles by a few millimetres, and more as the fingers close. */
const HAND_PIXELS = { reach: 12, slack: 6 }

interface SheetViewProps {
  /** In millimetres. */
  width: number
  shown: TimeWindow
  rows: readonly TimelineRow[]
}

/** The ruler, the names of the rows, and their keys or the selected one's curves, all in one picture. */
export function SheetView({ width, shown, rows }: SheetViewProps): ReactNode {
  const studio = useView()
  const { editor, sheet } = studio
  const scale = new TimeScale(shown, width / ENLARGEMENT - NAMES_PIXELS)
  const hasCharacters = editor.evaluators.filter(({ actor }) => !isProp(actor)).length > 1
  const showsCurves = sheet.state.view === 'curves'

  const paint = (pen: Pen): void => {
    pen.scale(ENLARGEMENT, ENLARGEMENT)
    pen.translate(NAMES_PIXELS, 0)
    ruleLane(pen, scale, editor.transport.duration, LANE_PIXELS + BODY_PIXELS)
    paintRuler(pen, scale, studio)
    pen.translate(0, LANE_PIXELS)
    pen.fillStyle = PALETTE.line
    pen.fillRect(0, 0, scale.widthPixels, 1)
    pen.save()
    pen.beginPath()
    pen.rect(0, 0, scale.widthPixels, BODY_PIXELS)
    pen.clip()
    paintWaveform(pen, scale, studio, BODY_PIXELS, `${PALETTE.quietText}22`)
    if (showsCurves) paintCurves(pen, studio, scale, BODY_PIXELS)
    else if (rows.length === 0)
      Object.assign(pen, { fillStyle: PALETTE.quietText }).fillText('No keys or takes yet.', 16, BODY_PIXELS / 2)
    for (const row of showsCurves ? [] : rows) {
      paintRow(pen, scale, row, sheet)
      pen.translate(0, LANE_PIXELS)
    }
    pen.restore()
    pen.fillStyle = PALETTE.floor
    pen.fillRect(-NAMES_PIXELS, -LANE_PIXELS, NAMES_PIXELS, LANE_PIXELS + BODY_PIXELS)
    for (const [i, { ref, label, colour }] of rows.entries()) {
      pen.fillStyle = isSameControl(ref, editor.state.selection) ? PALETTE.hovered : PALETTE.floor
      pen.fillRect(-NAMES_PIXELS, i * LANE_PIXELS, NAMES_PIXELS, LANE_PIXELS)
      pen.fillStyle = colour
      pen.fillText(
        shortLabel(hasCharacters ? `${shortLabel(ref.actor, 6)}: ${label}` : label, 24),
        4 - NAMES_PIXELS,
        (i + 0.5) * LANE_PIXELS,
        NAMES_PIXELS - 8,
      )
    }
  }

  const pressAt = (x: number, y: number): PadDrag | null => {
    const press = { x, y, scale, ...HAND_PIXELS }
    const row = rows[Math.floor(y / LANE_PIXELS)]
    if (x < 0) return row ? { move() {}, finish: () => editor.select(row.ref), cancel() {} } : null
    if (y < 0) return pressRuler(studio, press)
    if (showsCurves) return pressCurves(studio, curvePlotOf(studio, scale, BODY_PIXELS), press)
    return rows.length > 0 ? pressRows(studio, rows, press) : null
  }
  const inLanes = (across: number, down: number): [x: number, y: number] => [
    (across * width) / ENLARGEMENT - NAMES_PIXELS,
    (down * HEIGHT) / ENLARGEMENT - LANE_PIXELS,
  ]
  const [ref] = useSurface<VanillaContainer>('sheet', {
    kind: 'pad',
    press: (...place) => {
      const drag = pressAt(...inLanes(...place))
      return drag && { ...drag, move: (...to) => drag.move(...inLanes(...to)) }
    },
  })
  const xOf = (time: number): number | null =>
    time < scale.start || time > scale.end ? null : (NAMES_PIXELS + scale.xOf(time)) * ENLARGEMENT
  return (
    <Container ref={ref} width={width} height={HEIGHT}>
      <Picture width={width} height={HEIGHT} paint={paint} />
      <Playhead xOf={xOf} />
    </Container>
  )
}
