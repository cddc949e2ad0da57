import { vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import { BentSole } from '../ground/bent-sole.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

/** In leg lengths above the ankle. What is higher is a table top or a roof. */
const LOOK_FROM = 0.3

const NO_MOVE: Readonly<Vec3> = [0, 0, 0]
const point = newVec3()
const ankle = newVec3()
const turn = newQuat()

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
  readonly sole: BentSole
  private readonly points: number[][] = []
  private readonly evaluator: ActorEvaluator

  static allOf(evaluator: ActorEvaluator): FootTrace[] {
    return evaluator.chains.filter(({ chain }) => chain.type === 'leg').map((leg) => new FootTrace(evaluator, leg))
  }

  private constructor(evaluator: ActorEvaluator, leg: ChainStep) {
    const { rest } = evaluator
    this.evaluator = evaluator
    this.leg = leg
    this.isImported = evaluator.isOverClip
    this.legMetres = leg.measureReach()
    this.sole = new BentSole(rest.soleOf(leg.chain), leg.aim.end.node, rest.pose)
  }

  /** Adds the frame that was last evaluated. */
  note(): void {
    this.noteAt(this.evaluator.pose.positionOf(this.leg.aim.end.node, ankle), NO_MOVE)
  }

  /** The same, for a foot that was meant to be at its target though it falls short, with the whole scene `ahead`. */
  noteAsAimed(ahead = NO_MOVE): void {
    this.noteAt(this.leg.aim.target, ahead)
  }

  private noteAt(ankleInScene: Readonly<Vec3>, ahead: Readonly<Vec3>): void {
    const { evaluator, leg } = this
    const { pose } = evaluator
    const ground = evaluator.ground()
    const { contactsFromEnd } = this.sole.bendAs(pose)
    const lookFrom = ankleInScene[1] + LOOK_FROM * this.legMetres
    const points: number[] = []
    leg.aim.end.turnIn(pose, turn)
    let clearance = Infinity
    for (const contact of contactsFromEnd) {
      vec3.add(point, vec3.transformQuat(point, contact, turn), ankleInScene)
      points.push(point[0] + ahead[0], point[1] + ahead[1], point[2] + ahead[2])
      const height = point[1]
      point[1] = lookFrom
      clearance = Math.min(clearance, height - ground.heightUnder(point))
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
