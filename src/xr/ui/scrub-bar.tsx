import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Container, type VanillaContainer } from '@react-three/uikit'
import { type ReactNode, useRef, useState } from 'react'
import { nearestFrame } from '../../editor/clip-time.ts'
import { PALETTE } from '../../panels/palette.ts'
import { nearestWithin } from '../../panels/sheet-gestures.ts'
import { TimeScale } from '../../panels/time-scale.ts'
import { timelineSeconds } from '../../panels/timeline.ts'
import type { Fault } from '../../review/fault.ts'
import { useTimelineRows } from '../../viewport/use-timeline-rows.ts'
import { useView } from '../../viewport/view.ts'
import { BUTTON_SIZE } from './button-view.tsx'
import { Picture } from './picture.tsx'
import { Playhead } from './playhead.tsx'
import { paintScrubMarks } from './scrub-marks.ts'
import { useSurface } from './use-surface.ts'

/** A finger or a ray cannot find one frame among hundreds, so the playhead is drawn to a mark this near, in millimetres. */
const PULL = { key: 1.5, fault: 4 }

/** The whole clip in one bar. `width` is in millimetres. */
export function ScrubBar({ width }: { width: number }): ReactNode {
  const studio = useView()
  const { report } = studio
  const { transport } = studio.editor
  const rows = useTimelineRows()
  const [takeWidth] = useState(() => signal(0))
  const fault = useRef<Fault>(undefined)
  const scale = new TimeScale({ start: 0, seconds: timelineSeconds(studio) }, width, 0)
  const xOf = (time: number): number => Math.min(scale.xOf(time), width)

  const [ref, state] = useSurface<VanillaContainer>('scrub', {
    kind: 'slider',
    slide: (share) => {
      const missOf = ({ time }: { time: number }): number => scale.xOf(time) - share * width
      const keys = rows.flatMap((row) => nearestWithin(row.keys, PULL.key, missOf) ?? [])
      fault.current = nearestWithin(report.store.getState().faults, PULL.fault, missOf)
      const mark = fault.current ?? nearestWithin(keys, PULL.key, missOf)
      transport.scrub(mark?.time ?? nearestFrame(share * scale.end))
    },
    finish: () => (fault.current && !transport.take ? report.goTo(fault.current) : transport.seek(transport.time)),
  })
  useFrame(() => {
    takeWidth.value = transport.take ? Math.max(xOf(transport.time) - xOf(transport.take.startTime), 0) : 0
  })

  return (
    <Container ref={ref} width={width} height={BUTTON_SIZE} flexShrink={0}>
      <Picture width={width} height={BUTTON_SIZE} paint={(pen) => paintScrubMarks(pen, scale, studio, rows)} />
      <Container
        positionType="absolute"
        inset={0}
        zIndex={1}
        borderRadius={4}
        borderWidth={state === 'idle' ? 0 : 1}
        borderColor={PALETTE.quietText}
      />
      {transport.take && (
        <Container
          positionType="absolute"
          positionLeft={xOf(transport.take.startTime)}
          width={1}
          height={3}
          transformOriginX="left"
          transformScaleX={takeWidth}
          zIndex={2}
          backgroundColor={PALETTE.record}
        />
      )}
      <Playhead xOf={xOf} />
    </Container>
  )
}
