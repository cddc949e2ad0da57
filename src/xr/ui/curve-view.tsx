import { Container, type VanillaContainer } from '@react-three/uikit'
import { type ReactNode, useReducer, useRef } from 'react'
import type { CurveGraph } from '../../panels/items.ts'
import { KeyDrag, paintGraph } from '../../panels/motion-graph.ts'
import { Picture } from './picture.tsx'
import { useSurface } from './use-surface.ts'

/** In millimetres. */
const HEIGHT = 66

/** A press chooses a key and slides it in time. `width` is in millimetres. */
export function CurveView({ graph, width }: { graph: CurveGraph; width: number }): ReactNode {
  const drag = useRef<KeyDrag>(null)
  const [, repaint] = useReducer((count: number) => count + 1, 0)
  const [ref] = useSurface<VanillaContainer>(graph.id, {
    kind: 'slider',
    slide: (share) => {
      if (graph.keys.length === 0) return
      drag.current ??= new KeyDrag(graph, share)
      drag.current.move(graph, share)
    },
    finish: () => {
      drag.current = null
      repaint()
    },
  })
  return (
    <Container ref={ref} width={width} height={HEIGHT}>
      <Picture
        width={width}
        height={HEIGHT}
        paint={(pen) => paintGraph(pen, { ...graph, ...drag.current?.axes }, width, HEIGHT)}
      />
    </Container>
  )
}
