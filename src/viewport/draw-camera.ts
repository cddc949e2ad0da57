import { vec3 } from 'gl-matrix'
import { shotThrough } from '../editor/shot.ts'
import type { Studio } from '../editor/studio.ts'
import type { Handle } from '../interaction/handle.ts'
import { newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { PALETTE } from '../panels/palette.ts'
import type { Overlay } from './overlay.ts'

/** From the lens to a corner of the frame, in knob radii. */
const EDGE_LENGTH = 9
/** Round the frame, and over the peak that marks its top. */
const OUTLINE = [
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
  [1, 1],
  [0.4, 1],
  [0, 1.6],
  [-0.4, 1],
]
const CORNERS = 4

const [point, before] = [newVec3(), newVec3()]

/** A camera's body is the pyramid of what it sees. */
export function drawCamera(
  overlay: Overlay,
  { editor, cameras, filming }: Studio,
  { ref }: Handle,
  radius: number,
): void {
  const shot = shotThrough(editor.evaluators, ref.actor)
  if (!shot) return
  const aspect = filming.state.width / filming.state.height
  const colour = ref.actor === cameras.state.chosen ? PALETTE.accent : PALETTE.quietText
  const halfHeight = Math.tan((shot.fovDegrees * RADIANS_PER_DEGREE) / 2)
  const depth = (EDGE_LENGTH * radius) / Math.hypot(halfHeight * aspect, halfHeight, 1)
  for (const [i, [x, y]] of OUTLINE.entries()) {
    vec3.transformQuat(point, vec3.set(point, x * halfHeight * aspect, y * halfHeight, -1), shot.rotation)
    vec3.scaleAndAdd(point, shot.position, point, depth)
    if (i < CORNERS) overlay.line(shot.position, point, 0.08 * radius, colour, 0.7)
    if (i > 0) overlay.line(before, point, 0.11 * radius, colour, 1)
    vec3.copy(before, point)
  }
}
