/** In seconds of a clip. */
export interface ClipRange {
  from: number
  to: number
}

/** The playhead comes to rest on this grid, so that a key can be found again. Tracks themselves have no frame rate. */
export const FRAMES_PER_SECOND = 30

export function nearestFrame(time: number): number {
  return Math.round(time * FRAMES_PER_SECOND) / FRAMES_PER_SECOND
}

/** Where a time that has run past the end of a loop is, as it goes round. */
export const wrappedInto = ({ from, to }: ClipRange, time: number): number => from + ((time - from) % (to - from))
