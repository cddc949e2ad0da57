import { vec3 } from 'gl-matrix'
import { RADIANS_PER_DEGREE } from './scalar.ts'
import type { Quat, Vec3 } from './types.ts'

/** Within the rounding of single precision. */
const LOCKED = 1e-6

const degreesOf = (sine: number, cosine: number): number => Math.atan2(sine, cosine) / RADIANS_PER_DEGREE

/** Degrees about X, then Y, then Z. Of the angles that make this turn, those nearest the last, so that no curve jumps. */
export function anglesNear(last: Readonly<Vec3>, [x, y, z, w]: Readonly<Quat>): Vec3 {
  // At a right angle about Y, only the sum or only the difference of the others counts, and the other stays as it was.
  const [ofSum, ofDifference] = [Math.hypot(w - y, x + z), Math.hypot(w + y, z - x)]
  const halfSum = ofSum < LOCKED ? (last[2] + last[0]) / 2 : degreesOf(x + z, w - y)
  const halfDifference = ofDifference < LOCKED ? (last[2] - last[0]) / 2 : degreesOf(z - x, w + y)
  const [aboutX, aboutZ] = [halfSum - halfDifference, halfSum + halfDifference]
  const aboutY = 2 * degreesOf(ofDifference, ofSum) - 90
  const [plain, flipped] = [
    [aboutX, aboutY, aboutZ],
    [aboutX + 180, 180 - aboutY, aboutZ + 180],
  ].map((angles) => angles.map((angle, i) => angle + 360 * Math.round((last[i] - angle) / 360)) as Vec3)
  return vec3.distance(plain, last) <= vec3.distance(flipped, last) ? plain : flipped
}
