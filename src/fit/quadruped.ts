import { best, median, wholeNumbers } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import { between, mix } from './blends.ts'
import { bent, type Figure, type Joints, pairOf } from './figure.ts'
import { Line } from './line.ts'
import { centreLine, farthestFrom, type Region } from './paths.ts'
import { findPaws, traceLeg } from './paws.ts'
import { findTail } from './tail.ts'
import { BOTH_SIDES, type Volume } from './volume.ts'

const NO_LEGS = 'Four legs do not show, so they were placed by usual proportions. Check them.'
const FLAT = 'A flat animal shows one side only. Check which leg is which.'

/** The trunk where a plane across it cuts it. */
interface Section {
  bellyY: number
  backY: number
}

export function fitQuadruped(volume: Volume): Figure {
  const { front, hind, arePlain } = findPaws(volume)
  const [frontZ, hindZ] = [front, hind].map(([left, right]) => (left[2] + right[2]) / 2)
  const span = frontZ - hindZ
  const sections = wholeNumbers(hindZ + 0.3 * span, frontZ - 0.25 * span).map((z) => sectionAt(volume, z))
  const bellyY = median(sections.map((section) => section.bellyY))
  const backY = median(sections.map((section) => section.backY))
  const trunk: Section = { bellyY, backY }

  const frontLegs = BOTH_SIDES.map((side, at) => frontLegOf(volume, traceLeg(volume, front[at], side, bellyY), trunk))
  const hindLegs = BOTH_SIDES.map((side, at) => hindLegOf(volume, traceLeg(volume, hind[at], side, bellyY), trunk))
  const legs = { ...pairOf(volume, frontLegs), ...pairOf(volume, hindLegs) }
  const spineAt = (z: number): Vec3 => {
    const section = sectionAt(volume, z)
    return [volume.midX, mix(bellyY, Math.min(section.backY, backY + 0.2 * (backY - bellyY)), 0.68), z]
  }
  const hips = spineAt((legs.LeftHindUpperLeg[2] + legs.RightHindUpperLeg[2]) / 2)
  const withers = spineAt((legs.LeftFrontUpperLeg[2] + legs.RightFrontUpperLeg[2]) / 2)
  const [spine, chest] = [0.42, 0.85].map((share) => spineAt(mix(hips[2], withers[2], share)))
  return {
    joints: {
      Hips: hips,
      Spine: spine,
      Chest: chest,
      ...neckAndHead(volume, withers, trunk),
      ...legs,
      ...tailOf(volume, hips, trunk, legs),
    },
    warnings: [arePlain ? [] : NO_LEGS, volume.isFlatAlong(0) ? FLAT : []].flat(),
  }
}

function sectionAt(volume: Volume, z: number): Section {
  const y = best(wholeNumbers(1, volume.top), (at) => volume.depthAt(volume.midX, at, z))
  const middle: Vec3 = [volume.midX, y, z]
  return { bellyY: y - volume.runFrom(middle, 1, -1), backY: y + volume.runFrom(middle, 1, 1) }
}

/** Where a leg's line, carried on up into the trunk, has its first joint. */
function rootOf(volume: Volume, leg: Line, y: number, forward: number): Vec3 {
  const [x, , z] = leg.at(0)
  const inMiddle: Vec3 = [volume.midX, y, z + forward]
  const side = x < volume.midX ? -1 : 1
  return [
    volume.midX + side * Math.min(Math.abs(x - volume.midX), 0.7 * volume.runFrom(inMiddle, 0, side)),
    y,
    z + forward,
  ]
}

function frontLegOf(volume: Volume, leg: Line, { bellyY, backY }: Section): Joints {
  const shoulder = rootOf(volume, leg, mix(bellyY, backY, 0.38), 0.18 * (backY - bellyY))
  const line = new Line([shoulder, ...leg.points])
  const foot = line.atHeight(0.5 + 0.11 * shoulder[1])
  const elbow = bent(volume, shoulder, line.atHeight(0.58 * shoulder[1]), foot, [0, 0, -1])
  return { FrontUpperLeg: shoulder, FrontLowerLeg: elbow, FrontFoot: foot }
}

