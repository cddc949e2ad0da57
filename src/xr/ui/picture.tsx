import { Image } from '@react-three/uikit'
import { type ReactNode, useEffect, useMemo } from 'react'
import { CanvasTexture, SRGBColorSpace } from 'three'
import type { Pen } from '../../panels/lane-paint.ts'
import { PALETTE } from '../../panels/palette.ts'

/** A little finer than a headset can show at arm's length. */
const PIXELS_PER_MILLIMETRE = 2.5

interface PictureProps {
  /** In millimetres, as is what `paint` draws. */
  width: number
  height: number
  paint(pen: Pen): void
}

/** Any number of marks in one draw call. It is painted again whenever `paint` is another function. */
export function Picture({ width, height, paint }: PictureProps): ReactNode {
  const texture = useMemo(() => {
    const size = { width: width * PIXELS_PER_MILLIMETRE, height: height * PIXELS_PER_MILLIMETRE }
    const canvas = Object.assign(document.createElement('canvas'), size)
    return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace })
  }, [width, height])
  useEffect(() => {
    const pen = texture.image.getContext('2d') as Pen
    pen.save()
    pen.scale(PIXELS_PER_MILLIMETRE, PIXELS_PER_MILLIMETRE)
    pen.fillStyle = PALETTE.backdrop
    pen.fillRect(0, 0, width, height)
    paint(pen)
    pen.restore()
    texture.needsUpdate = true
  }, [texture, paint, width, height])
  useEffect(() => () => texture.dispose(), [texture])
  return <Image src={texture} width={width} height={height} borderRadius={4} flexShrink={0} />
}
