import type { Anatomy, Joint } from '../sculpt/figure.ts'
import { band, ellipsoid, frameAt, loft, type Section } from '../sculpt/loft.ts'

/** It runs toward the nose, so its back is the belly and its front the spine. */
const LENGTHWISE = frameAt([0, 0, 0], [0, 0, 1], [0, 1, 0])
const NECK = frameAt([0, 0.37, 0.17], [0, 1, 0.65], [0, 0, 1])

const body = loft(
  LENGTHWISE,
  [0.07, 0.08],
  [
    [-0.27, 0, 0.052, 0.33, 0.44],
    [-0.19, 0, 0.064, 0.32, 0.455],
    [-0.1, 0, 0.058, 0.325, 0.45],
    [0, 0, 0.067, 0.29, 0.443],
    [0.1, 0, 0.077, 0.26, 0.452],
    [0.18, 0, 0.074, 0.262, 0.462],
    [0.27, 0, 0.058, 0.3, 0.45],
  ],
)
const neck = loft(
  NECK,
  [0.05, 0.04],
  [
    [-0.06, 0, 0.055, -0.06, 0.07],
    [0.04, 0, 0.066, -0.066, 0.085],
    [0.13, 0, 0.053, -0.05, 0.058],
    [0.25, 0, 0.044, -0.044, 0.044],
  ],
)

/** From the rump to the tip, with a joint at each. */
const BRUSH: [z: number, y: number, radius: number][] = [
  [-0.255, 0.418, 0.024],
  [-0.32, 0.398, 0.029],
  [-0.39, 0.368, 0.044],
  [-0.46, 0.346, 0.057],
  [-0.53, 0.34, 0.061],
  [-0.6, 0.35, 0.053],
  [-0.67, 0.375, 0.033],
  [-0.74, 0.41, 0.007],
]
const tail = loft(
  LENGTHWISE,
  [0.012, 0.02],
  [[-0.2, 0.415, 0.024], ...BRUSH]
    .toReversed()
    .map(([z, y, radius]): Section => [z, 0, radius, y - radius, y + radius]),
)
const tailJoints = BRUSH.map(
  ([z, y], at): Joint => ({
    name: `Tail${at + 1}`,
    parent: at === 0 ? 'Hips' : `Tail${at}`,
    position: [0, y, z],
    creaseMetres: at === 0 ? 0.03 : 0.06,
    creaseNormal: [0, 0, -1],
  }),
)

export const trunk: Anatomy = {
  joints: [
    { name: 'Hips', parent: null, position: [0, 0.4, -0.18] },
    { name: 'Spine', parent: 'Hips', position: [0, 0.405, -0.09], creaseMetres: 0.07 },
    { name: 'Spine1', parent: 'Spine', position: [0, 0.4, 0.01], creaseMetres: 0.08 },
    { name: 'Chest', parent: 'Spine1', position: [0, 0.395, 0.11], creaseMetres: 0.08 },
    { name: 'Neck', parent: 'Chest', position: [0, 0.44, 0.215], creaseMetres: 0.07, creaseNormal: NECK.along },
    { name: 'Head', parent: 'Neck', position: [0, 0.54, 0.28], creaseMetres: 0.045 },
    ...tailJoints,
  ],
  parts: [
    { shape: body, filletMetres: 0, skin: { joints: ['Hips', 'Spine', 'Spine1', 'Chest'], fadeMetres: 0 } },
    { shape: neck, filletMetres: 0.04, skin: { joints: ['Chest', 'Neck', 'Head'], fadeMetres: 0.03 } },
    {
      shape: tail,
      filletMetres: 0.025,
      skin: { joints: ['Hips', ...tailJoints.slice(0, -1).map(({ name }) => name)], fadeMetres: 0.02 },
    },
  ],
  inlays: [
    band(NECK, 0.115, 0.012, 0.09),
    ellipsoid(frameAt([0, 0.41, -0.74], [0, 0.4, -1], [0, 1, 0]), 0.13, 0.1, 0.1),
  ],
}
