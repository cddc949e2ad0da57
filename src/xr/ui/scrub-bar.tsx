import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Container, type VanillaContainer } from '@react-three/uikit'
import { type ReactNode, useMemo, useState } from 'react'
import { isSameControl } from '../../editor/session.ts'
import { nearestFrame } from '../../editor/transport.ts'
import { PALETTE } from '../../panels/palette.ts'
import { timelineRows, timelineSeconds } from '../../panels/timeline.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { BUTTON_SIZE } from './button-view.tsx'
import { ScrubMarks } from './scrub-marks.tsx'
import { useSurface } from './use-surface.ts'

/** A finger or a ray cannot find one frame among hundreds, so the playhead is drawn to a key this near, in millimetres. */
const KEY_PULL = 3
const KEY_SIZE = 5

/** The whole clip in one bar: what lasts along the top, keys below, and the playhead. `width` is in millimetres. */
export function ScrubBar({ width }: { width: number }): ReactNode {
  const { editor } = useView()
  const { transport } = editor
  const { document, selection, transport: mode } = useSession((session) => session)
  const [{ playheadX, takeWidth }] = useState(() => ({ playheadX: signal(0), takeWidth: signal(0) }))
  const seconds = timelineSeconds(editor)
  const xOf = (time: number): number => Math.min(time / seconds, 1) * width
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows are of the editor's document.
  const rows = useMemo(() => timelineRows(editor), [editor, document])

  // Keys that would be drawn on top of each other are drawn once, the selected control's last.
  const keys = new Map<number, { time: number; colour: string }>()
  for (const row of rows.toSorted((a, b) => +isSameControl(a.ref, selection) - +isSameControl(b.ref, selection))) {
    const colour = isSameControl(row.ref, selection) ? row.colour : PALETTE.quietText
    for (const { time } of row.keys) keys.set(Math.round(xOf(time) / KEY_PULL), { time, colour })
  }
  const [ref, state] = useSurface<VanillaContainer>('scrub', {
    kind: 'slider',
    slide: (share) => {
      const key = keys.get(Math.round((share * width) / KEY_PULL))
      transport.scrub(key?.time ?? nearestFrame(share * seconds))
    },
    finish: () => transport.seek(transport.time),
  })
  useFrame(() => {
    playheadX.value = xOf(transport.time)
    takeWidth.value = transport.take ? xOf(transport.time) - xOf(transport.take.startTime) : 0
  })

  const bar = (from: number, to: number) =>
    ({ positionType: 'absolute', positionLeft: xOf(from), width: Math.max(xOf(to) - xOf(from), 1) }) as const
  return (
    <Container
      ref={ref}
      width={width}
      height={BUTTON_SIZE}
      borderRadius={4}
      backgroundColor={PALETTE.backdrop}
      flexShrink={0}
    >
      <Container
        {...bar(0, transport.duration)}
        height="100%"
        borderRadius={4}
        backgroundColor={state === 'idle' ? PALETTE.raised : PALETTE.hovered}
      />
      <ScrubMarks rows={rows} xOf={xOf} />
      {[...keys].map(([slot, { time, colour }]) => (
        <Container
          key={slot}
          {...bar(time, time)}
          positionTop={33}
          width={KEY_SIZE}
          height={KEY_SIZE}
          marginLeft={-KEY_SIZE / 2}
          transformRotateZ={45}
          zIndex={1}
          backgroundColor={colour}
        />
      ))}
      {transport.take && (
        <Container
          {...bar(transport.take.startTime, 0)}
          height={3}
          transformOriginX="left"
          transformScaleX={takeWidth}
          zIndex={2}
          backgroundColor={PALETTE.record}
        />
      )}
      <Container
        positionType="absolute"
        positionLeft={-1}
        width={2}
        height="100%"
        transformTranslateX={playheadX}
        zIndex={4}
        backgroundColor={mode === 'recording' ? PALETTE.record : PALETTE.text}
      />
    </Container>
  )
}
