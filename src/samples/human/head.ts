import type { Anatomy } from '../sculpt/figure.ts'
import { ellipsoid, frameAt, loft } from '../sculpt/loft.ts'
import { UPRIGHT } from './trunk.ts'

const skull = ellipsoid(frameAt([0, 1.668, 0.003], [0, 1, -0.2], [0, 0, 1]), 0.081, 0.073, 0.093)
const face = loft(
  UPRIGHT,
  [0.03, 0.06],
  [
    [1.526, 0, 0.026, 0.04, 0.092],
    [1.57, 0, 0.05, -0.008, 0.094],
    [1.615, 0, 0.063, -0.035, 0.096],
    [1.665, 0, 0.066, -0.04, 0.094],
    [1.725, 0, 0.064, -0.04, 0.09],
  ],
)
const eyeHollow = ellipsoid(frameAt([0.034, 1.643, 0.101], [0, 1, 0], [0.4, 0, 1]), 0.014, 0.024, 0.014)
const nose = loft(
  UPRIGHT,
  [0.009, 0.012],
  [
    [1.597, 0, 0.014, 0.08, 0.117],
    [1.63, 0, 0.008, 0.08, 0.104],
    [1.672, 0, 0.007, 0.07, 0.088],
  ],
)
const ear = ellipsoid(frameAt([0.069, 1.632, 0.002], [0.15, 1, -0.2], [-0.35, 0, 1]), 0.024, 0.007, 0.014)
const eye = ellipsoid(frameAt([0.031, 1.641, 0.084], [0, 1, 0], [0.2, 0, 1]), 0.0085, 0.0065, 0.04)

export const head: Anatomy = {
  joints: [{ name: 'HeadTop_End', parent: 'Head', position: [0, 1.75, -0.005] }],
  parts: [
    { shape: skull, filletMetres: 0.015, skin: { joints: ['Head'], fadeMetres: 0.015 } },
    { shape: face, filletMetres: 0.018, skin: { joints: ['Head'], fadeMetres: 0.015 } },
    { shape: eyeHollow, filletMetres: 0.018, carves: true },
    { shape: nose, filletMetres: 0.01 },
    { shape: ear, filletMetres: 0.008 },
  ],
  inlays: [eye],
}
