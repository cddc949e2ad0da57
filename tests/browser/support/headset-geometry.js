import { expect } from '@playwright/test'
import { quat, vec3 } from 'gl-matrix'

export const NO_TURN = [0, 0, 0, 1]
export const UP = [0, 1, 0]

export const add = (a, b) => vec3.add([], a, b)
export const subtract = (a, b) => vec3.subtract([], a, b)
export const mix = (a, b, share) => vec3.lerp([], a, b, share)
export const turned = (vector, rotation) => vec3.transformQuat([], vector, rotation)
export const turnAbout = (axis, degrees) => quat.setAxisAngle([], vec3.normalize([], axis), (degrees * Math.PI) / 180)
export const mmApart = (a, b) => vec3.distance(a, b) * 1000
export const degreesApart = (a, b) => (2 * Math.acos(Math.min(Math.abs(quat.dot(a, b)), 1)) * 180) / Math.PI

export function expectNear(actual, expected, millimetres = 1) {
  expect(mmApart(actual, expected), `millimetres from [${actual}] to [${expected}]`).toBeLessThan(millimetres)
}
