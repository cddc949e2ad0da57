import type { ReactNode } from 'react'
import type { Thumbnail } from '../../panels/items.ts'
import { paintSketch } from '../../panels/paint-sketch.ts'
import { shortened } from '../../panels/wording.ts'

const PIXELS = 160
/** About two lines. */
const MOST_LETTERS = 22

export function ThumbnailView({ thumbnail: { id, label, sketch, isOn, run } }: { thumbnail: Thumbnail }): ReactNode {
  return (
    <button
      type="button"
      className="thumbnail"
      data-id={id}
      aria-pressed={isOn}
      aria-label={label}
      title={label}
      onClick={run}
    >
      <canvas ref={(canvas) => void (canvas && paintSketch(canvas, sketch))} width={PIXELS} height={PIXELS} />
      <span>{shortened(label, MOST_LETTERS)}</span>
    </button>
  )
}
