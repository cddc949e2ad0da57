// How the next take is to be recorded.

import { LIMITS } from '../document/limits.ts'
import type { ClipRange } from './clip-time.ts'

export interface RecordSettings {
  /** A free clock runs whether or not anything is held. With none chosen, it is the one that suits the rest. */
  clock: 'grab' | 'free' | null
  countInSeconds: number
  /** Playing and recording go round it, and each lap is a take. */
  loopRange: ClipRange | null
  /** Only what is performed within it is kept. */
  punchRange: ClipRange | null
  /** Clip seconds for each real second. */
  recordSpeed: number
  /** Whether a performance takes the place of the motion that is there, or rides on it. */
  blend: 'replace' | 'add'
}

export const PLAIN_RECORDING: RecordSettings = {
  clock: null,
  countInSeconds: 0,
  loopRange: null,
  punchRange: null,
  recordSpeed: 1,
  blend: 'replace',
}

export const SHORTEST_RANGE_SECONDS = 0.1
/** Time to find the motion again before a punch. */
const PRE_ROLL_SECONDS = 1

function isUsableRange(range: ClipRange | null | undefined): boolean {
  if (!range) return true
  return range.from >= 0 && range.to <= LIMITS.clipSeconds && range.to - range.from > SHORTEST_RANGE_SECONDS - 1e-9
}

/** Why they cannot be used, if they cannot. */
export function faultInRanges({ loopRange, punchRange }: Partial<RecordSettings>): string | null {
  if (isUsableRange(loopRange) && isUsableRange(punchRange)) return null
  return `A range must last ${SHORTEST_RANGE_SECONDS} s or more, between 0 and ${LIMITS.clipSeconds} s.`
}

export const missesPunch = ({ loopRange: loop, punchRange: punch }: RecordSettings): boolean =>
  loop !== null && punch !== null && (punch.from >= loop.to || punch.to <= loop.from)

/** At the playhead, unless the loop or the punch would be missed from there. */
export function startOfRecording({ loopRange, punchRange }: RecordSettings, playhead: number): number {
  if (loopRange) return playhead >= loopRange.from && playhead < loopRange.to ? playhead : loopRange.from
  return punchRange && playhead > punchRange.from ? Math.max(punchRange.from - PRE_ROLL_SECONDS, 0) : playhead
}
