import { type ReactNode, useRef } from 'react'
import { curvePlotOf, paintCurves } from '../../panels/curve-paint.ts'
import { pressCurves } from '../../panels/curve-plot.ts'
import type { TimeScale } from '../../panels/time-scale.ts'
import { rowsWorthShowing } from '../../panels/timeline.ts'
import { useTimelineRows } from '../../viewport/use-timeline-rows.ts'
import { useView } from '../../viewport/view.ts'
import { ControlButton } from '../control-button.tsx'
import { useSize } from '../hooks.ts'
import { Lane } from './lane.tsx'

/** The selected control's curves, beside the controls that might be selected instead. */
export function Curves({ scale }: { scale: TimeScale }): ReactNode {
  const studio = useView()
  const rows = rowsWorthShowing(studio.editor, useTimelineRows())
  const element = useRef<HTMLDivElement>(null)
  const height = Math.max(Math.floor(useSize(element).height), 1)
  return (
    <div ref={element} className="track curves">
      <div>
        {rows.map((row) => (
          <ControlButton key={`${row.ref.actor} ${row.ref.control}`} row={row} />
        ))}
      </div>
      <Lane
        role="img"
        aria-label="Curves of the selected control"
        {...{ scale, height }}
        paint={(pen) => paintCurves(pen, studio, scale, height)}
        onPress={(press) => pressCurves(studio, curvePlotOf(studio, scale, height), press)}
      />
    </div>
  )
}
