import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../math/types.ts'
import { centreLine, farthestFrom, type Region } from './paths.ts'
import { TAIL } from './templates.ts'
import type { Volume } from './volume.ts'

/** The joints of what grows from the rump into a region behind it, if that is long and slender enough to be a tail. */
export function findTail(volume: Volume, rump: Vec3, behind: Region, leastLength: number): Record<string, Vec3> {
  const region: Region = (x, y, z) => behind(x, y, z) || vec3.distance([x, y, z], rump) < 3
  const tip = farthestFrom(volume, rump, region)
  if (vec3.distance(rump, tip) < leastLength) return {}
  const line = centreLine(volume, rump, tip, region)
  // A cape or a hem is far wider than it is thick.
  const middle = line.at(line.length / 2)
  const width = volume.runFrom(middle, 0, 1) + volume.runFrom(middle, 0, -1)
  if (width > 5 * volume.depthAt(...middle) || width > line.length) return {}
  return Object.fromEntries(TAIL.map((name, at) => [name, line.at((0.97 * line.length * at) / (TAIL.length - 1))]))
}
