// A pop is a step that is unlike both the steps before it and those after, where those are alike among themselves.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3, X_AXIS, Y_AXIS } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'

/** In body sizes. A turn is seen in two points that lie a lever's length from the joint. */
const LEAST_POP = 0.018
const LEVER = 0.05
/** A jump between two frames of a 30 fps file is spread over up to this many steps here. */
const APART = 3
const TIMES_USUAL = 4
const KEPT = 4 * APART + 2
const LEVERS: readonly Readonly<Vec3>[] = [[0, 0, 0], X_AXIS, Y_AXIS]

const position = newVec3()
const rotation = newQuat()
const [stepA, stepB] = [newVec3(), newVec3()]

/** Watches one joint, and keeps only the last few frames. */
export class PopFinder {
  /** By the frame that the step arrives at, how far it jumps. */
  readonly metresByFrame = new Map<number, number>()
  private readonly node: number
  private readonly bodyMetres: number
  private readonly trails = LEVERS.map(() => Array.from({ length: KEPT }, newVec3))
  private count = 0

  constructor(node: number, bodyMetres: number) {
    this.node = node
    this.bodyMetres = bodyMetres
  }

  note(pose: PoseBuffer): void {
    pose.positionOf(this.node, position)
    pose.rotationOf(this.node, rotation)
    for (let i = 0; i < LEVERS.length; i++) {
      const point = this.trails[i][this.count % KEPT]
      vec3.scaleAndAdd(point, position, vec3.transformQuat(point, LEVERS[i], rotation), LEVER * this.bodyMetres)
    }
    this.judge(this.count++ - 2 * APART)
  }

  finish(): void {
    for (let frame = this.count - 2 * APART; frame < this.count; frame++) this.judge(frame)
  }

  private judge(frame: number): void {
    if (frame < 1) return
    for (const trail of this.trails) {
      let [jump, usual] = [Infinity, 0]
      const least = LEAST_POP * this.bodyMetres
      for (let side = -APART; side <= APART && jump >= least; side += 2 * APART) {
        const other = clamp(frame + side, 1, this.count - 1)
        if (other !== frame) jump = Math.min(jump, this.changeOfStep(trail, frame, other) ?? Infinity)
      }
      if (jump === Infinity || jump < least) continue
      for (let side = -APART; side <= APART; side += 2 * APART) {
        usual = Math.max(usual, TIMES_USUAL * (this.changeOfStep(trail, frame + side, frame + 2 * side) ?? 0))
        // A quick swing that is keyed with straight lines turns corners as sharp as its own speed.
        if (this.hasStep(frame + side)) usual = Math.max(usual, vec3.length(stepOf(stepA, trail, frame + side)))
      }
      // At an end of the clip, there is only one side to go by.
      if (!this.hasStep(frame - 2 * APART) || !this.hasStep(frame + 2 * APART)) usual *= 2
      if (jump < usual) continue
      // Where the joint itself jumps, that is the size.
      this.metresByFrame.set(frame, jump)
      return
    }
  }

  private changeOfStep(trail: readonly Vec3[], a: number, b: number): number | null {
    return this.hasStep(a) && this.hasStep(b) ? vec3.distance(stepOf(stepA, trail, a), stepOf(stepB, trail, b)) : null
  }

  private hasStep(frame: number): boolean {
    return frame >= 1 && frame < this.count
  }
}

function stepOf(out: Vec3, trail: readonly Vec3[], frame: number): Vec3 {
  return vec3.subtract(out, trail[frame % KEPT], trail[(frame - 1) % KEPT]) as Vec3
}
