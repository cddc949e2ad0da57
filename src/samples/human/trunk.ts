import type { Anatomy } from '../sculpt/figure.ts'
import { band, ellipsoid, frameAt, loft } from '../sculpt/loft.ts'

export const UPRIGHT = frameAt([0, 0, 0], [0, 1, 0], [0, 0, 1])

const torso = loft(
  UPRIGHT,
  [0.13, 0.09],
  [
    [0.835, 0, 0.1, -0.1, 0.06],
    [0.92, 0, 0.132, -0.11, 0.074],
    [0.98, 0, 0.136, -0.1, 0.082],
    [1.045, 0, 0.128, -0.078, 0.086],
    [1.11, 0, 0.119, -0.067, 0.088],
    [1.19, 0, 0.129, -0.077, 0.1],
    [1.28, 0, 0.147, -0.097, 0.114],
    [1.35, 0, 0.156, -0.105, 0.103],
    [1.41, 0, 0.154, -0.102, 0.075],
    [1.475, 0, 0.14, -0.09, 0.035],
  ],
)
const neck = loft(
  UPRIGHT,
  [0.05, 0.03],
  [
    [1.39, 0, 0.07, -0.095, 0.04],
    [1.46, 0, 0.052, -0.074, 0.032],
    [1.52, 0, 0.044, -0.058, 0.036],
    [1.63, 0, 0.048, -0.052, 0.052],
  ],
)
const chest = ellipsoid(frameAt([0.058, 1.335, 0.055], [0, 1, -0.25], [0.3, 0, 1]), 0.075, 0.078, 0.036)

export const trunk: Anatomy = {
  joints: [
    { name: 'Hips', parent: null, position: [0, 0.97, 0] },
    { name: 'Spine', parent: 'Hips', position: [0, 1.06, 0], creaseMetres: 0.07 },
    { name: 'Spine1', parent: 'Spine', position: [0, 1.17, 0], creaseMetres: 0.08 },
    { name: 'Spine2', parent: 'Spine1', position: [0, 1.28, -0.01], creaseMetres: 0.08 },
    { name: 'Neck', parent: 'Spine2', position: [0, 1.48, -0.02], creaseMetres: 0.035, creaseNormal: [0, 1, 0.4] },
    { name: 'Head', parent: 'Neck', position: [0, 1.575, -0.005], creaseMetres: 0.035, creaseNormal: [0, 1, 0.6] },
  ],
  parts: [
    { shape: torso, filletMetres: 0, skin: { joints: ['Hips', 'Spine', 'Spine1', 'Spine2', 'Neck'], fadeMetres: 0 } },
    { shape: chest, filletMetres: 0.03 },
    { shape: neck, filletMetres: 0.03, skin: { joints: ['Spine2', 'Neck', 'Head'], fadeMetres: 0.02 } },
  ],
  inlays: [
    band(frameAt([0, 1.085, 0], [0, 1, 0.12], [0, 0, 1]), 0, 0.012, 0.2),
    band(frameAt([0, 1.492, -0.015], [0, 1, 0.35], [0, 0, 1]), 0, 0.009, 0.085),
  ],
}
