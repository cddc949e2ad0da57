import { vec3 } from 'gl-matrix'
import {
  directionBetween,
  newQuat,
  newVec3,
  shortestTurn,
  unitAcross,
  unrotate,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { BoneLine, onLinePlane } from './bone-line.ts'
import { ChainArc } from './chain-arc.ts'
import { landTip } from './fabrik.ts'
import { FlatPose } from './flat-pose.ts'
import type { PoseBuffer } from './pose-buffer.ts'

const BACKWARD: Readonly<Vec3> = [0, 0, -1]
/** A bulge of less than this share of the reach is too faint to say which way a chain bends. */
const FAINT_BULGE = 1e-3
const LANDED_METRES = 1e-6
const MOST_SETTLING_PASSES = 12

const chord = newVec3()
const axis = newVec3()
const side = newVec3()
const bulge = newVec3()
const target = newVec3()
const landed = newVec3()
const turn = newQuat()

/**
 * A tail, a rope or a spine: two or more joints, each the parent of the next.
 * It follows its target continuously, except through its first joint and across the ray straight behind that joint.
 */
export class LongChain {
  private readonly first: number
  private readonly last: number
  private readonly line: BoneLine
  private readonly arc: ChainArc
  /** Where the chain bows when it is straight: as it does at rest, or else upward, or if upright, backward or aside. */
  private readonly sideInFirst = newVec3()

  constructor(joints: readonly number[], restPose: PoseBuffer) {
    this.first = joints[0]
    this.last = joints[joints.length - 1]
    this.line = new BoneLine(joints)
    this.arc = new ChainArc(this.line)
    this.line.read(restPose)
    const isUpright = Math.abs(this.line.chord(chord)[1]) > Math.SQRT1_2
    this.findBulge(chord, isUpright ? (restPose instanceof FlatPose ? X_AXIS : BACKWARD) : Y_AXIS, side)
    unrotate(this.sideInFirst, side, restPose.rotationOf(this.first, turn))
  }

  /**
   * Curves the chain so that its last joint lands on the target, or as near as it can.
   * `outBendInScene` is the unit direction in which it then bulges from the line to the target.
   */
  solve(targetInScene: Readonly<Vec3>, pose: PoseBuffer, outBendInScene: Vec3): void {
    const { line } = this
    line.read(pose)
    onLinePlane(vec3.copy(target, targetInScene) as Vec3, pose)
    if (line.boneCount === 0) {
      directionBetween(vec3.copy(axis, Y_AXIS) as Vec3, line.root, target)
      unitAcross(outBendInScene, Z_AXIS, axis)
      return
    }
    vec3.transformQuat(side, this.sideInFirst, pose.rotationOf(this.first, turn))
    this.findBulge(line.chord(chord), side, side)
    const distance = directionBetween(vec3.copy(axis, chord) as Vec3, line.root, target)
    this.arc.lay(axis, clamp(distance, line.leastSpan, line.reach), side)

    // Under an unevenly scaled node, bones change length as they turn. Landing again from there closes the gap.
    for (let pass = 0; pass < MOST_SETTLING_PASSES; pass++) {
      landTip(line, axis, clamp(distance, line.leastSpan, line.reach))
      line.write(pose)
      if (vec3.distance(onLinePlane(pose.positionOf(this.last, landed), pose), line.tip) < LANDED_METRES) break
      line.read(pose)
    }

    // Pulled straight, the chain still names the side to which it last bulged: that from which it was pulled round.
    vec3.transformQuat(side, side, shortestTurn(turn, chord, axis))
    this.findBulge(axis, vec3.scaleAndAdd(side, chord, side, 0.1) as Vec3, outBendInScene)
  }

  private findBulge(about: Readonly<Vec3>, whenStraight: Readonly<Vec3>, out: Vec3): void {
    vec3.scaleAndAdd(out, this.line.bulgeFrom(about, bulge), whenStraight, FAINT_BULGE)
    unitAcross(out, out, about)
  }
}
