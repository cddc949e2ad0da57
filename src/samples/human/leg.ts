import type { Anatomy } from '../sculpt/figure.ts'
import { band, ellipsoid, frameAt, loft } from '../sculpt/loft.ts'
import { UPRIGHT } from './trunk.ts'

const limb = loft(
  UPRIGHT,
  [0.04, 0.13],
  [
    [0.03, 0.1, 0.03, -0.056, 0.024],
    [0.12, 0.1, 0.026, -0.048, 0.014],
    [0.23, 0.101, 0.036, -0.056, 0.021],
    [0.35, 0.103, 0.051, -0.074, 0.036],
    [0.44, 0.099, 0.046, -0.051, 0.048],
    [0.5, 0.097, 0.046, -0.038, 0.061],
    [0.58, 0.097, 0.054, -0.044, 0.072],
    [0.7, 0.095, 0.069, -0.064, 0.085],
    [0.82, 0.09, 0.076, -0.082, 0.083],
    [0.91, 0.078, 0.077, -0.092, 0.07],
    [1.04, 0.055, 0.07, -0.075, 0.06],
  ],
)
const kneecap = ellipsoid(frameAt([0.097, 0.505, 0.04], [0, 1, 0.15], [0, 0, 1]), 0.04, 0.03, 0.021)

// The foot's frame runs toward the toes, so its back is the sole and its front the instep.
const FOOT = frameAt([0.1, 0, -0.015], [0.06, 0, 1], [0, 1, 0])
const foot = loft(
  FOOT,
  [0.034, 0.045],
  [
    [-0.06, 0, 0.029, -0.012, 0.058],
    [0.025, 0, 0.031, -0.008, 0.086],
    [0.075, 0, 0.038, -0.012, 0.062],
    [0.125, 0, 0.045, -0.012, 0.039],
    [0.198, 0.008, 0.036, -0.008, 0.028],
  ],
)

export const leg: Anatomy = {
  joints: [
    {
      name: 'LeftUpLeg',
      parent: 'Hips',
      position: [0.088, 0.915, 0.003],
      creaseMetres: 0.075,
      creaseNormal: [0.5, -1, 0],
    },
    { name: 'LeftLeg', parent: 'LeftUpLeg', position: [0.094, 0.495, 0.016], creaseMetres: 0.05 },
    {
      name: 'LeftFoot',
      parent: 'LeftLeg',
      position: [0.1, 0.08, -0.016],
      creaseMetres: 0.03,
      creaseNormal: [0, -1, 0.3],
    },
    {
      name: 'LeftToeBase',
      parent: 'LeftFoot',
      position: [0.108, 0.018, 0.115],
      creaseMetres: 0.022,
      creaseNormal: [0, 0, 1],
    },
    { name: 'LeftToe_End', parent: 'LeftToeBase', position: [0.112, 0.018, 0.18] },
  ],
  parts: [
    {
      shape: limb,
      filletMetres: 0.025,
      skin: { joints: ['Hips', 'LeftUpLeg', 'LeftLeg', 'LeftFoot'], fadeMetres: 0.04 },
    },
    { shape: kneecap, filletMetres: 0.015 },
    { shape: foot, filletMetres: 0.025, skin: { joints: ['LeftLeg', 'LeftFoot', 'LeftToeBase'], fadeMetres: 0.02 } },
  ],
  inlays: [band(frameAt([0.1, 0.125, -0.016], [0, 1, 0], [0, 0, 1]), 0, 0.009, 0.06)],
}
