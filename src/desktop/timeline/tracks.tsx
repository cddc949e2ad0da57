import { Fragment, type ReactNode, useEffect, useRef } from 'react'
import { isProp } from '../../document/queries.ts'
import { isSameControl } from '../../editor/session.ts'
import type { PadDrag } from '../../interaction/room/widgets.ts'
import { LANE_PIXELS, type Pen, paintBar, paintRow } from '../../panels/lane-paint.ts'
import { PALETTE } from '../../panels/palette.ts'
import { type Press, pressRows } from '../../panels/sheet-gestures.ts'
import type { TimeScale } from '../../panels/time-scale.ts'
import { rowsWorthShowing, type TimelineRow } from '../../panels/timeline.ts'
import { useTimelineRows } from '../../viewport/use-timeline-rows.ts'
import { useView } from '../../viewport/view.ts'
import { ControlButton, contentsOf } from '../control-button.tsx'
import { ActorTracks } from './actor-tracks.tsx'
import { Lane } from './lane.tsx'

/** For each actor: the imported clip that it plays, its motion layers, and every control that has anything or is selected. */
export function Tracks({ scale }: { scale: TimeScale }): ReactNode {
  const { editor } = useView()
  const { selection } = editor.state
  const rows = rowsWorthShowing(editor, useTimelineRows())
  const actors = editor.evaluators
    .map((evaluator) => ({ evaluator, own: rows.filter(({ ref }) => ref.actor === evaluator.actor.name) }))
    .filter(({ evaluator: { part }, own }) => own.length > 0 || part.baseAnimation !== null || part.links.length > 0)
  if (actors.length === 0)
    return <p className="note empty">Nothing here yet. Drag a handle to set a key, or record a take.</p>

  // A prop's one row bears its name.
  return actors.map(({ evaluator, own }) => (
    <Fragment key={evaluator.actor.name}>
      {editor.evaluators.length > 1 && !isProp(evaluator.actor) && <h3>{evaluator.actor.name}</h3>}
      <ActorTracks evaluator={evaluator} scale={scale} />
      {own.map((row) => (
        <ControlTrack
          key={row.ref.control}
          row={row}
          rows={rows}
          scale={scale}
          isSelected={isSameControl(row.ref, selection)}
        />
      ))}
    </Fragment>
  ))
}

function ControlTrack({
  row,
  rows,
  scale,
  isSelected,
}: {
  row: TimelineRow
  rows: readonly TimelineRow[]
  scale: TimeScale
  isSelected: boolean
}): ReactNode {
  const studio = useView()
  const { transport } = studio.editor
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: 'nearest' })
  }, [isSelected])

  const spanInProgress = () => [...(transport.take?.spans ?? [])].find(([{ ref }]) => isSameControl(ref, row.ref))?.[1]
  const paint = (pen: Pen): void => {
    paintRow(pen, scale, row, studio.sheet)
    const span = spanInProgress()
    if (span && transport.take)
      paintBar(
        pen,
        scale,
        { start: span.times[0], end: transport.time, gaps: span.gaps },
        transport.take.name,
        PALETTE.record,
      )
  }
  const onPress = (press: Press): PadDrag => {
    const drag = pressRows(studio, rows, { ...press, y: rows.indexOf(row) * LANE_PIXELS + press.y })
    return { ...drag, move: (x, y) => drag.move(x, element.current ? yAmongRows(element.current, y) : y) }
  }

  return (
    <div ref={element} className="track keyed">
      <ControlButton row={row} />
      <Lane
        role="img"
        aria-label={`${row.label}: ${contentsOf(row) || 'no keys'}`}
        scale={scale}
        paint={paint}
        isLive={() => spanInProgress() !== undefined}
        onPress={onPress}
      />
    </div>
  )
}

/** A height from the top of one row, as it would be if no heading or other lane lay between the rows of controls. */
function yAmongRows(row: Element, y: number): number {
  const clientY = row.getBoundingClientRect().top + y
  const tops = [...(row.parentElement?.querySelectorAll('.keyed') ?? [])].map(
    (each) => each.getBoundingClientRect().top,
  )
  const index = Math.max(
    tops.findLastIndex((top) => top <= clientY),
    0,
  )
  return index * LANE_PIXELS + Math.min(clientY - tops[index], LANE_PIXELS - 1)
}
