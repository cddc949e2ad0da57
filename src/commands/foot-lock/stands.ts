import type { Frames } from '../../review/frames.ts'

/** A stretch of time for which a foot bears on the ground, flat or rolling. In a loop it may end after the clip does. */
export interface Stand {
  control: string
  from: number
  to: number
}

/** For each frame, whether it is in one of a control's stands, or within `slackSeconds` of one. */
export function framesWithin(
  stands: readonly Stand[],
  control: string,
  { count, secondsEach }: Frames,
  isLoop: boolean,
  slackSeconds = 0,
): Uint8Array {
  const [isWithin, lap] = [new Uint8Array(count), count - 1]
  for (const { from, to } of stands.filter((stand) => stand.control === control)) {
    const last = Math.round((to + slackSeconds) / secondsEach)
    for (let frame = Math.round((from - slackSeconds) / secondsEach); frame <= last; frame++)
      isWithin[isLoop ? ((frame % lap) + lap) % lap : frame] = 1
  }
  if (isLoop) isWithin[lap] = isWithin[0]
  return isWithin
}
