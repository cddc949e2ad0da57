import { invalidate } from '@react-three/fiber'
import { type PointerEvent, type ReactNode, useEffect, useRef } from 'react'
import type { Slider, SliderDrag } from '../../panels/items.ts'
import { shareOf, valueAlong } from '../../panels/sliders.ts'
import { useEveryFrame, useWindowEvent } from '../hooks.ts'
import { NumberFieldView } from './field-views.tsx'

/** The track is for the mouse. The field beside it takes typing and the arrow keys. */
export function SliderView({ slider }: { slider: Slider }): ReactNode {
  const track = useRef<HTMLDivElement>(null)
  const drag = useRef<SliderDrag | null>(null)
  useEveryFrame(() => track.current?.style.setProperty('--share', String(shareOf(slider))))

  const move = ({ clientX, currentTarget }: PointerEvent): void => {
    if (!drag.current) return
    const { left, width } = currentTarget.getBoundingClientRect()
    drag.current.move(valueAlong(slider, (clientX - left) / width))
    invalidate()
  }
  const begin = (event: PointerEvent): void => {
    if (event.button !== 0 || drag.current) return
    event.currentTarget.setPointerCapture(event.pointerId)
    drag.current = slider.begin()
    move(event)
  }
  const end = (how: 'finish' | 'cancel'): void => {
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
  return (
    <div className="slider">
      <div
        ref={track}
        className="slider-track"
        data-id={`${slider.id}Track`}
        title={slider.label}
        onPointerDown={begin}
        onPointerMove={move}
        onPointerUp={() => end('finish')}
        onLostPointerCapture={() => end('cancel')}
      />
      <NumberFieldView field={{ ...slider, kind: 'number' }} />
    </div>
  )
}
