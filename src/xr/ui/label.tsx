import { Image, Text } from '@react-three/uikit'
import { type ReactNode, useEffect, useMemo } from 'react'
import { CanvasTexture, SRGBColorSpace } from 'three'
import { PALETTE } from '../../panels/palette.ts'

/** In millimetres. At arm's length this is a little over a degree. */
export const TEXT_SIZE = 12
/** All that the panels' own font can show. */
const IN_PANEL_FONT = /^[ -~°]*$/
const PIXELS_PER_MILLIMETRE = 4
const LINE_HEIGHT = 1.25

interface LabelProps {
  text: string
  color?: string
  /** In millimetres. Longer text wraps. */
  maxWidth?: number
  /** With this it takes all the room there is. Text that is given just its own width can be wrapped by a rounding. */
  align?: 'left' | 'center'
}

/** Text in any script. What the panels' font lacks is drawn by the browser, with the system's fonts. */
export function Label({ text, color = PALETTE.text, maxWidth = 400, align }: LabelProps): ReactNode {
  if (!IN_PANEL_FONT.test(text)) return <DrawnLabel text={text} color={color} maxWidth={maxWidth} />
  return (
    <Text
      fontSize={TEXT_SIZE}
      fontWeight="medium"
      color={color}
      maxWidth={maxWidth}
      flexGrow={align ? 1 : 0}
      textAlign={align}
    >
      {text}
    </Text>
  )
}

function DrawnLabel({ text, color, maxWidth }: Required<Omit<LabelProps, 'align'>>): ReactNode {
  const texture = useMemo(() => drawText(text, color, maxWidth), [text, color, maxWidth])
  useEffect(() => () => texture.dispose(), [texture])
  const { width, height } = texture.image
  return (
    <Image src={texture} width={width / PIXELS_PER_MILLIMETRE} height={height / PIXELS_PER_MILLIMETRE} flexShrink={0} />
  )
}

function drawText(text: string, color: string, maxWidth: number): CanvasTexture<HTMLCanvasElement> {
  const canvas = document.createElement('canvas')
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const [size, widest] = [TEXT_SIZE * PIXELS_PER_MILLIMETRE, maxWidth * PIXELS_PER_MILLIMETRE]
  const style = { font: `500 ${size}px system-ui, sans-serif`, fillStyle: color, textBaseline: 'middle' }
  const widthOf = (line: string): number => Object.assign(context, style).measureText(line).width
  const lines = ['']
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)) {
    const line = lines[lines.length - 1]
    if (line && widthOf(line + segment) > widest) lines.push(segment.trimStart())
    else lines[lines.length - 1] += segment
  }
  canvas.width = Math.ceil(Math.min(Math.max(1, ...lines.map(widthOf)), widest))
  canvas.height = Math.ceil(lines.length * size * LINE_HEIGHT)
  // Resizing a canvas clears its style.
  Object.assign(context, style)
  for (const [i, line] of lines.entries()) context.fillText(line, 0, (i + 0.5) * size * LINE_HEIGHT, widest)
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace })
}
