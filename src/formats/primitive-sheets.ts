// The surface of each primitive, in a box from -1 to 1 that is stretched to its size afterwards.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

/** Enough along a shape's length for it to bend when skinned. */
const RINGS = 16
const SEGMENTS = 24
const RINGS_IN_A_DOME = 8
/** A squat box is more likely to be stood on than bent, so it has few cells. */
const CELLS_ACROSS_A_BOX = 4
/** The thickness of a table's top and legs, as a share of its shortest side. */
const TABLE_THICKNESS = 0.08
const BOX_FACES = ['0154', '2673', '0231', '4576', '0462', '1375']

export interface SurfacePoint {
  position: Vec3
  /** Of any length. */
  normal: Vec3
}

/** Seen from outside, its rows run to the right and follow one another upward. */
export type Sheet = SurfacePoint[][]

/** A point of a line that is turned about Y, and its normal. */
type ProfilePoint = readonly [radius: number, y: number, outward: number, upward: number]

/** Each takes half of the shape's size. */
export const SHEETS = {
  box: (half: Vec3): Sheet[] => {
    const [, middle, longest] = half.toSorted((a, b) => a - b)
    const cell = Math.max(longest / RINGS, middle / CELLS_ACROSS_A_BOX)
    return BOX_FACES.map((bits) => face(cornersOf(bits), half, cell))
  },
  table: (half: Vec3): Sheet[] => {
    const [x, y, z] = half.map((each) => (TABLE_THICKNESS * Math.min(...half)) / each)
    const leg = (left: number, front: number): Sheet[] =>
      block([left * (1 - 2 * x), -y, front * (1 - 2 * z)], [x, 1 - y, z])
    return [block([0, 1 - y, 0], [1, y, 1]), leg(-1, -1), leg(-1, 1), leg(1, -1), leg(1, 1)].flat()
  },
  ramp: (half: Vec3): Sheet[] =>
    ['0154', '0671', '4576', '0466', '1755'].map((bits) => face(cornersOf(bits), half, Math.max(...half))),
  plane: (half: Vec3): Sheet[] => {
    const corners = cornersOf('0132').map(([x, y]): Vec3 => [x, y, 0])
    return [face(corners, half, Math.max(half[0], half[1]) / RINGS)]
  },
  sphere: (): Sheet[] => [turned([...dome(-1, 1), ...dome(1, 1)])],
  capsule: ([x, y, z]: Vec3): Sheet[] => {
    const domeHeight = Math.min(1, x / y, z / y)
    const side = steps(RINGS).map((share): ProfilePoint => [1, (2 * share - 1) * (1 - domeHeight), 1, 0])
    return [turned([...dome(-1, domeHeight), ...side, ...dome(1, domeHeight)])]
  },
  cylinder: (): Sheet[] => [disc(-1), turned(steps(RINGS).map((share) => [1, 2 * share - 1, 1, 0])), disc(1)],
  cone: (): Sheet[] => [disc(-1), turned(steps(RINGS).map((share) => [1 - share, 2 * share - 1, 2, 1]))],
}

/** From 0 to 1, with both ends. */
function steps(count: number): number[] {
  return Array.from({ length: count + 1 }, (_, step) => step / count)
}

/** Each digit is a corner of the box, whose bits say which of x, y and z are high. */
function cornersOf(digits: string): Vec3[] {
  return [...digits].map((bits) => [0, 1, 2].map((axis) => ((Number(bits) >> axis) & 1 ? 1 : -1)) as Vec3)
}

/** The corners go anticlockwise, and a triangle has its last twice. `cell` is a half size too. */
function face([a, b, c, d]: readonly Vec3[], half: Vec3, cell: number): Sheet {
  const between = (from: Vec3, to: Vec3, share: number): Vec3 => vec3.lerp(newVec3(), from, to, share) as Vec3
  const [across, up] = [b, d].map((corner) => vec3.subtract(newVec3(), corner, a))
  const normal = vec3.cross(newVec3(), across, up) as Vec3
  const [columns, rows] = [across, up].map((side) =>
    Math.ceil(Math.max(...half.filter((_, axis) => side[axis])) / cell),
  )
  return steps(rows).map((y) =>
    steps(columns).map((x) => ({ position: between(between(a, b, x), between(d, c, x), y), normal })),
  )
}

function block(centre: Vec3, half: Vec3): Sheet[] {
  const placed = (corner: Vec3): Vec3 => corner.map((side, axis) => centre[axis] + side * half[axis]) as Vec3
  return BOX_FACES.map((bits) => face(cornersOf(bits).map(placed), half, 1))
}

function turned(profile: readonly ProfilePoint[]): Sheet {
  const angles = steps(SEGMENTS).map((share) => (share % 1) * 2 * Math.PI)
  return profile.map(([radius, y, outward, upward]) =>
    angles.map((angle) => ({
      position: [radius * Math.sin(angle), y, radius * Math.cos(angle)],
      normal: [outward * Math.sin(angle), upward, outward * Math.cos(angle)],
    })),
  )
}

function disc(end: 1 | -1): Sheet {
  const profile = steps(2).map((radius): ProfilePoint => [radius, end, 0, end])
  return turned(end < 0 ? profile : profile.reverse())
}

function dome(end: 1 | -1, height: number): ProfilePoint[] {
  const profile = steps(RINGS_IN_A_DOME).map((share): ProfilePoint => {
    // Two sines, so that the pole and the rim are both exact.
    const [radius, rise] = [share, 1 - share].map((part) => Math.sin((part * Math.PI) / 2))
    return [radius, end * (1 - height + height * rise), radius, (end * rise) / height]
  })
  return end < 0 ? profile : profile.reverse()
}
