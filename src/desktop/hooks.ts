import { type RefObject, useEffect, useEffectEvent, useState } from 'react'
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

/** In CSS pixels. It is zero until the element has been laid out. */
export function useSize(element: RefObject<Element | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 })
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect))
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [element])
  return size
}

/** Null until it is wanted and has come. React's own `lazy` would take the whole page down if the fetch failed. */
export function useFetched<Code>(
  load: () => Promise<Code>,
  isWanted: boolean,
  name: string,
  giveUp: () => void,
): Code | null {
  const { editor } = useView()
  const [code, setCode] = useState<Code | null>(null)
  const fetchCode = useEffectEvent(() =>
    load().then(setCode, () => {
      giveUp()
      editor.tell('error', `${name} could not be fetched. Reload the page.`)
    }),
  )
  useEffect(() => void (isWanted && fetchCode()), [isWanted])
  return isWanted ? code : null
}
