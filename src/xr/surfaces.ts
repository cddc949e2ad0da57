import type { Widget } from '../interaction/room/widgets.ts'
import type { Vec3 } from '../math/types.ts'

/** A widget that can find out where its panel has put it. */
export interface Surface extends Widget {
  measure(): void
}

/** Every widget now mounted in the headset. */
export const surfaces = new Set<Surface>()

export function locateButton(id: string): Vec3 | null {
  const surface = [...surfaces].find((each) => each.id === id)
  surface?.measure()
  return surface?.isShown ? [...surface.centre] : null
}
