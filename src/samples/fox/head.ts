import type { Anatomy } from '../sculpt/figure.ts'
import { band, ellipsoid, frameAt, loft, pointIn } from '../sculpt/loft.ts'

const SKULL = frameAt([0, 0.572, 0.31], [0, -0.15, 1], [0, 1, 0])
const EAR = frameAt([0.034, 0.595, 0.292], [0.38, 1, -0.03], [0.3, 0, 1])

const skull = loft(
  SKULL,
  [0.06, 0.014],
  [
    [-0.065, 0, 0.054, -0.048, 0.048],
    [0, 0, 0.061, -0.05, 0.051],
    [0.04, 0, 0.049, -0.047, 0.038],
    [0.075, 0, 0.028, -0.042, 0.009],
    [0.11, 0, 0.018, -0.037, -0.003],
    [0.145, 0, 0.012, -0.03, -0.007],
  ],
)
const cheek = loft(
  frameAt([0.025, 0.558, 0.32], [1, -0.3, -0.45], [0, 1, 0]),
  [0.01, 0.008],
  [
    [0, 0, 0.035, -0.03, 0.03],
    [0.035, 0, 0.025, -0.022, 0.022],
    [0.072, 0, 0.006, -0.005, 0.006],
  ],
)
const ear = loft(
  EAR,
  [0.01, 0.008],
  [
    [-0.01, 0, 0.026, -0.018, 0.012],
    [0.04, 0, 0.03, -0.015, 0.009],
    [0.08, 0, 0.018, -0.009, 0.007],
    [0.115, 0, 0.005, -0.004, 0.005],
  ],
)

const nose = ellipsoid(frameAt(pointIn(SKULL, 0.146, 0, -0.012), SKULL.along, SKULL.front), 0.016, 0.016, 0.015)
const eye = ellipsoid(frameAt([0.031, 0.585, 0.36], [0.8, 0.42, -0.65], [0.6, 0.3, 0.8]), 0.016, 0.0058, 0.03)

export const head: Anatomy = {
  joints: [
    { name: 'Nose', parent: 'Head', position: pointIn(SKULL, 0.14, 0, -0.018) },
    {
      name: 'LeftEar',
      parent: 'Head',
      position: pointIn(EAR, 0.02, 0, 0),
      creaseMetres: 0.02,
      creaseNormal: EAR.along,
    },
  ],
  parts: [
    { shape: skull, filletMetres: 0.025, skin: { joints: ['Head'], fadeMetres: 0.025 } },
    { shape: cheek, filletMetres: 0.018, skin: { joints: ['Head'], fadeMetres: 0.01 } },
    { shape: ear, filletMetres: 0.014, skin: { joints: ['Head', 'LeftEar'], fadeMetres: 0.01 } },
  ],
  inlays: [nose, eye, band(EAR, 0.1, 0.06, 0.04)],
  details: [ellipsoid(frameAt([0.03, 0.585, 0.36], [0, 1, 0], [0, 0, 1]), 0.02, 0.025, 0.025)],
}
