import { useEffect } from 'react'
import { useStore } from 'zustand'
import { playTone, type Tone } from './tone.ts'
import { useView } from './view.ts'

const TICK: Tone = { hertz: [880, 880], milliseconds: 80, loudness: 0.15 }
const GO: Tone = { hertz: [1320, 1320], milliseconds: 160, loudness: 0.15 }

/** Sounds each number of a count-in, and a higher note as time starts. */
export function CountInTicks(): null {
  const { transport } = useView().editor
  const hasCountIn = useStore(transport.store, ({ countInSeconds }) => countInSeconds > 0)
  useEffect(() => {
    if (!hasCountIn) return
    // Made ahead of the count, as it takes a moment to start.
    const audio = new AudioContext()
    const stop = transport.store.subscribe(({ count, takeClock }, before) => {
      if (count === before.count) return
      if (count > 0) playTone(TICK, audio)
      else if (transport.take && takeClock !== 'halted') playTone(GO, audio)
    })
    return () => {
      stop()
      void audio.close()
    }
  }, [transport, hasCountIn])
  return null
}
