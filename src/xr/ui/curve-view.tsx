import { Container, Image, type VanillaContainer } from '@react-three/uikit'
import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import { CanvasTexture, SRGBColorSpace } from 'three'
import type { CurveGraph } from '../../panels/items.ts'
import { KeyDrag, paintGraph } from '../../panels/motion-graph.ts'
import { useSurface } from './use-surface.ts'

/** In millimetres. */
const HEIGHT = 66
const PIXELS_PER_MILLIMETRE = 3

/** One picture, for one draw call. A press chooses a key and slides it in time. `width` is in millimetres. */
export function CurveView({ graph, width }: { graph: CurveGraph; width: number }): ReactNode {
  const drag = useRef<KeyDrag>(null)
  const texture = useMemo(() => {
    const size = { width: width * PIXELS_PER_MILLIMETRE, height: HEIGHT * PIXELS_PER_MILLIMETRE }
    const canvas = Object.assign(document.createElement('canvas'), size)
    return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace })
  }, [width])
  const paint = (): void => {
    paintGraph(texture.image, { ...graph, ...drag.current?.axes }, PIXELS_PER_MILLIMETRE)
    texture.needsUpdate = true
  }
  useEffect(paint)
  useEffect(() => () => texture.dispose(), [texture])
  const [ref] = useSurface<VanillaContainer>(graph.id, {
    kind: 'slider',
    slide: (share) => {
      if (graph.keys.length === 0) return
      drag.current ??= new KeyDrag(graph, share)
      drag.current.move(graph, share)
    },
    finish: () => {
      drag.current = null
      paint()
    },
  })
  return (
    <Container ref={ref} width={width} height={HEIGHT}>
      <Image src={texture} width={width} height={HEIGHT} borderRadius={6} />
    </Container>
  )
}
