import './review-overlay.css'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { useView } from '../../viewport/view.ts'
import { frameStyleOf } from './frame.ts'

/** The names of the takes that are compared, or else the frame of the camera that is looked through. */
export function ReviewOverlay(): ReactNode {
  const { cameras, comparison, filming } = useView()
  const { chosen, isLookingThrough } = useStore(cameras.store)
  const { pair } = useStore(comparison.store)
  const picture = useStore(filming.store)
  if (pair)
    return (
      <div className="compared">
        <p>{pair[0].name}</p>
        <p>{pair[1].name}</p>
      </div>
    )
  return (
    isLookingThrough && (
      <div className="camera-frame">
        <figure style={frameStyleOf(picture)}>
          <figcaption>
            {chosen} · {picture.width} × {picture.height}
          </figcaption>
        </figure>
      </div>
    )
  )
}
