import { vec3 } from 'gl-matrix'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { armLength, findArm, jointsOfArm } from './biped-arms.ts'
import { findHips, findLeg, type Leg } from './biped-legs.ts'
import { between, mix } from './blends.ts'
import { bent, type Figure, type Joints, pairOf } from './figure.ts'
import { findFlank } from './flank.ts'
import { FrontView } from './front-view.ts'
import { findNeck, type Neck } from './neck.ts'
import type { Region } from './paths.ts'
import { findTail } from './tail.ts'
import { BOTH_SIDES, type Volume } from './volume.ts'

const NO_NECK = 'No neck shows, so the head was placed by usual proportions. Check it.'
const NO_CROTCH =
  'The legs do not part at the hips, so the hips and knees were placed by usual proportions. Check them.'
const UNCLEAR_ARMS = 'The arms are hard to tell from the body or from what they hold. Check the elbows and wrists.'

export function fitBiped(volume: Volume): Figure {
  const view = new FrontView(volume)
  const neck = findNeck(view)
  const hips = findHips(view, neck.baseY)
  const legs = BOTH_SIDES.map((side) => findLeg(view, hips, side))
  const flanks = BOTH_SIDES.map((side, at) => findFlank(view, side, hips, legs[at], neck.baseY))
  const arms = BOTH_SIDES.map((side, at) => findArm(view, side, flanks[at], hips.y, neck.baseY))
  const reach = armLength(arms, neck.baseY)
  const isFlat = volume.isFlatAlong(2)

  const trunk = trunkOf(view, hips.y, neck)
  const armJoints = BOTH_SIDES.map((side, at): Joints => {
    const [shoulder, elbow, wrist] = jointsOfArm(volume, arms[at], reach.length)
    return {
      Shoulder: between([volume.midX, shoulder[1], trunk.Neck[2]], shoulder, 0.25),
      UpperArm: shoulder,
      LowerArm: bent(volume, shoulder, elbow, wrist, isFlat ? [-side, -1, 0] : [0, 0, -1]),
      Hand: wrist,
    }
  })
  const legJoints = BOTH_SIDES.map((side, at) => jointsOfLeg(volume, legs[at], isFlat ? [side, 0, 0] : [0, 0, 1]))
  const areArmsPlain = reach.isPlain && flanks.every(({ isPlain }) => isPlain)
  return {
    joints: {
      ...trunk,
      ...pairOf(volume, armJoints),
      ...pairOf(volume, legJoints),
      ...tailOf(view, hips.y, neck.baseY, legs),
    },
    warnings: [neck.isPlain ? [] : NO_NECK, hips.arePlain ? [] : NO_CROTCH, areArmsPlain ? [] : UNCLEAR_ARMS].flat(),
  }
}

/** The spine curves only a little, whatever is worn on the chest or the back. */
function trunkOf(view: FrontView, hipsY: number, { baseY, topY }: Neck): Joints {
  const hips = view.spineAt(mix(hipsY, baseY, 0.08))
  const neck = view.spineAt(baseY + 1)
  const near = ([x, y, z]: Vec3, leeway: number): Vec3 => [x, y, clamp(view.spineAt(y)[2], z - leeway, z + leeway)]
  const [spine, chest] = [0.25, 0.57].map((share) => near(between(hips, neck, share), 0.05 * (baseY - hipsY)))
  const head = near([neck[0], topY, neck[2]], 0.3 * (topY - baseY))
  return { Hips: hips, Spine: spine, Chest: chest, Neck: [neck[0], baseY, neck[2]], Head: head }
}

function jointsOfLeg(volume: Volume, { hip, knee, ankle, toes }: Leg, kneeWay: Vec3): Joints {
  return { UpperLeg: hip, LowerLeg: bent(volume, hip, knee, ankle, kneeWay), Foot: ankle, ...(toes && { Toes: toes }) }
}

function tailOf(view: FrontView, hipsY: number, neckY: number, legs: Leg[]): Joints {
  const { volume } = view
  if (volume.isFlatAlong(2)) return {}
  const backAt = (y: number): number => view.spineAt(y)[2] - view.girthAt(1, 0, y)
  const rumpY = mix(hipsY, neckY, 0.08)
  const rump: Vec3 = [volume.midX, rumpY, backAt(rumpY)]
  const clearZ = Math.min(rump[2], backAt(mix(hipsY, neckY, 0.5))) - 0.05 * neckY
  const behind: Region = (x, y, z) => z < clearZ || (z <= rump[2] && Math.hypot(x - rump[0], y - rumpY) < 0.12 * neckY)
  const tail = findTail(volume, rump, behind, 0.3 * neckY)
  const middle = tail.Tail4
  const isLeg =
    middle && legs.some(({ line }) => line.points.some((point) => vec3.distance(point, middle) < 0.06 * neckY))
  return isLeg ? {} : tail
}
