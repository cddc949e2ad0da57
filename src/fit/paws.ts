import { Y_AXIS } from '../math/geometry.ts'
import { best, total, wholeNumbers } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { centroid } from './blends.ts'
import { Line } from './line.ts'
import { centred, type Region } from './paths.ts'
import { BOTH_SIDES, type Side, type Volume } from './volume.ts'

export interface Paws {
  /** Left, then right. */
  front: Vec3[]
  hind: Vec3[]
  arePlain: boolean
}

/** How high above the ground paws are sought, over the animal's height. A raised one is found by the later. */
const HEIGHT_SHARES = [0.07, 0.15, 0.25]

const halfOf =
  (volume: Volume, side: Side): Region =>
  (x) =>
    volume.outward(side, x) >= 0

/** What stands on the ground on each side falls in two groups, fore and hind. */
export function findPaws(volume: Volume): Paws {
  const sides = BOTH_SIDES.map((side) => {
    const tries = HEIGHT_SHARES.map((share) => pawsBelow(volume, side, 1 + share * volume.top))
    return tries.find(({ isPlain }) => isPlain) ?? tries[0]
  })
  return {
    front: sides.map(({ front }) => front),
    hind: sides.map(({ hind }) => hind),
    arePlain: sides.every(({ isPlain }) => isPlain),
  }
}

function pawsBelow(volume: Volume, side: Side, y: number): { front: Vec3; hind: Vec3; isPlain: boolean } {
  const low = volume.cells.map((cell) => volume.pointOf(cell)).filter((point) => point[1] <= y)
  const groups = groupsAlongZ(low.filter(([x]) => volume.outward(side, x) >= 0))
  // A tail or a muzzle that reaches the ground lies on the midline, and paws lie beside it.
  const weightOf = ([x]: Vec3): number => volume.outward(side, x) + 0.5
  const offMidline = (group: Vec3[]): number => total(group.map(weightOf)) / group.length
  const widest = Math.max(...groups.map(offMidline))
  const paws = groups
    .filter((group) => offMidline(group) > 0.55 * widest)
    .map((group) => centroid(group, weightOf))
    .filter((paw) => paw !== null)
  const length = volume.counts[2] - 2
  if (paws.length < 2 || paws[paws.length - 1][2] - paws[0][2] < 0.15 * length) {
    const usualAt = (share: number): Vec3 => [volume.midX + side * 0.25 * (volume.counts[0] - 3), y, share * length]
    return { front: usualAt(0.7), hind: usualAt(0.3), isPlain: false }
  }
  const split = best(wholeNumbers(1, paws.length - 1), (at) => paws[at][2] - paws[at - 1][2])
  // A drawing of an animal may show the far leg beside the near one.
  const pick = (group: Vec3[]): Vec3 => group[side > 0 && volume.isFlatAlong(0) ? 0 : group.length - 1]
  return { front: pick(paws.slice(split)), hind: pick(paws.slice(0, split)), isPlain: true }
}

/** From back to front, parted wherever a layer is empty. */
function groupsAlongZ(pointsByZ: Vec3[]): Vec3[][] {
  const groups: Vec3[][] = []
  pointsByZ.forEach((point, at) => {
    if (at === 0 || point[2] > pointsByZ[at - 1][2] + 1) groups.push([])
    groups[groups.length - 1].push(point)
  })
  return groups
}

/** The middle of a leg, from the height of the belly down to its paw. */
export function traceLeg(volume: Volume, paw: Vec3, side: Side, bellyY: number): Line {
  const rising: Vec3[] = []
  for (const y of wholeNumbers(paw[1], bellyY - 1)) {
    const [x, , z] = rising[rising.length - 1] ?? paw
    rising.push(centred(volume, [x, y, z], Y_AXIS, halfOf(volume, side)))
  }
  return new Line(rising.reverse()).smoothed()
}
