import { Fragment, type ReactNode, useEffect, useRef } from 'react'
import { isProp } from '../../document/queries.ts'
import { isSameControl } from '../../editor/session.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { TimelineRow } from '../../panels/timeline.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { ControlButton, contentsOf } from '../control-button.tsx'
import { useTimelineRows } from '../use-timeline-rows.ts'
import { ActorTracks } from './actor-tracks.tsx'
import { Lane } from './lane.tsx'
import { type Pen, paintBar, paintRow } from './paint.ts'
import type { TimeScale } from './time-scale.ts'

const KEY_REACH_PIXELS = 7

/** For each actor: the imported clip that it plays, its motion layers, and every control that has anything or is selected. */
export function Tracks({ scale }: { scale: TimeScale }): ReactNode {
  const { editor } = useView()
  const { selection } = useSession((session) => session)
  // What a second hand is recording for the first time has neither.
  const isWorthShowing = (row: TimelineRow): boolean =>
    contentsOf(row) !== '' || row.isUnkeyed || isSameControl(row.ref, selection) || editor.grabs.isHeld(row.ref)
  const rows = useTimelineRows().filter(isWorthShowing)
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
        <ControlTrack key={row.ref.control} row={row} scale={scale} isSelected={isSameControl(row.ref, selection)} />
      ))}
    </Fragment>
  ))
}

function ControlTrack({
  row,
  scale,
  isSelected,
}: {
  row: TimelineRow
  scale: TimeScale
  isSelected: boolean
}): ReactNode {
  const { editor } = useView()
  const { transport } = editor
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: 'nearest' })
  }, [isSelected])

  const spanInProgress = () => [...(transport.take?.spans ?? [])].find(([{ ref }]) => isSameControl(ref, row.ref))?.[1]
  const paint = (pen: Pen): void => {
    paintRow(pen, scale, row)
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
  const goToKey = (x: number): number | undefined => {
    const pixelsOff = (time: number): number => Math.abs(scale.xOf(time) - x)
    const times = [
      ...[...row.keys, ...row.switches].map(({ time }) => time),
      ...row.pins.flatMap(({ from, to }) => [from, to]),
    ]
    editor.select(row.ref)
    return times.filter((time) => pixelsOff(time) <= KEY_REACH_PIXELS).sort((a, b) => pixelsOff(a) - pixelsOff(b))[0]
  }

  return (
    <div ref={element} className="track">
      <ControlButton row={row} />
      <Lane
        role="img"
        aria-label={`${row.label}: ${contentsOf(row) || 'no keys'}`}
        scale={scale}
        paint={paint}
        isLive={() => spanInProgress() !== undefined}
        onPress={goToKey}
      />
    </div>
  )
}
