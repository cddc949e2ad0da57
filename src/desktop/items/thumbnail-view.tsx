import type { ReactNode } from 'react'
import type { Thumbnail } from '../../panels/items.ts'
import { paintSketch } from '../../panels/paint-sketch.ts'

const PIXELS = 160

export function ThumbnailView({ thumbnail: { id, label, sketch, isOn, run } }: { thumbnail: Thumbnail }): ReactNode {
  return (
    <button type="button" className="thumbnail" data-id={id} aria-pressed={isOn} title={label} onClick={run}>
      <canvas ref={(canvas) => void (canvas && paintSketch(canvas, sketch))} width={PIXELS} height={PIXELS} />
      <span className="label">{label}</span>
    </button>
  )
}
