import { invalidate } from '@react-three/fiber'
import { type ComponentProps, type PointerEvent, type ReactNode, useEffect, useRef } from 'react'
import { nearestFrame } from '../../editor/transport.ts'
import { clamp } from '../../math/scalar.ts'
import { useView } from '../../viewport/view.ts'
import { useEveryFrame } from '../hooks.ts'
import { beginLane, LANE_PIXELS, type Pen } from './paint.ts'
import type { TimeScale } from './time-scale.ts'

const CLICK_PIXELS = 3

interface LaneProps extends Pick<ComponentProps<'canvas'>, 'role' | 'aria-label'> {
  scale: TimeScale
  paint(pen: Pen): void
  /** While this holds, the lane is painted on every frame. */
  isLive?(): boolean
  /** Hears of a press at `x`, and may name the exact time that it means. */
  onPress?(x: number): number | undefined
}

/** One strip of the timeline. Dragging along any of them scrubs. */
export function Lane({ scale, paint, isLive, onPress, ...attributes }: LaneProps): ReactNode {
  const { transport } = useView().editor
  const canvas = useRef<HTMLCanvasElement>(null)
  const press = useRef<{ x: number; hasMoved: boolean } | null>(null)

  const repaint = (): void => {
    const pen = canvas.current && beginLane(canvas.current, scale, transport.duration)
    if (pen) paint(pen)
  }
  useEffect(repaint)
  useEveryFrame(() => isLive?.() && repaint())

  const xOf = ({ clientX, currentTarget }: PointerEvent): number => clientX - currentTarget.getBoundingClientRect().left
  const frameAt = (x: number): number => clamp(nearestFrame(scale.timeAt(x)), scale.start, scale.end)
  const scrub = (time: number): void => {
    transport.scrub(time)
    invalidate()
  }

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return
    const x = xOf(event)
    event.currentTarget.setPointerCapture(event.pointerId)
    press.current = { x, hasMoved: false }
    scrub(onPress?.(x) ?? frameAt(x))
  }
  const onPointerMove = (event: PointerEvent): void => {
    if (!press.current) return
    press.current.hasMoved ||= Math.abs(xOf(event) - press.current.x) > CLICK_PIXELS
    if (press.current.hasMoved) scrub(frameAt(xOf(event)))
  }
  const onLostPointerCapture = (): void => {
    press.current = null
    transport.seek(transport.time)
  }

  return (
    <canvas
      ref={canvas}
      className="lane"
      style={{ height: LANE_PIXELS }}
      {...attributes}
      {...{ onPointerDown, onPointerMove, onLostPointerCapture }}
    />
  )
}
