import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import type { CurveGraph } from '../../panels/items.ts'
import { KeyDrag, paintGraph } from '../../panels/motion-graph.ts'

const STYLE = { width: '100%', height: 110, borderRadius: 'var(--radius)', cursor: 'pointer', touchAction: 'none' }

function placeOf({ currentTarget, clientX, clientY }: PointerEvent): [x: number, y: number] {
  const { left, top, width, height } = currentTarget.getBoundingClientRect()
  return [(clientX - left) / width, (clientY - top) / height]
}

export function CurveView({ graph }: { graph: CurveGraph }): ReactNode {
  const element = useRef<HTMLCanvasElement>(null)
  const [drag, setDrag] = useState<KeyDrag | null>(null)
  useEffect(() => {
    const canvas = element.current
    if (!canvas?.clientWidth) return
    canvas.width = canvas.clientWidth * devicePixelRatio
    canvas.height = canvas.clientHeight * devicePixelRatio
    const pen = canvas.getContext('2d')
    pen?.scale(devicePixelRatio, devicePixelRatio)
    if (pen) paintGraph(pen, { ...graph, ...drag?.axes }, canvas.clientWidth, canvas.clientHeight)
  })
  return (
    <canvas
      ref={element}
      role="img"
      aria-label={`Curve of ${graph.label}: ${graph.keys.length} keys`}
      style={STYLE}
      onPointerDown={(event) => {
        if (event.button !== 0 || graph.keys.length === 0) return
        event.currentTarget.setPointerCapture(event.pointerId)
        setDrag(new KeyDrag(graph, ...placeOf(event)))
      }}
      onPointerMove={(event) => drag?.move(graph, ...placeOf(event))}
      onLostPointerCapture={() => setDrag(null)}
    />
  )
}
