import { type ComponentProps, type PointerEvent, type ReactNode, useEffect, useRef } from 'react'
import type { PadDrag } from '../../interaction/room/widgets.ts'
import { LANE_PIXELS, type Pen, ruleLane } from '../../panels/lane-paint.ts'
import { type Press, pressRuler } from '../../panels/sheet-gestures.ts'
import type { TimeScale } from '../../panels/time-scale.ts'
import { useView } from '../../viewport/view.ts'
import { useEveryFrame } from '../hooks.ts'
import { useDrag } from '../use-drag.ts'

const MOUSE_PIXELS = { reach: 7, slack: 3 }

interface LaneProps extends Pick<ComponentProps<'canvas'>, 'role' | 'aria-label'> {
  scale: TimeScale
  height?: number
  paint(pen: Pen): void
  /** While this holds, the lane is painted on every frame. */
  isLive?(): boolean
  /** With none, a press scrubs. */
  onPress?(press: Press): PadDrag
}

/** One strip of the timeline. */
export function Lane({ scale, height = LANE_PIXELS, paint, isLive, onPress, ...attributes }: LaneProps): ReactNode {
  const studio = useView()
  const element = useRef<HTMLCanvasElement>(null)

  const repaint = (): void => {
    const canvas = element.current
    const pen = canvas?.getContext('2d')
    if (!canvas || !pen) return
    canvas.width = Math.round(scale.widthPixels * devicePixelRatio)
    canvas.height = Math.round(height * devicePixelRatio)
    pen.scale(devicePixelRatio, devicePixelRatio)
    ruleLane(pen, scale, studio.editor.transport.duration, height)
    paint(pen)
  }
  useEffect(repaint)
  useEveryFrame(() => isLive?.() && repaint())

  const dragging = useDrag(
    (event) => {
      const [x, y] = placeOf(event)
      const press = { x, y, scale, ...MOUSE_PIXELS, isAdding: event.shiftKey, isScaling: event.altKey }
      return onPress?.(press) ?? pressRuler(studio, press)
    },
    (drag, event) => drag.move(...placeOf(event)),
  )

  return <canvas ref={element} className="lane" style={{ height }} {...attributes} {...dragging} />
}

function placeOf({ clientX, clientY, currentTarget }: PointerEvent): [x: number, y: number] {
  const { left, top } = currentTarget.getBoundingClientRect()
  return [clientX - left, clientY - top]
}
