// A doll's head: an egg with a small nose, and the hair and a calm face inlaid.
import type { Anatomy } from '../sculpt/figure.ts'
import { band, ellipsoid, frameAt, type Loft, loft } from '../sculpt/loft.ts'
import { UPRIGHT } from './trunk.ts'

const egg = loft(
  UPRIGHT,
  [0.065, 0.075],
  [
    [1.526, 0, 0.044, 0.02, 0.104],
    [1.57, 0, 0.057, -0.02, 0.095],
    [1.61, 0, 0.067, -0.05, 0.094],
    [1.665, 0, 0.072, -0.07, 0.093],
    [1.74, 0, 0.07, -0.07, 0.092],
  ],
)
const nose = loft(
  UPRIGHT,
  [0.013, 0.02],
  [
    [1.592, 0, 0.013, 0.075, 0.113],
    [1.622, 0, 0.009, 0.075, 0.104],
    [1.67, 0, 0.008, 0.07, 0.086],
  ],
)

const skull = ellipsoid(frameAt([0, 1.666, -0.008], [0, 1, -0.45], [0, 0, 1]), 0.082, 0.078, 0.094)
const knot = ellipsoid(frameAt([0, 1.72, -0.085], [0, 1, -1], [0, 0, 1]), 0.027, 0.033, 0.033)
// The slant to the side, once mirrored, makes a centre parting.
const hair = band(frameAt([0, 1.712, 0.078], [0.36, 1, -0.72], [0, 0, 1]), 0.1, 0.2, 0.2)

/** A brush stroke across the face, from one x to another, that sags in the middle. */
function stroke(fromX: number, toX: number, y: number, sagMetres: number): Loft {
  const halfWidth = 0.0027
  return loft(
    frameAt([0, y, 0.09], [1, 0, 0], [0, 0, 1]),
    [halfWidth, halfWidth],
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      fromX + share * (toX - fromX),
      4 * share * (1 - share) * sagMetres,
      halfWidth,
      -0.05,
      0.05,
    ]),
  )
}

export const head: Anatomy = {
  joints: [{ name: 'HeadTop_End', parent: 'Head', position: [0, 1.75, -0.005] }],
  parts: [
    { shape: egg, filletMetres: 0.026, skin: { joints: ['Head'], fadeMetres: 0.015 } },
    { shape: nose, filletMetres: 0.014 },
    { shape: skull, filletMetres: 0.012 },
    { shape: knot, filletMetres: 0.01 },
  ],
  inlays: [hair, stroke(0.0185, 0.051, 1.638, 0.0055), stroke(-0.016, 0.016, 1.577, 0.004)],
  details: [ellipsoid(frameAt([0, 1.615, 0.09], [0, 1, 0], [0, 0, 1]), 0.06, 0.068, 0.05)],
}
