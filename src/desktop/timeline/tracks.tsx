import { Film } from 'lucide-react'
import { Fragment, type ReactNode, useEffect, useRef } from 'react'
import { isSameControl } from '../../editor/session.ts'
import { controlLabel } from '../../panels/labels.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { TimelineRow } from '../../panels/timeline.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { ControlButton, contentsOf } from '../control-button.tsx'
import { useTimelineRows } from '../use-timeline-rows.ts'
import { Lane } from './lane.tsx'
import { type Pen, paintBar, paintRow } from './paint.ts'
import type { TimeScale } from './time-scale.ts'

const KEY_REACH_PIXELS = 7

/** For each actor: the imported clip that it plays, and every control that has anything or is selected. */
export function Tracks({ scale }: { scale: TimeScale }): ReactNode {
  const { editor } = useView()
  const { project, selection } = useSession((session) => session)
  // What a second hand is recording for the first time has neither.
  const isWorthShowing = (row: TimelineRow): boolean =>
    contentsOf(row) !== '' || row.isUnkeyed || isSameControl(row.ref, selection) || editor.grabs.isHeld(row.ref)
  const rows = useTimelineRows().filter(isWorthShowing)
  const { evaluators } = editor
  if (rows.length === 0 && evaluators.every(({ part }) => part.baseAnimation === null))
    return <p className="note empty">Nothing here yet. Drag a handle to set a key, or record a take.</p>

  return evaluators.map(({ actor, part }) => {
    const base = part.baseAnimation === null ? null : project.assets.model(actor.model).animations[part.baseAnimation]
    return (
      <Fragment key={actor.name}>
        {evaluators.length > 1 && <h3>{actor.name}</h3>}
        {base && (
          <div className="track">
            <span className="track-name">
              <Film aria-hidden />
              Imported clip
            </span>
            <Lane
              role="img"
              aria-label={`Imported clip: ${base.name}`}
              scale={scale}
              paint={(pen) =>
                paintBar(pen, scale, { start: 0, end: base.duration, gaps: [] }, base.name, PALETTE.quietText)
              }
            />
          </div>
        )}
        {rows
          .filter(({ ref }) => ref.actor === actor.name)
          .map((row) => (
            <ControlTrack
              key={row.ref.control}
              row={row}
              scale={scale}
              isSelected={isSameControl(row.ref, selection)}
            />
          ))}
      </Fragment>
    )
  })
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
    const times = [...row.keys, ...row.switches].map(({ time }) => time)
    editor.select(row.ref)
    return times.filter((time) => pixelsOff(time) <= KEY_REACH_PIXELS).sort((a, b) => pixelsOff(a) - pixelsOff(b))[0]
  }

  return (
    <div ref={element} className="track">
      <ControlButton row={row} />
      <Lane
        role="img"
        aria-label={`${controlLabel(row.control)}: ${contentsOf(row) || 'no keys'}`}
        scale={scale}
        paint={paint}
        isLive={() => spanInProgress() !== undefined}
        onPress={goToKey}
      />
    </div>
  )
}
