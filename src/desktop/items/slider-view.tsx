import { type PointerEvent, type ReactNode, useRef } from 'react'
import type { Slider, SliderDrag } from '../../panels/items.ts'
import { shareOf, valueAlong } from '../../panels/sliders.ts'
import { useEveryFrame } from '../hooks.ts'
import { useDrag } from '../use-drag.ts'
import { NumberFieldView } from './field-views.tsx'

/** The track is for the mouse. The field beside it takes typing and the arrow keys. */
export function SliderView({ slider }: { slider: Slider }): ReactNode {
  const track = useRef<HTMLDivElement>(null)
  useEveryFrame(() => track.current?.style.setProperty('--share', String(shareOf(slider))))

  const move = (drag: SliderDrag, { clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect()
    drag.move(valueAlong(slider, (clientX - left) / width))
  }
  const dragging = useDrag((event) => {
    const drag = slider.begin()
    if (drag) move(drag, event)
    return drag
  }, move)

  return (
    <div className="slider">
      <div ref={track} className="slider-track" data-id={`${slider.id}Track`} title={slider.label} {...dragging} />
      <NumberFieldView field={{ ...slider, kind: 'number' }} />
    </div>
  )
}
