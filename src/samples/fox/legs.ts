import { UPRIGHT } from '../human/trunk.ts'
import type { Anatomy } from '../sculpt/figure.ts'
import { band, ellipsoid, frameAt, type Loft, loft } from '../sculpt/loft.ts'

const foreleg = loft(
  UPRIGHT,
  [0.015, 0.08],
  [
    [0.005, 0.05, 0.015, 0.16, 0.193],
    [0.07, 0.05, 0.0135, 0.155, 0.184],
    [0.14, 0.052, 0.016, 0.14, 0.177],
    [0.215, 0.055, 0.021, 0.12, 0.174],
    [0.28, 0.056, 0.027, 0.118, 0.2],
    [0.35, 0.053, 0.032, 0.125, 0.228],
    [0.44, 0.04, 0.028, 0.13, 0.215],
  ],
)
const hindLeg = loft(
  UPRIGHT,
  [0.015, 0.08],
  [
    [0.005, 0.056, 0.015, -0.228, -0.196],
    [0.07, 0.056, 0.013, -0.238, -0.208],
    [0.135, 0.057, 0.0145, -0.255, -0.214],
    [0.185, 0.058, 0.017, -0.226, -0.17],
    [0.25, 0.059, 0.026, -0.21, -0.112],
    [0.32, 0.055, 0.035, -0.24, -0.105],
    [0.38, 0.048, 0.037, -0.255, -0.12],
    [0.45, 0.035, 0.03, -0.24, -0.14],
  ],
)

const paw = (x: number, z: number): Loft => ellipsoid(frameAt([x, 0.011, z], [0, 0, 1], [0, 1, 0]), 0.032, 0.021, 0.018)
const sock = (z: number, metres: number): Loft =>
  band(frameAt([0.05, 0, z], [0, 1, 0.4], [0, 0, 1]), 0, 2 * metres, 0.13)

export const legs: Anatomy = {
  joints: [
    {
      name: 'LeftFrontUpLeg',
      parent: 'Chest',
      position: [0.055, 0.35, 0.19],
      creaseMetres: 0.07,
      creaseNormal: [0.3, -1, 0],
    },
    {
      name: 'LeftFrontLeg',
      parent: 'LeftFrontUpLeg',
      position: [0.055, 0.215, 0.142],
      creaseMetres: 0.035,
      creaseNormal: [0, -1, 0],
    },
    { name: 'LeftFrontFoot', parent: 'LeftFrontLeg', position: [0.05, 0.035, 0.174], creaseMetres: 0.02 },
    {
      name: 'LeftHindUpLeg',
      parent: 'Hips',
      position: [0.055, 0.38, -0.19],
      creaseMetres: 0.07,
      creaseNormal: [0.3, -1, 0],
    },
    {
      name: 'LeftHindLeg',
      parent: 'LeftHindUpLeg',
      position: [0.059, 0.255, -0.135],
      creaseMetres: 0.045,
      creaseNormal: [0, -1, -0.2],
    },
    {
      name: 'LeftHock',
      parent: 'LeftHindLeg',
      position: [0.057, 0.135, -0.235],
      creaseMetres: 0.025,
      creaseNormal: [0, -1, -0.3],
    },
    { name: 'LeftHindFoot', parent: 'LeftHock', position: [0.056, 0.035, -0.216], creaseMetres: 0.02 },
  ],
  parts: [
    {
      shape: foreleg,
      filletMetres: 0.025,
      skin: { joints: ['Chest', 'LeftFrontUpLeg', 'LeftFrontLeg', 'LeftFrontFoot'], fadeMetres: 0.025 },
    },
    { shape: paw(0.05, 0.187), filletMetres: 0.016, skin: { joints: ['LeftFrontFoot'], fadeMetres: 0.01 } },
    {
      shape: hindLeg,
      filletMetres: 0.025,
      skin: { joints: ['Hips', 'LeftHindUpLeg', 'LeftHindLeg', 'LeftHock', 'LeftHindFoot'], fadeMetres: 0.025 },
    },
    { shape: paw(0.056, -0.202), filletMetres: 0.016, skin: { joints: ['LeftHindFoot'], fadeMetres: 0.01 } },
  ],
  inlays: [sock(0.17, 0.12), sock(-0.22, 0.095)],
}
