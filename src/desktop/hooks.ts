import { useEffect, useEffectEvent } from 'react'
import { useView } from '../viewport/view.ts'

/** Calls back after every render and every frame, for writing to the DOM what changes too often for React. */
export function useEveryFrame(write: () => void): void {
  const { editor } = useView()
  const writeLatest = useEffectEvent(write)
  useEffect(() => void writeLatest())
  useEffect(() => editor.onFrame(() => writeLatest()), [editor])
}

export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const callLatest = useEffectEvent(listener)
  useEffect(() => {
    const call = (event: WindowEventMap[Type]): void => callLatest(event)
    window.addEventListener(type, call, { capture })
    return () => window.removeEventListener(type, call, { capture })
  }, [type, capture])
}
