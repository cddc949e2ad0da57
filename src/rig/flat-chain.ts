import { quat, vec3 } from 'gl-matrix'
import { directionBetween, newQuat, newVec3, rotateAbout, Z_AXIS } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { BoneLine } from './bone-line.ts'
import type { FlatPose } from './flat-pose.ts'
import { LongChain } from './long-chain.ts'
import type { PoseBuffer } from './pose-buffer.ts'
import type { Chain } from './rig.ts'

/** As shares of the reach: bends of about 2° and 12°, which are only how a straight line or a limb was drawn. */
const FAINT_BULGE = { line: 0.004, limb: 0.025 }

const axis = newVec3()
const aside = newVec3()
const bulge = newVec3()
const turn = newQuat()

/** A chain of any type in a flat puppet. It has two ways to bend, and goes between them with no part turned over. */
export class FlatChain {
  private readonly chain: Chain
  private readonly pose: FlatPose
  private readonly line: BoneLine
  private readonly longChain: LongChain
  /** 1 where it rests bent counter-clockwise of its own axis, and -1 where clockwise. */
  private readonly restSide: number
  private readonly faintBulge: number

  constructor(chain: Chain, pose: FlatPose, restPose: PoseBuffer) {
    const { joints, side, type } = chain
    this.faintBulge = FAINT_BULGE[type === 'arm' || type === 'leg' ? 'limb' : 'line']
    this.chain = chain
    this.pose = pose
    this.line = new BoneLine(joints)
    this.longChain = new LongChain(joints, restPose)
    this.line.read(restPose)
    // A straight arm bends as for a wave. Any other limb points its knee down, or outward where it hangs down.
    this.line.chord(axis)
    const isUpright = Math.abs(axis[1]) > Math.SQRT1_2
    const rise = type === 'arm' ? Math.abs(axis[1]) : axis[1]
    const whenStraight = isUpright ? (side === 'right' ? rise : -rise) : -axis[0]
    this.restSide = this.presentSide(Z_AXIS) || (whenStraight < 0 ? -1 : 1)
  }

  /** Lands the end on the target, or as near as it can. `outBendInScene` is where the chain then bulges. */
  solve(targetInScene: Readonly<Vec3>, outBendInScene: Vec3): void {
    const { line, chain, pose } = this
    line.read(pose)
    if (line.boneCount !== 2) {
      this.longChain.solve(targetInScene, pose, outBendInScene)
      return
    }
    const side = (chain.bend === 'free' && this.presentSide(pose.normal)) || this.restSide
    const upper = line.lengths[0]
    const lower = line.lengths[1]
    pose.putAtDepth(vec3.copy(aside, targetInScene) as Vec3, 0)
    const distance = directionBetween(line.chord(axis), line.root, aside)
    const span = clamp(distance, line.leastSpan, line.reach)
    const offAxis = Math.acos(clamp((span ** 2 + upper ** 2 - lower ** 2) / (2 * span * upper) || 0, -1, 1))
    vec3.scaleAndAdd(line.points[1], line.root, rotateAbout(aside, axis, pose.normal, side * offAxis), upper)
    vec3.scaleAndAdd(line.tip, line.root, axis, span)
    line.write(pose)
    rotateAbout(outBendInScene, axis, pose.normal, (side * Math.PI) / 2)
  }

  /** Past a right angle, the chain bends to the other side of its axis. */
  swing(axisInScene: Readonly<Vec3>, radians: number): void {
    const { line, pose } = this
    if (Math.cos(radians) >= 0) return
    line.read(pose)
    line.turnAbout(0, quat.setAxisAngle(turn, axisInScene, Math.PI) as Quat)
    line.write(pose)
  }

  /** Zero for a straight line. */
  private presentSide(normal: Readonly<Vec3>): number {
    const { line } = this
    line.chord(axis)
    const share = vec3.dot(line.bulgeFrom(axis, bulge), vec3.cross(aside, normal, axis))
    return Math.abs(share) > this.faintBulge ? Math.sign(share) : 0
  }
}
