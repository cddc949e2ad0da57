// How far one foot of a level motion must rise and tilt, on each frame, to tread the ground as it trod the floor.
import { quat, vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import { BentSole } from '../../ground/bent-sole.ts'
import { Footprint } from '../../ground/footprint.ts'
import { HIGHEST_STEP } from '../../ground/rest-on-ground.ts'
import { newQuat, newVec3, shortestTurn, unrotate, Y_AXIS } from '../../math/geometry.ts'
import { clamp, smoothstep } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { sum, turned } from '../../math/vectors.ts'
import type { Work } from '../../math/work.ts'
import { envelopeOf, lowsOf, meansOf } from '../../retarget/ease.ts'
import { controlName } from '../../rig/controls.ts'
import type { Offsets } from '../offset-tracks.ts'

/** In leg lengths a second: the stillest point of a sole stands below the one, and swings above the other. */
const SWINGING = [0.4, 1.6] as const
/** Of a leg's length. A knee snaps as it straightens, so it goes no straighter than this, or than it was. */
const STRAIGHTEST = 0.98
/** Some foot is down within this long, even in a jump. */
const STRIDE_SECONDS = 0.4
const SWING_SECONDS = 0.06
const TILT_SECONDS = 0.1

const footprint = new Footprint()

/** It is shown each frame twice: to `survey` the slopes, and with its tilts planned, to `measure` the heights. */
export class GroundedFoot {
  /** Of the sole's lowest point, before it is raised. */
  readonly heights: number[] = []
  /** Of the highest ground under it. */
  readonly levels: number[] = []
  rises: number[] = []
  private readonly evaluator: ActorEvaluator
  private readonly leg: ChainStep
  /** A leg that rests on the ground is tilted as it plays, and must not be tilted twice. */
  private readonly tiltsItself: boolean
  private readonly reach: number
  private readonly sole: BentSole
  private readonly slopes: Vec3[] = []
  private readonly slips: number[] = []
  /** From the ankle to the top of the leg. */
  private readonly spans: Vec3[] = []
  /** How far up the tilted sole must go to touch the ground. */
  private readonly depths: number[] = []
  private readonly storedTilts: Quat[] = []
  private swings: number[] = []
  private tilts: Quat[] = []
  private lastPoints: Vec3[] = []

  constructor(evaluator: ActorEvaluator, leg: ChainStep, tiltsItself: boolean) {
    this.evaluator = evaluator
    this.leg = leg
    this.tiltsItself = tiltsItself
    this.reach = leg.measureReach()
    this.sole = new BentSole(evaluator.rest.soleOf(leg.chain), leg.aim.end.node, evaluator.rest.pose)
  }

  get isOverGround(): boolean {
    return this.levels.some((level) => level > 1e-6)
  }

  survey(): void {
    const { ankle, turn } = this.posed()
    const { contactsFromEnd } = this.sole
    const ground = this.evaluator.ground()
    const level = Math.max(this.levels.at(-1) ?? ground.surfaceAt(ankle), ankle[1])
    footprint.measure(contactsFromEnd, ankle, turn, ground, level + HIGHEST_STEP * this.reach)
    this.levels.push(footprint.highestGround())
    this.heights.push(footprint.lowestInScene)
    this.slopes.push(footprint.slopeNormal(newVec3()))
    const top = this.evaluator.pose.positionOf(this.leg.chain.joints[0], newVec3())
    this.spans.push(vec3.subtract(top, top, ankle) as Vec3)
    const points = contactsFromEnd.map((contact) => sum(ankle, turned(contact, turn)))
    if (this.lastPoints.length > 0)
      this.slips.push(Math.min(...points.map((point, i) => vec3.distance(point, this.lastPoints[i]))))
    this.lastPoints = points
  }

  /** A standing foot takes the slope, and lets it go as it swings. */
  *planningTilts(times: Float32Array): Work<void> {
    const { slips, slopes } = this
    const speeds = slopes.map((_, frame) => (slips[frame] ?? slips[frame - 1]) / times[1] / this.reach)
    this.swings = meansOf(
      speeds.map((speed) => smoothstep(...SWINGING, speed)),
      times,
      SWING_SECONDS / 2,
    )
    yield
    const stands = this.swings.map((swing) => 1 - swing)
    const weights = meansOf(stands, times, TILT_SECONDS)
    const [xs, zs] = [0, 2].map((axis) => {
      const gradients = slopes.map((normal, frame) => (stands[frame] * normal[axis]) / normal[1])
      const means = meansOf(gradients, times, TILT_SECONDS)
      return means.map((mean, frame) => mean / Math.max(weights[frame], 0.5))
    })
    yield
    this.tilts = xs.map((x, frame) =>
      shortestTurn(newQuat(), Y_AXIS, vec3.normalize(newVec3(), [x, 1, zs[frame]]) as Vec3),
    )
  }

  measure(frame: number): void {
    const { ankle, turn } = this.posed()
    const tilt = this.tilts[frame]
    const lookFrom = Math.max(this.levels[frame], ankle[1]) + HIGHEST_STEP * this.reach
    quat.multiply(turn, tilt, turn)
    footprint.measure(this.sole.contactsFromEnd, ankle, turn, this.evaluator.ground(), lookFrom)
    this.depths.push(footprint.depthMetres)
    const axis = unrotate(newVec3(), [tilt[0], tilt[1], tilt[2]], this.evaluator.actorSpace.rotation)
    this.storedTilts.push([...axis, tilt[3]])
  }

  /** A standing foot is as far over the ground as it was over the floor. A swinging one clears what is near. */
  *planningRises(floors: readonly number[], times: Float32Array): Work<void> {
    const exact = this.depths.map((depth, frame) => depth + this.heights[frame] - floors[frame])
    const least = exact.reduce((lowest, rise) => Math.min(lowest, rise))
    const clear = envelopeOf(
      exact.map((rise) => rise - least),
      times,
      SWING_SECONDS,
    )
    yield
    this.rises = exact.map((rise, frame) => rise + this.swings[frame] * (least + clear[frame] - rise))
  }

  /** How far the hips can rise with the foot still in reach. */
  mostHipRise(frame: number): number {
    const [x, y, z] = this.spans[frame]
    const longest = Math.max(Math.hypot(x, y, z), STRAIGHTEST * this.reach)
    const slack = Math.sqrt(longest ** 2 - x * x - z * z) - y
    return this.rises[frame] + slack
  }

  offsets(): Offsets[] {
    const control = controlName('target', this.leg.chain)
    const rising: Offsets = { control, channel: 'position', values: this.rises.map((rise) => [0, rise, 0]) }
    return this.tiltsItself ? [rising] : [rising, { control, channel: 'rotation', values: this.storedTilts }]
  }

  private posed(): { ankle: Vec3; turn: Quat } {
    const { pose } = this.evaluator
    const { end } = this.leg.aim
    this.sole.bendAs(pose)
    return { ankle: pose.positionOf(end.node, newVec3()), turn: end.turnIn(pose, newQuat()) }
  }
}

/**
 * The height that the motion stands on by itself, as it may climb already. One that stays higher than both the ground
 * and where its root was put is hanging or flying, and is not brought down.
 */
export function floorsOf(feet: readonly GroundedFoot[], times: Float32Array, rootHeight: number): number[] {
  const soles = [...times].map((_, frame) => {
    const highest = Math.max(rootHeight, ...feet.map(({ levels }) => levels[frame]))
    return clamp(Math.min(...feet.map(({ heights }) => heights[frame])), 0, highest)
  })
  return meansOf(lowsOf(soles, times, STRIDE_SECONDS), times, STRIDE_SECONDS)
}
