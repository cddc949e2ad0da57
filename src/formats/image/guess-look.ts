// What a picture's pixels say about how it should be drawn.
import type { AlphaMode } from './cut-out-glb.ts'
import type { Picture } from './read-picture.ts'
import { LEAST_VISIBLE_ALPHA, type Silhouette } from './silhouette.ts'

/** A sprite may have a see-through shadow, but smoothed edges have many more opacities. */
const PIXEL_ART = { mostPixelsASide: 128, mostColours: 96, mostOpacities: 3 }
/** glTF's cutoff for a mask. */
const SOLID_ALPHA = 128
const SOFT_EDGE_PIXELS = 3
const MOST_SHEER_SHARE = 0.02

export function isPixelArt({ rgba }: Picture, { width, height }: Silhouette): boolean {
  if (!rgba || Math.max(width, height) > PIXEL_ART.mostPixelsASide) return false
  const colours = new Set<number>()
  const opacities = new Set<number>()
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] < LEAST_VISIBLE_ALPHA) continue
    colours.add((rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2])
    opacities.add(rgba[at + 3])
  }
  return colours.size <= PIXEL_ART.mostColours && opacities.size <= PIXEL_ART.mostOpacities
}

/**
 * A mask writes depth, so parts overlap properly from any side and in any engine.
 * Blending is kept for what a mask would lose: faint pixels that are no mere edge, as in glass, wings or a glow.
 */
export function alphaModeOf({ rgba, width }: Picture): AlphaMode {
  if (!rgba) return 'OPAQUE'
  const steps = Array.from({ length: SOFT_EDGE_PIXELS }, (_, at) => 4 * (at + 1))
  const neighbours = steps.flatMap((step) => [step, -step, step * width, -step * width])
  let [visible, sheer, leastAlpha] = [0, 0, 255]
  const isByASolid = (at: number): boolean => neighbours.some((step) => rgba[at + step] >= SOLID_ALPHA)
  for (let at = 3; at < rgba.length; at += 4) {
    leastAlpha = Math.min(leastAlpha, rgba[at])
    if (rgba[at] < LEAST_VISIBLE_ALPHA) continue
    visible++
    if (rgba[at] < SOLID_ALPHA && !isByASolid(at)) sheer++
  }
  if (leastAlpha === 255) return 'OPAQUE'
  return sheer > visible * MOST_SHEER_SHARE ? 'BLEND' : 'MASK'
}
