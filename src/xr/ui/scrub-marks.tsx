import { Container } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { PALETTE } from '../../panels/palette.ts'
import { linkBars, type Stretch, type TimelineRow } from '../../panels/timeline.ts'
import { useView } from '../../viewport/view.ts'
import { Label } from './label.tsx'

/** In millimetres, as are all sizes here. */
const LANE_TOPS = { left: 3, centre: 8, right: 13 }
const LANE_HEIGHT = 4
const LINK = { top: 18, height: 13 }
/** A narrower bar has no room for its name. */
const LEAST_NAMED_WIDTH = 24

interface Mark extends Stretch {
  top: number
  height: number
  colour: string
  opacity?: number
  zIndex: number
  name?: string
}

/** What lasts for a time, on the scrub bar: takes, pins and FK in a lane for each side, and motion layers below. */
export function ScrubMarks({ rows, xOf }: { rows: readonly TimelineRow[]; xOf(time: number): number }): ReactNode {
  const links = useView().editor.evaluators.flatMap(({ part }) => linkBars(part))
  const marks = [
    ...rows.flatMap(marksOf),
    ...links.map((link): Mark => ({ ...link, ...LINK, colour: PALETTE.accent, zIndex: 1 })),
  ]
  return marks.map(({ from, to, top, height, colour, opacity, zIndex, name }, i) => {
    const width = Math.max(xOf(to) - xOf(from), 1)
    return (
      <Container
        // biome-ignore lint/suspicious/noArrayIndexKey: a mark has no state, so any may stand for any other.
        key={i}
        {...{ width, height, opacity, zIndex }}
        positionType="absolute"
        positionLeft={xOf(from)}
        positionTop={top}
        backgroundColor={colour}
        alignItems="center"
        overflow="hidden"
      >
        {name && width >= LEAST_NAMED_WIDTH && (
          <Container flexShrink={0} marginLeft={2}>
            <Label text={name} color={PALETTE.backdrop} />
          </Container>
        )}
      </Container>
    )
  })
}

function marksOf({ chain, colour, spans, pins, fkStretches }: TimelineRow): Mark[] {
  const lane = { top: LANE_TOPS[chain?.side ?? 'centre'], height: LANE_HEIGHT }
  const pinLine = { top: lane.top + 1, height: LANE_HEIGHT - 2, colour: PALETTE.text, zIndex: 3 }
  return [
    ...fkStretches.flatMap(({ from, to }) => [
      { ...lane, from, to, colour, opacity: 0.3, zIndex: 1 },
      ...[from, to].filter(Number.isFinite).map((time) => ({ ...pinLine, ...lane, from: time, to: time })),
    ]),
    ...spans.flatMap(({ start, end, gaps }) => [
      { ...lane, from: start, to: end, colour, zIndex: 2 },
      ...gaps.map((gap) => ({ ...lane, ...gap, colour: PALETTE.unkeyed, zIndex: 3 })),
    ]),
    ...pins.flatMap(({ from, to, easeIn, easeOut }) => [
      { ...pinLine, from, to },
      ...[easeIn, easeOut].map((ease) => ({ ...pinLine, ...ease, opacity: 0.35 })),
    ]),
  ]
}
