// The rows that belong to an actor as a whole.
import { Activity, Film } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import { baseAnimationOf } from '../../evaluate/base-animation.ts'
import { paintBar } from '../../panels/lane-paint.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { TimeScale } from '../../panels/time-scale.ts'
import { linkBars } from '../../panels/timeline.ts'
import { useSession } from '../../viewport/view.ts'
import { Lane } from './lane.tsx'

type Bar = ReturnType<typeof linkBars>[number]

export function ActorTracks({ evaluator, scale }: { evaluator: ActorEvaluator; scale: TimeScale }): ReactNode {
  const { actor, part } = evaluator
  const { assets } = useSession(({ project }) => project)
  const base = baseAnimationOf(part, actor, assets)
  return (
    <>
      {base && (
        <BarTrack
          title="Imported clip"
          icon={<Film aria-hidden />}
          bars={[{ name: base.name, from: 0, to: base.duration }]}
          colour={PALETTE.quietText}
          scale={scale}
        />
      )}
      {stacked(linkBars(part)).map((bars, level) => (
        <BarTrack
          // biome-ignore lint/suspicious/noArrayIndexKey: a level is nothing but its place.
          key={level}
          title="Motion layers"
          icon={<Activity aria-hidden />}
          bars={bars}
          colour={PALETTE.accent}
          scale={scale}
        />
      ))}
    </>
  )
}

/** Bars that overlap go on further rows, up to this many, so that their names can be read. */
const MOST_LEVELS = 3

function stacked(bars: readonly Bar[]): Bar[][] {
  const levels: Bar[][] = []
  for (const bar of bars) {
    const free = levels.findIndex((level) => level[level.length - 1].to <= bar.from)
    const level = free < 0 ? Math.min(levels.length, MOST_LEVELS - 1) : free
    levels[level] ??= []
    levels[level].push(bar)
  }
  return levels
}

interface BarTrackProps {
  title: string
  icon: ReactNode
  bars: readonly Bar[]
  colour: string
  scale: TimeScale
}

function BarTrack({ title, icon, bars, colour, scale }: BarTrackProps): ReactNode {
  return (
    <div className="track">
      <span className="track-name">
        {icon}
        {title}
      </span>
      <Lane
        role="img"
        aria-label={`${title}: ${bars.map(({ name }) => name).join(', ')}`}
        scale={scale}
        paint={(pen) => {
          for (const { name, from, to } of bars) paintBar(pen, scale, { start: from, end: to, gaps: [] }, name, colour)
        }}
      />
    </div>
  )
}
