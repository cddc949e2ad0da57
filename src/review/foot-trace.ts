import { vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import { TurnedJoint } from '../evaluate/rest.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

/** In leg lengths above the ankle. What is higher is a table top or a roof. */
const LOOK_FROM = 0.3

const NO_MOVE: Readonly<Vec3> = [0, 0, 0]
const point = newVec3()
const origin = newVec3()
const turn = newQuat()
const unusedNormal = newVec3()

/** Where one foot is on each frame of a clip, in scene space. */
export class FootTrace {
  readonly leg: ChainStep
  readonly legMetres: number
  /** Whether an imported clip moves it. A capture's heights are less sure than an animator's. */
  readonly isImported: boolean
  /** Of the sole's lowest point above the ground. */
  readonly clearances: number[] = []
  /** Of the top of the leg. */
  readonly hips: Vec3[] = []
  /** The points that may touch the ground, each with the ankle or the toe that carries it. */
  private readonly sole: readonly { joint: TurnedJoint; fromJoint: Vec3 }[]
  private readonly points: Float64Array[] = []
  private readonly evaluator: ActorEvaluator

  static allOf(evaluator: ActorEvaluator): FootTrace[] {
    return evaluator.chains.filter(({ chain }) => chain.type === 'leg').map((leg) => new FootTrace(evaluator, leg))
  }

  private constructor(evaluator: ActorEvaluator, leg: ChainStep) {
    const restPose = evaluator.rest.pose
    const { contactsFromEnd, toeNodes } = evaluator.rest.soleOf(leg.chain)
    const ankle = restPose.positionOf(leg.aim.end.node, newVec3())
    this.evaluator = evaluator
    this.leg = leg
    this.isImported = evaluator.isOverClip
    this.legMetres = leg.measureReach()
    this.sole = contactsFromEnd.map((fromAnkle) => {
      const toe = toeNodes.find((node) => {
        const [x, , z] = vec3.subtract(point, restPose.positionOf(node, point), ankle) as Vec3
        return fromAnkle[0] * x + fromAnkle[2] * z > x * x + z * z
      })
      const joint = toe === undefined ? leg.aim.end : new TurnedJoint(toe, restPose)
      const fromJoint = vec3.subtract(newVec3(), ankle, restPose.positionOf(joint.node, point)) as Vec3
      return { joint, fromJoint: vec3.add(fromJoint, fromJoint, fromAnkle) as Vec3 }
    })
  }

  /** Adds the frame that was last evaluated, as if the foot were `shortfall` farther on and the whole scene `ahead`. */
  note(shortfall = NO_MOVE, ahead = NO_MOVE): void {
    const { evaluator, leg } = this
    const { pose } = evaluator
    const ground = evaluator.ground()
    const lookFrom = pose.positionOf(leg.aim.end.node, point)[1] + LOOK_FROM * this.legMetres
    const points = new Float64Array(3 * this.sole.length)
    let clearance = Infinity
    for (const [i, { joint, fromJoint }] of this.sole.entries()) {
      vec3.transformQuat(point, fromJoint, joint.turnIn(pose, turn))
      vec3.add(point, vec3.add(point, point, pose.positionOf(joint.node, origin)), shortfall)
      points.set(vec3.add(origin, point, ahead), 3 * i)
      const height = point[1]
      point[1] = lookFrom
      clearance = Math.min(clearance, height - ground.heightUnder(point, unusedNormal))
    }
    this.points.push(points)
    this.clearances.push(clearance)
    this.hips.push(vec3.add(newVec3(), pose.positionOf(leg.chain.joints[0], point), ahead) as Vec3)
  }

  /** The move between two frames of the point of the sole that moves least over the ground. A foot that rolls has none. */
  slipBetween(fromFrame: number, toFrame: number, groundMove = NO_MOVE): Vec3 {
    const [from, to] = [this.points[fromFrame], this.points[toFrame]]
    const least: Vec3 = [Infinity, 0, 0]
    for (let at = 0; at < from.length; at += 3) {
      vec3.set(point, to[at] - from[at], to[at + 1] - from[at + 1], to[at + 2] - from[at + 2])
      if (vec3.squaredDistance(point, groundMove) < vec3.squaredDistance(least, groundMove)) vec3.copy(least, point)
    }
    return least
  }
}
