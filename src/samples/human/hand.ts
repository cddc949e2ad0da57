import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Anatomy, Joint, Part } from '../sculpt/figure.ts'
import { type Frame, frameAt, loft, pointIn, type Section } from '../sculpt/loft.ts'
import { WRIST } from './arm.ts'

/** Metres from the wrist: toward the fingertips, out of the palm, and toward the thumb. */
type InHand = [along: number, palmward: number, thumbward: number]

interface Finger {
  name: string
  knuckle: InHand
  tip: InHand
  /** At the three joints and the tip. */
  radii: [number, number, number, number]
  filletMetres: number
}

const FINGERS: Finger[] = [
  {
    name: 'Thumb',
    knuckle: [0.022, 0.006, 0.016],
    tip: [0.104, 0.03, 0.066],
    radii: [0.017, 0.0125, 0.0102, 0.0085],
    filletMetres: 0.012,
  },
  {
    name: 'Index',
    knuckle: [0.092, 0, 0.03],
    tip: [0.174, 0.018, 0.044],
    radii: [0.0102, 0.0088, 0.0078, 0.0068],
    filletMetres: 0.006,
  },
  {
    name: 'Middle',
    knuckle: [0.096, -0.001, 0.008],
    tip: [0.186, 0.022, 0.011],
    radii: [0.0102, 0.009, 0.008, 0.007],
    filletMetres: 0.006,
  },
  {
    name: 'Ring',
    knuckle: [0.092, 0, -0.0135],
    tip: [0.175, 0.025, -0.021],
    radii: [0.0097, 0.0085, 0.0075, 0.0066],
    filletMetres: 0.006,
  },
  {
    name: 'Pinky',
    knuckle: [0.083, 0.003, -0.032],
    tip: [0.15, 0.024, -0.05],
    radii: [0.009, 0.0077, 0.0068, 0.006],
    filletMetres: 0.006,
  },
]

/** For the three joints and the tip, as shares of a finger's length: how far along, and how far its relaxed curl arches. */
const STATIONS = [
  [0, 0],
  [0.43, 0.065],
  [0.71, 0.055],
  [1, 0],
]

const palm = loft(
  WRIST,
  [0.02, 0.024],
  [
    [-0.02, 0, 0.015, -0.018, 0.018],
    [0.04, 0.002, 0.016, -0.038, 0.036],
    [0.102, 0.001, 0.0135, -0.041, 0.041],
  ],
)

function sculptFinger({ name, knuckle, tip, radii, filletMetres }: Finger): { joints: Joint[]; part: Part } {
  const origin = pointIn(WRIST, ...knuckle)
  const reach = vec3.subtract(newVec3(), pointIn(WRIST, ...tip), origin) as Vec3
  const length = vec3.length(reach)
  const frame: Frame = frameAt(origin, reach, WRIST.front)
  const sections = STATIONS.map(
    ([along, arch], at): Section => [along * length, -arch * length, radii[at], -radii[at], radii[at]],
  )
  const [, , baseRadius] = sections[0]
  const root: Section = [-2 * baseRadius, 0, baseRadius, -baseRadius, baseRadius]
  const names = ['LeftHand', ...[1, 2, 3].map((number) => `LeftHand${name}${number}`)]
  return {
    joints: sections.slice(0, 3).map(([along, side, radius], at) => ({
      name: names[at + 1],
      parent: names[at],
      position: pointIn(frame, along, side, 0),
      creaseMetres: radius,
      creaseNormal: frame.along,
    })),
    part: {
      shape: loft(frame, [2 * baseRadius, 1.3 * radii[3]], [root, ...sections]),
      filletMetres,
      skin: { joints: names, fadeMetres: 0.7 * filletMetres },
    },
  }
}

const fingers = FINGERS.map(sculptFinger)

export const hand: Anatomy = {
  joints: fingers.flatMap(({ joints }) => joints),
  parts: [
    { shape: palm, filletMetres: 0.006, skin: { joints: ['LeftForeArm', 'LeftHand'], fadeMetres: 0.01 } },
    ...fingers.map(({ part }) => part),
  ],
  inlays: [],
}
