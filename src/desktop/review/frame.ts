import type { Viewport } from '../mouse/pins.ts'

/** Of the viewport. The rest shows what is about to come into the picture. */
const FRAME_SHARE = 0.84

/** The size of a picture's frame in the viewport. */
export function frameIn(viewport: Viewport, picture: Viewport): Viewport {
  const scale = FRAME_SHARE * Math.min(viewport.width / picture.width, viewport.height / picture.height)
  return { width: scale * picture.width, height: scale * picture.height }
}

/** The same size for CSS, inside a container that is the viewport's size. */
export const frameStyleOf = ({ width, height }: Viewport): { width: string; aspectRatio: number } => ({
  width: `calc(${FRAME_SHARE} * min(100cqw, ${width / height} * 100cqh))`,
  aspectRatio: width / height,
})
