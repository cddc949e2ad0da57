import { Image } from '@react-three/uikit'
import { type ReactNode, useEffect, useMemo } from 'react'
import { CanvasTexture, SRGBColorSpace } from 'three'
import type { Thumbnail } from '../../panels/items.ts'
import { paintSketch } from '../../panels/paint-sketch.ts'
import { PALETTE } from '../../panels/palette.ts'
import { shortened } from '../../panels/wording.ts'
import { ButtonView } from './button-view.tsx'
import { Label } from './label.tsx'
import { THUMBNAIL_HEIGHT } from './paging.ts'

/** In millimetres. */
const [GAP, PICTURE, LETTER] = [3, 68, 7.5]
const PIXELS = 192

export function ThumbnailView({ thumbnail, rowWidth }: { thumbnail: Thumbnail; rowWidth: number }): ReactNode {
  const { id, label, sketch, isOn, run, inARow = 3 } = thumbnail
  const texture = useMemo(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: PIXELS, height: PIXELS })
    paintSketch(canvas, sketch)
    return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace })
  }, [sketch])
  useEffect(() => () => texture.dispose(), [texture])
  const width = (rowWidth - (inARow - 1) * GAP) / inARow
  const text = shortened(label, Math.floor(width / LETTER))
  return (
    <ButtonView button={{ id, label, tip: label, isOn, run }} look="tile" width={width} height={THUMBNAIL_HEIGHT}>
      <Image src={texture} width={PICTURE} height={PICTURE} borderRadius={5} />
      <Label text={text} color={isOn ? PALETTE.backdrop : PALETTE.text} />
    </ButtonView>
  )
}
