import type { Pen } from '../interaction/tools/tool.ts'
import { NO_TURN } from '../math/geometry.ts'
import { PALETTE } from '../panels/palette.ts'
import type { RadiusAt } from './draw-skeleton.ts'
import type { Overlay } from './overlay.ts'

export function overlayPen(overlay: Overlay, radiusAt: RadiusAt): Pen {
  return {
    line: (from, to, tone) => overlay.line(from, to, 0.13 * radiusAt(to), PALETTE[tone], 1),
    dot(at, size, tone) {
      overlay.knobs.sphere.put(at, NO_TURN, (size + 0.2) * radiusAt(at), PALETTE.backdrop, 1).form(1)
      overlay.knobs.sphere.put(at, NO_TURN, size * radiusAt(at), PALETTE[tone], 1).form(1)
    },
    mark: (at, size, tone) => overlay.knobs.diamond.put(at, NO_TURN, size * radiusAt(at), PALETTE[tone], 1).form(1),
  }
}
