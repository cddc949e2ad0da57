import { vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'

/** In leg lengths above the ankle. What is higher is a table top or a roof. */
const LOOK_FROM = 0.3

const point = newVec3()
const unusedNormal = newVec3()

/** Where one foot is on each frame of a clip, in scene space. */
export class FootTrace {
  readonly leg: ChainStep
  readonly legMetres: number
  /** The points that may touch the ground, from the ankle and before its turn. */
  readonly sole: readonly Vec3[]
  readonly ankles: Vec3[] = []
  readonly turns: Quat[] = []
  /** Of the sole's lowest point above the ground. */
  readonly clearances: number[] = []
  /** Of the top of the leg. */
  readonly hips: Vec3[] = []
  private readonly evaluator: ActorEvaluator

  static allOf(evaluator: ActorEvaluator): FootTrace[] {
    return evaluator.chains.filter(({ chain }) => chain.type === 'leg').map((leg) => new FootTrace(evaluator, leg))
  }

  private constructor(evaluator: ActorEvaluator, leg: ChainStep) {
    this.evaluator = evaluator
    this.leg = leg
    this.legMetres = leg.measureReach()
    this.sole = evaluator.rest.soleOf(leg.chain).contactsFromEnd
  }

  /** Adds the frame that was last evaluated. */
  note(): void {
    const { evaluator, leg } = this
    const ground = evaluator.ground()
    const ankle = evaluator.pose.positionOf(leg.aim.end.node, newVec3())
    const turn = leg.aim.end.turnIn(evaluator.pose, newQuat())
    let clearance = Infinity
    for (const fromAnkle of this.sole) {
      const height = vec3.add(point, vec3.transformQuat(point, fromAnkle, turn), ankle)[1]
      point[1] = ankle[1] + LOOK_FROM * this.legMetres
      clearance = Math.min(clearance, height - ground.heightUnder(point, unusedNormal))
    }
    this.ankles.push(ankle)
    this.turns.push(turn)
    this.clearances.push(clearance)
    this.hips.push(evaluator.pose.positionOf(leg.chain.joints[0], newVec3()))
  }

  /** The move between two frames of the point of the sole that moves least. A foot that rolls or pivots has none. */
  slipBetween(from: number, to: number): Vec3 {
    const { ankles, turns } = this
    const [least, move]: Vec3[] = [[Infinity, 0, 0], newVec3()]
    for (const fromAnkle of this.sole) {
      vec3.add(move, vec3.transformQuat(move, fromAnkle, turns[to]), ankles[to])
      vec3.subtract(move, move, vec3.add(point, vec3.transformQuat(point, fromAnkle, turns[from]), ankles[from]))
      if (vec3.squaredLength(move) < vec3.squaredLength(least)) vec3.copy(least, move)
    }
    return least
  }
}