function hindLegOf(volume: Volume, leg: Line, { bellyY, backY }: Section): Joints {
  const hipY = mix(bellyY, backY, 0.52)
  const foot = leg.atHeight(0.5 + 0.08 * hipY)
  const hip = rootOf(volume, leg, hipY, 0.4 * (foot[2] - leg.at(0)[2]))
  const line = new Line([hip, ...leg.points])
  const rearmost = best(
    wholeNumbers(0.25 * hipY, 0.45 * hipY),
    (y) => -line.atHeight(y)[2] - 0.3 * Math.abs(y - 0.33 * hipY),
  )
  const hock = line.atHeight(rearmost)
  const thigh = line.atHeight(mix(hock[1], hipY, 0.5))
  // The knee lies toward the front of the thigh.
  thigh[2] += 0.4 * Math.min(volume.runFrom(thigh, 2, 1), volume.runFrom(thigh, 2, -1))
  const knee = bent(volume, hip, thigh, hock, [0, 0, 1])
  return { HindUpperLeg: hip, HindLowerLeg: knee, HindHock: bent(volume, knee, hock, foot, [0, 0, -1]), HindFoot: foot }
}

/** The head is the last thick part of what grows forward from the withers. Ears and horns are too thin to count. */
function neckAndHead(volume: Volume, withers: Vec3, { bellyY, backY }: Section): Joints {
  const thickness = backY - bellyY
  // In a drawing, a foreleg lies in the same plane as the head.
  const clearOfLegs = volume.isFlatAlong(0) ? 0.6 * thickness : 0
  const isAhead = (y: number, z: number): boolean => z > withers[2] + (y > bellyY ? -1 : clearOfLegs)
  const region: Region = (x, y, z) => Math.abs(x - volume.midX) <= 1 && isAhead(y, z)
  const thick: Region = (x, y, z) => {
    const depth = volume.depthAt(x, y, z)
    return region(x, y, z) && (depth === 0 || depth > 0.08 * thickness || z < withers[2] + thickness / 2)
  }
  const line = centreLine(volume, withers, farthestFrom(volume, withers, thick), region)
  const headAt = Math.max(0.5 * line.length, line.length - 0.75 * thickness)
  const onMidline = ([, y, z]: Vec3): Vec3 => [volume.midX, y, z]
  const head = onMidline(line.at(headAt))
  return { Neck: between(withers, onMidline(line.at(0.45 * headAt)), 0.8), Head: head }
}

function tailOf(volume: Volume, hips: Vec3, { bellyY, backY }: Section, legs: Joints): Joints {
  const thickness = backY - bellyY
  const rump: Vec3 = [hips[0], hips[1], hips[2] - Math.min(volume.runFrom(hips, 2, -1), 0.35 * thickness)]
  const rearEdgeOf = (side: string, y: number): number => {
    const leg = new Line(['UpperLeg', 'LowerLeg', 'Hock', 'Foot'].map((name) => legs[`${side}Hind${name}`]))
    const point = leg.atHeight(y)
    return point[2] - volume.runFrom(point, 2, -1) - 3
  }
  const rearEdges = wholeNumbers(0, volume.top + 1).map((y) => {
    if (y > hips[1]) return hips[2]
    return y > mix(bellyY, backY, 0.3) ? rump[2] : Math.min(rearEdgeOf('Left', y), rearEdgeOf('Right', y))
  })
  // A tail may curl forward over the back.
  const behind: Region = (_, y, z) =>
    z <= rearEdges[Math.round(y)] || (y > backY + 0.25 * thickness && z < hips[2] + thickness)
  return findTail(volume, rump, behind, 0.6 * thickness)
}
