import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { useStore } from 'zustand'
import { clamp } from '../math/scalar.ts'
import type { TimeWindow } from '../panels/time-scale.ts'
import { contentSeconds, timelineSeconds } from '../panels/timeline.ts'
import { useSession, useView } from './view.ts'

const LEAST_SECONDS = 0.5
/** Where the playhead lands when the window turns a page to follow it. */
const LEAD_IN_SHARE = 0.1

export interface TimeWindowControls extends TimeWindow {
  wholeSeconds: number
  /** Above one is closer. `aboutTime` stays where it is on screen. */
  zoom(factor: number, aboutTime: number): void
  panTo(start: number): void
  /** Fills the width with the clip. */
  fit(): void
  isFitted: boolean
}

/** All of the clip until it is zoomed. It follows the playhead, a page at a time. */
export function useTimeWindow(): TimeWindowControls {
  const studio = useView()
  const { editor, sheet } = studio
  const heldSeconds = useStore(sheet.store, ({ held }) => held?.seconds)
  const { project, document } = useSession((session) => session)
  const [chosen, setChosen] = useState<TimeWindow | null>(null)
  const [, setReachedTime] = useState(0)
  const [shown, setShown] = useState({ project, clip: document.currentClip })
  if (shown.project !== project || shown.clip !== document.currentClip) {
    setShown({ project, clip: document.currentClip })
    setChosen(null)
  }

  const wholeSeconds = heldSeconds ?? timelineSeconds(studio)
  const seconds = Math.min(chosen?.seconds ?? wholeSeconds, wholeSeconds)
  const start = clamp(chosen?.start ?? 0, 0, wholeSeconds - seconds)

  const fitted = clamp(contentSeconds(studio) || wholeSeconds, LEAST_SECONDS, wholeSeconds)

  const lastTime = useRef(0)
  const follow = useEffectEvent(() => {
    const { time } = editor.transport
    const hasLeft = time !== lastTime.current && (time < start || time > start + seconds)
    lastTime.current = time
    if (!hasLeft) return
    if (chosen) setChosen({ start: time - LEAD_IN_SHARE * seconds, seconds })
    else setReachedTime(time)
  })
  useEffect(() => void follow())
  useEffect(() => editor.onFrame(() => follow()), [editor])

  return {
    start,
    seconds,
    wholeSeconds,
    zoom(factor, aboutTime) {
      const zoomed = Math.max(seconds / factor, LEAST_SECONDS)
      const share = clamp((aboutTime - start) / seconds, 0, 1)
      setChosen(zoomed < wholeSeconds ? { start: start + share * (seconds - zoomed), seconds: zoomed } : null)
    },
    panTo: (time) => setChosen(chosen && { start: time, seconds }),
    fit: () => setChosen(fitted < wholeSeconds ? { start: 0, seconds: fitted } : null),
    isFitted: start === 0 && seconds === fitted,
  }
}
