// The even frames at which a clip is looked over.
const FRAMES_PER_SECOND = 60
const LONGEST_SECONDS = 3600

export interface Frames {
  /** The first is at the clip's start, and the last at its end. */
  count: number
  secondsEach: number
}

/** From its first frame to its last, both included. */
export interface Run {
  first: number
  last: number
}

export function framesOf(seconds: number): Frames {
  if (seconds > LONGEST_SECONDS) throw new Error(`Only a clip of up to ${LONGEST_SECONDS} seconds can be looked over.`)
  const steps = Math.ceil(seconds * FRAMES_PER_SECOND - 1e-3)
  return steps > 0
    ? { count: steps + 1, secondsEach: seconds / steps }
    : { count: 1, secondsEach: 1 / FRAMES_PER_SECOND }
}

/** The stretches in which something holds, joined across lapses of up to `bridged` frames. */
export function runsWhere({ first, last }: Run, holds: (frame: number) => boolean, bridged = 0): Run[] {
  const runs: Run[] = []
  for (let frame = first; frame <= last; frame++) {
    if (!holds(frame)) continue
    const open = runs.at(-1)
    if (open && frame - open.last <= bridged + 1) open.last = frame
    else runs.push({ first: frame, last: frame })
  }
  return runs
}

export const framesIn = ({ first, last }: Run): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index)
