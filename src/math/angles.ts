import { vec3 } from 'gl-matrix'
import { clamp, RADIANS_PER_DEGREE } from './scalar.ts'
import type { Quat, Vec3 } from './types.ts'

/** Degrees about X, then Y, then Z. Of the angles that make this turn, those nearest the last, so that no curve jumps. */
export function anglesNear(last: Readonly<Vec3>, [x, y, z, w]: Readonly<Quat>): Vec3 {
  const [aboutX, aboutY, aboutZ] = [
    Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
    Math.asin(clamp(2 * (w * y - z * x), -1, 1)),
    Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
  ].map((radians) => radians / RADIANS_PER_DEGREE)
  const [plain, flipped] = [
    [aboutX, aboutY, aboutZ],
    [aboutX + 180, 180 - aboutY, aboutZ + 180],
  ].map((angles) => angles.map((angle, i) => angle + 360 * Math.round((last[i] - angle) / 360)) as Vec3)
  return vec3.distance(plain, last) <= vec3.distance(flipped, last) ? plain : flipped
}
