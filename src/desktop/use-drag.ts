import { invalidate } from '@react-three/fiber'
import { type DOMAttributes, type PointerEvent, useEffect, useRef } from 'react'
import { useWindowEvent } from './hooks.ts'

interface Drag {
  finish(): void
  cancel(): void
}

/** An element's handlers for a drag with the main button. Escape, a lost pointer or unmounting calls it off. */
export function useDrag<Begun extends Drag>(
  begin: (event: PointerEvent) => Begun | null,
  move: (drag: Begun, event: PointerEvent) => void,
): DOMAttributes<Element> {
  const drag = useRef<Begun>(null)
  const end = (how: keyof Drag): void => {
    drag.current?.[how]()
    drag.current = null
    invalidate()
  }
  const cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !drag.current) return
    event.stopPropagation()
    end('cancel')
  }
  useWindowEvent('keydown', cancelOnEscape, true)
  useEffect(() => () => drag.current?.cancel(), [])

  return {
    onPointerDown(event) {
      if (event.button !== 0 || drag.current) return
      event.currentTarget.setPointerCapture(event.pointerId)
      drag.current = begin(event)
      invalidate()
    },
    onPointerMove(event) {
      if (!drag.current) return
      move(drag.current, event)
      invalidate()
    },
    onPointerUp: () => end('finish'),
    onLostPointerCapture: () => end('cancel'),
  }
}
