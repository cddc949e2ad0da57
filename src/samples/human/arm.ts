import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Anatomy } from '../sculpt/figure.ts'
import { band, frameAt, loft, pointIn } from '../sculpt/loft.ts'

// Half way between hanging and level, so that the shoulder has to deform only a little for either.
const DROOP_RADIANS = 42 * RADIANS_PER_DEGREE
const ELBOW_METRES = 0.285
const WRIST_METRES = 0.535

// The side axis points the way that the palm faces.
const ARM = frameAt([0.168, 1.402, -0.018], [Math.cos(DROOP_RADIANS), -Math.sin(DROOP_RADIANS), 0], [0, 0, 1])
export const WRIST = frameAt(pointIn(ARM, WRIST_METRES, 0, 0.012), ARM.along, ARM.front)

const yoke = loft(
  frameAt([0, 1.455, -0.028], [1, -0.27, 0.05], [0, 0, 1]),
  [0.02, 0.03],
  [
    [0, 0, 0.046, -0.04, 0.04],
    [0.09, 0, 0.034, -0.045, 0.045],
    [0.185, 0, 0.039, -0.046, 0.046],
  ],
)
const limb = loft(
  ARM,
  [0.06, 0.02],
  [
    [-0.04, 0, 0.047, -0.051, 0.051],
    [0.05, -0.003, 0.047, -0.051, 0.048],
    [0.13, 0, 0.042, -0.052, 0.041],
    [0.2, 0, 0.039, -0.052, 0.032],
    [ELBOW_METRES, 0, 0.033, -0.053, 0.015],
    [0.35, 0, 0.036, -0.048, 0.028],
    [0.44, 0, 0.025, -0.028, 0.033],
    [0.515, 0, 0.017, -0.014, 0.035],
    [0.565, 0, 0.015, -0.013, 0.037],
  ],
)

export const arm: Anatomy = {
  joints: [
    { name: 'LeftShoulder', parent: 'Spine2', position: [0.035, 1.435, -0.005] },
    { name: 'LeftArm', parent: 'LeftShoulder', position: ARM.origin, creaseMetres: 0.07, creaseNormal: [1, -0.35, 0] },
    { name: 'LeftForeArm', parent: 'LeftArm', position: pointIn(ARM, ELBOW_METRES, 0, -0.02), creaseMetres: 0.04 },
    { name: 'LeftHand', parent: 'LeftForeArm', position: WRIST.origin, creaseMetres: 0.032 },
  ],
  parts: [
    { shape: yoke, filletMetres: 0.03, skin: { joints: ['LeftShoulder'], fadeMetres: 0.05 } },
    {
      shape: limb,
      filletMetres: 0.022,
      skin: { joints: ['LeftShoulder', 'LeftArm', 'LeftForeArm', 'LeftHand'], fadeMetres: 0.04 },
    },
  ],
  inlays: [band(WRIST, -0.022, 0.009, 0.05)],
}
