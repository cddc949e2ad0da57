// A walk along +Z, from standing to standing. Planted feet are keyed under the surface, and `ground` finds their height and tilt.
import type { Command, Pose, Vec3 } from '../../index.ts'
import { placeKey, shifted, turnKey, turnOf, valueKey } from '../keys.ts'
import { courseHeight } from './course.ts'

/** Where each ankle comes down, left and right in turn. It starts on the first two. */
const STRIDE_Z = [0, 0, 0.5, 1.08, 1.64, 2.2, 2.75, 3.3, 3.32]
export const STEP_SECONDS = 0.64
const SWING_SECONDS = 0.52
const SETTLE_SECONDS = 1.3 * STEP_SECONDS
const HALF_TRACK_METRES = 0.085
const BURIED_METRES = 0.005
const LIFT_METRES = 0.045

interface Footfall {
  side: 'left' | 'right'
  outward: number
  time: number
  ground: Vec3
}

const FOOTFALLS = STRIDE_Z.map((z, index): Footfall => {
  const outward = index % 2 === 0 ? 1 : -1
  const x = outward * HALF_TRACK_METRES
  const time = Math.max(index - 0.3, 0) * STEP_SECONDS
  return { side: outward > 0 ? 'left' : 'right', outward, time, ground: [x, courseHeight(x, z), z] }
})
const LAST = FOOTFALLS[FOOTFALLS.length - 1]

export function walkKeys(rest: Pose): Command[] {
  const standing = (time: number, [a, b]: Footfall[]): Command[] =>
    bodyKeys(rest, time, [0, Math.min(a.ground[1], b.ground[1]) - 0.012, a.ground[2] + 0.01], 0, 0)
  return [
    ...standing(0, FOOTFALLS),
    ...FOOTFALLS.slice(2).flatMap((to, index) => {
      const [from, support] = FOOTFALLS.slice(index)
      return [...swingKeys(rest, from, to), ...strideKeys(rest, from, support, to)]
    }),
    ...standing(LAST.time + SETTLE_SECONDS, FOOTFALLS.slice(-2)),
    turnKey('head', 0, [4, 0, 0]),
    turnKey('head', 1, [13, 0, 0]),
    turnKey('head', LAST.time - STEP_SECONDS, [12, 0, 0]),
    turnKey('head', LAST.time + SETTLE_SECONDS, [-3, -25, 0]),
  ]
}

function swingKeys({ controls }: Pose, from: Footfall, to: Footfall): Command[] {
  const [target, roll] = [`${to.side}Leg.target`, `${to.side}Leg.roll`]
  const ankleHeight = controls[target].position[1]
  const leaves = to.time - SWING_SECONDS
  const planted = ({ ground }: Footfall): Vec3 => shifted(ground, [0, ankleHeight - BURIED_METRES, 0])
  const lifted = (share: number, height: number): Vec3 => [
    to.ground[0],
    ankleHeight + height,
    from.ground[2] + share * (to.ground[2] - from.ground[2]),
  ]
  const highest = Math.max(from.ground[1], to.ground[1])
  const [push, strike] = [to === FOOTFALLS[2] ? 15 : 34, to === LAST ? -4 : -14]
  return [
    placeKey(target, leaves, planted(from)),
    placeKey(target, leaves + 0.35 * SWING_SECONDS, lifted(0.26, 0.2 * from.ground[1] + 0.8 * highest + LIFT_METRES)),
    placeKey(target, leaves + 0.7 * SWING_SECONDS, lifted(0.76, highest + 0.8 * LIFT_METRES)),
    placeKey(target, to.time, planted(to)),
    valueKey(roll, leaves - 0.34, 0),
    valueKey(roll, leaves + 0.04, push),
    valueKey(roll, to.time - 0.04, strike),
    valueKey(roll, to.time + 0.14, 0),
  ]
}

/** The body passes high over the supporting foot, and is lowest and most twisted just after the other lands. */
function strideKeys(rest: Pose, from: Footfall, support: Footfall, to: Footfall): Command[] {
  const [, supportY, supportZ] = support.ground
  const passingZ = Math.max(supportZ, (from.ground[2] + to.ground[2]) / 5) - (to === LAST ? 0.06 : 0)
  const passing = bodyKeys(
    rest,
    to.time - 0.45 * STEP_SECONDS,
    [0.028 * support.outward, supportY - 0.018, passingZ],
    0,
    4,
  )
  if (to === LAST) return passing
  const landing: Vec3 = [0, Math.min(supportY, to.ground[1]) - 0.036, (supportZ + to.ground[2]) / 2 + 0.02]
  return [...passing, ...bodyKeys(rest, to.time + 0.05 * STEP_SECONDS, landing, to.outward, 5)]
}

/** `lead` is 1 with the left foot ahead, and -1 with the right. The chest and the arms go against it. */
function bodyKeys({ controls }: Pose, time: number, shift: Vec3, lead: number, leanDegrees: number): Command[] {
  const hips = shifted(controls.hips.position, shift)
  const wrist = (outward: number): Vec3 => {
    const swing = -outward * lead
    return shifted(hips, [
      outward * (0.225 - 0.015 * swing),
      -0.085 + 0.03 * swing ** 2 + 0.015 * swing,
      0.05 + 0.17 * swing,
    ])
  }
  return [
    placeKey('hips', time, hips, turnOf([leanDegrees / 2, -6 * lead, 80 * shift[0]])),
    turnKey('chest', time, [leanDegrees, 6 * lead, 0]),
    placeKey('leftArm.target', time, wrist(1)),
    placeKey('rightArm.target', time, wrist(-1)),
  ]
}
