// The shape from which FABRIK starts. Three sets of bends are summed, joint by joint:
//   the pose's own;
//   a lean toward the target, as a rod held at its base would make;
//   a bow that takes up the slack left over, as that rod would make if pushed along itself.
// Lean and bow differ in shape and cannot cancel, so the chain passes smoothly from one side of its axis to the other.
import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, unitAcross } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { BoneLine } from './bone-line.ts'
import { drawIn } from './draw-in.ts'
import { turnOfVector, turnVectorBetween } from './turn-vector.ts'

/** Always as many, so that the result is a continuous function of the target. */
const TIGHTENING_PASSES = 6
const LEAST_SLACK = 1e-7
/** Bends in more than one plane may never close a loop, however far they are scaled. Nearer than this, it is drawn in. */
const LEAST_SPAN_SHARE = 0.5

// A profile gives the slope at each share of the chain's length, as a mix of the two gentlest ways to bend: a C and an S.
// The S eases the chain out of its base. The lean turns the chord by one radian.
const cSlope = (share: number): number => Math.cos(Math.PI * share)
const sSlope = (share: number): number => Math.cos(2 * Math.PI * share)
const leanProfile = (share: number): number => -0.8 * cSlope(share) - 0.2 * sSlope(share)
const bowProfile = (share: number): number => cSlope(share) - 0.7 * sSlope(share)

const chord = newVec3()
const normal = newVec3()
const direction = newVec3()
const carried = newQuat()
const turn = newQuat()

export class ChainArc {
  private readonly line: BoneLine
  private readonly ownDirections: Vec3[]
  /** Turn vectors from the bone before, in the axes of the pose as it came. The first bone has none. */
  private readonly ownBends: Vec3[]
  private readonly bends: Vec3[]
  /** How far along the chain the middle of each bone lies, from 0 to 1. */
  private readonly shares: Float64Array

  constructor(line: BoneLine) {
    this.line = line
    this.ownDirections = line.points.map(newVec3)
    this.ownBends = line.points.map(newVec3)
    this.bends = line.points.map(newVec3)
    this.shares = new Float64Array(line.points.length)
  }

  /** Brings the tip close to `span` along `axis`. Any bow is toward `side`, which lies across the line's chord. */
  lay(axis: Readonly<Vec3>, span: number, side: Readonly<Vec3>): void {
    const { line } = this
    this.measure()
    line.chord(chord)
    const arcSpan = Math.max(span, Math.min(line.span, LEAST_SPAN_SHARE * line.reach))
    // Two bones have one bend, in which a lean would cancel the bow. They swing from the base, as a limb does.
    if (line.boneCount > 2) {
      unitAcross(normal, vec3.cross(normal, chord, axis) as Vec3, chord)
      this.addBends(leanProfile, (vec3.distance(chord, axis) * line.span) / line.reach)
      this.trace(1)
    }
    const wantedSlack = this.slackAt(arcSpan)
    vec3.cross(normal, chord, side)
    const spareSlack = wantedSlack - this.slackAt(line.span)
    if (line.boneCount > 1 && spareSlack > 0) this.addBends(bowProfile, spareSlack / this.spreadOf(bowProfile))

    let gain = 1
    this.trace(gain)
    for (let pass = 0; pass < TIGHTENING_PASSES; pass++) {
      gain *= wantedSlack / Math.max(this.slackAt(line.span), LEAST_SLACK)
      this.trace(gain)
    }
    if (span < arcSpan) drawIn(line, arcSpan - span)
    // With no lean, the bow has taken the tip aside. Swung straight from there, it would flip well short of behind.
    if (line.boneCount === 2) line.aimAlong(chord)
    line.aimAlong(axis)
  }

  /** About the spread of slopes, in radians, that shortens the chain to `span`. It grows nearly in step with the bends. */
  private slackAt(span: number): number {
    return Math.acos(Math.min(span / this.line.reach, 1))
  }

  /** The standard deviation of a profile's slopes along the chain. */
  private spreadOf(profile: (share: number) => number): number {
    const { lengths, reach, boneCount } = this.line
    let mean = 0
    let meanSquare = 0
    for (let bone = 0; bone < boneCount; bone++) {
      const slope = profile(this.shares[bone])
      mean += (slope * lengths[bone]) / reach
      meanSquare += (slope ** 2 * lengths[bone]) / reach
    }
    return Math.sqrt(Math.max(meanSquare - mean ** 2, LEAST_SLACK))
  }

  private measure(): void {
    const { line, ownDirections, ownBends } = this
    let travelled = 0
    for (let bone = 0; bone < line.boneCount; bone++) {
      this.shares[bone] = (travelled + line.lengths[bone] / 2) / line.reach
      travelled += line.lengths[bone]
      line.directionOf(bone, ownDirections[bone])
      if (bone > 0) turnVectorBetween(ownBends[bone], ownDirections[bone - 1], ownDirections[bone])
      vec3.copy(this.bends[bone], ownBends[bone])
    }
  }

  /** Bends every joint about `normal`. */
  private addBends(profile: (share: number) => number, radians: number): void {
    const { bends, shares } = this
    for (let bone = 1; bone < this.line.boneCount; bone++) {
      vec3.scaleAndAdd(bends[bone], bends[bone], normal, radians * (profile(shares[bone]) - profile(shares[bone - 1])))
    }
  }

  /** Lays the points out from the root, with every bend multiplied by `gain`. */
  private trace(gain: number): void {
    const { points, lengths, boneCount } = this.line
    quat.identity(carried)
    for (let bone = 0; bone < boneCount; bone++) {
      quat.multiply(carried, carried, turnOfVector(turn, this.bends[bone], gain))
      quat.multiply(carried, carried, turnOfVector(turn, this.ownBends[bone], -1))
      vec3.transformQuat(direction, this.ownDirections[bone], carried)
      vec3.scaleAndAdd(points[bone + 1], points[bone], direction, lengths[bone])
    }
  }
}
