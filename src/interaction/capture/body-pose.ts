// A character's trunk and hands, from a person's head and wrists. What comes out is in actor space.
import { quat, vec3 } from 'gl-matrix'
import { NO_TURN, newQuat, newVec3, Y_AXIS } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE, wrapRadians } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Arm, Figure } from './figure.ts'
import { HUMAN, type Performer, type Place, yawOf } from './performer.ts'

/** A small turn is mostly the neck's, and then the spine's. Each gives this share of it, up to so many radians. */
const NECK_TWIST = { share: 0.75, most: 50 * RADIANS_PER_DEGREE }
const SPINE_TWIST = { share: 0.65, most: 30 * RADIANS_PER_DEGREE }
/** The share of the head's travel that is a lean, and the most that can be, in lengths of the spine. */
const STANDING_LEAN = { share: 0.6, most: 0.6 }
const SEATED_LEAN = { share: 1, most: 0.9 }
/** The hips tip by this share of a lean, so the spine as a whole goes a little less far than the chest turns. */
const HIPS_SHARE = 0.5
/** In heights of the hips. */
const DEEPEST_CROUCH = 0.65
const WIDEST_STANCE = 0.6

const eased = (amount: number, { share, most }: typeof NECK_TWIST): number => most * Math.tanh((share * amount) / most)

const axis = newVec3()
const offset = newVec3()
const lean = newQuat()
const turn = newQuat()

export const newPlace = (): Place => ({ position: newVec3(), rotation: newQuat() })

export class BodyPose {
  readonly hips = newPlace()
  readonly chest = newPlace()
  readonly headTurn = newQuat()
  private readonly performer: Performer
  private readonly figure: Figure
  private readonly neck = newVec3()
  /** How the person's shoulders are taken to be turned. */
  private readonly shouldersTurn = newQuat()
  /** What the character's own motion adds to all that rides on its chest. */
  private readonly carriedTurn = newQuat()
  /** It goes on past half a turn, so that the trunk never whips round. */
  private yawRadians = 0

  constructor(performer: Performer, figure: Figure) {
    this.performer = performer
    this.figure = figure
  }

  /** The character's metres for one of the person's. From inside it, its hands and its head must both stay with theirs. */
  get bodyScale(): number {
    const { performer, figure } = this
    const [arm] = figure.arms
    return arm && !performer.isMirror ? this.scaleOf(arm) : figure.heightMetres / performer.heightMetres
  }

  /** The chest and the hips follow from the head, as `Performer.readHead` gives it. */
  follow({ position: neck, rotation }: Place): void {
    const { performer, figure, hips, chest } = this
    this.yawRadians += wrapRadians(yawOf(rotation) - this.yawRadians)
    const chestYaw = this.yawRadians - eased(this.yawRadians, NECK_TWIST)
    const hipsYaw = chestYaw - eased(chestYaw, SPINE_TWIST)

    const spineMetres = HUMAN.spine * performer.heightMetres
    const travel = Math.hypot(neck[0], neck[2])
    const sine = eased(travel / spineMetres, performer.isSeated ? SEATED_LEAN : STANDING_LEAN)
    const leanRadians = Math.asin(sine)
    vec3.normalize(axis, vec3.set(axis, neck[2], 0, -neck[0]))
    quat.setAxisAngle(lean, axis, leanRadians)
    quat.multiply(chest.rotation, lean, quat.setAxisAngle(turn, Y_AXIS, chestYaw))
    quat.setAxisAngle(lean, axis, HIPS_SHARE * leanRadians)
    quat.multiply(hips.rotation, lean, quat.setAxisAngle(turn, Y_AXIS, hipsYaw))

    const share = travel > 0 ? 1 - (sine * spineMetres) / travel : 0
    vec3.set(offset, share * neck[0], neck[1] + spineMetres * (1 - Math.cos(leanRadians)), share * neck[2])
    vec3.scale(offset, offset, this.bodyScale)
    // The feet stay where they are, so hips that go aside must also go down.
    const legMetres = Math.max(figure.hips[1], 0)
    const aside = Math.min(Math.hypot(offset[0], offset[2]), WIDEST_STANCE * legMetres)
    const sinking = legMetres - Math.sqrt(legMetres ** 2 - aside ** 2)
    offset[1] = Math.max(offset[1] - sinking, -DEEPEST_CROUCH * legMetres)
    vec3.add(hips.position, figure.hips, offset)

    vec3.subtract(offset, figure.chest, figure.hips)
    vec3.transformQuat(offset, offset, quat.slerp(turn, hips.rotation, chest.rotation, 0.5))
    vec3.add(chest.position, hips.position, offset)
    vec3.copy(this.neck, neck)
    quat.copy(this.headTurn, rotation)
    quat.copy(this.shouldersTurn, chest.rotation)
    quat.copy(this.carriedTurn, NO_TURN)
  }

  /** In place of `follow`: the trunk moves as it already does, and the head and the hands ride on it. */
  ride({ position: neck, rotation }: Place, chest: Place): void {
    vec3.copy(this.chest.position, chest.position)
    quat.copy(this.chest.rotation, chest.rotation)
    vec3.copy(this.neck, neck)
    quat.multiply(this.headTurn, chest.rotation, rotation)
    quat.copy(this.shouldersTurn, NO_TURN)
    quat.copy(this.carriedTurn, chest.rotation)
  }

  /** The hand goes the same way from its shoulder as the person's does, and by the same share of its reach. */
  placeHand({ position, rotation }: Place, arm: Arm, wrist: Place): void {
    const { performer, figure, chest, carriedTurn } = this
    const halfShoulders = HUMAN.halfShoulders * performer.armsHeightMetres
    const side = arm.chain.side === 'left' ? 1 : -1
    vec3.set(offset, side * halfShoulders, -HUMAN.shoulderDrop * performer.heightMetres, 0)
    const shoulder = vec3.add(offset, this.neck, vec3.transformQuat(offset, offset, this.shouldersTurn))
    vec3.transformQuat(position, vec3.subtract(position, wrist.position, shoulder), carriedTurn)
    vec3.transformQuat(offset, vec3.subtract(offset, arm.shoulder, figure.chest), chest.rotation)
    vec3.scaleAndAdd(position, vec3.add(offset, offset, chest.position) as Vec3, position, this.scaleOf(arm))
    quat.multiply(rotation, quat.multiply(rotation, carriedTurn, wrist.rotation), quat.conjugate(turn, arm.handAxes))
  }

  private scaleOf({ reachMetres }: Arm): number {
    return reachMetres / (HUMAN.arm * this.performer.armsHeightMetres)
  }
}
