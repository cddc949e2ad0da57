import { quat, vec3 } from 'gl-matrix'
import type { Ground } from '../ground/ground.ts'
import { restOnGround } from '../ground/rest-on-ground.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { controlName } from '../rig/controls.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { isDriven, type LiveControl, resolveValue } from './channel.ts'
import { TurnedJoint } from './rest.ts'
import type { StepContext } from './step.ts'

const NO_NODES: readonly number[] = []
const ALLOWING_PASSES = 12
const probe = newVec3()
const unusedNormal = newVec3()

/** Where a chain's end is to go: its target, moved by motion layers, lifted by the ground and rolled over its toes. */
export class ChainAim {
  readonly end: TurnedJoint
  /** In scene space. */
  readonly target = newVec3()
  /** How far the ground drew the target down. */
  metresReachedDown = 0
  private readonly chain: Chain
  private readonly standIn: TurnedJoint | null
  private readonly control: LiveControl
  private readonly roll: LiveControl | null
  private readonly context: StepContext
  private readonly measureReach: () => number
  private readonly plantedPosition = newVec3()
  private readonly plantedTurn = newQuat()
  /** Not shared, as finding a target can mean posing another chain first. */
  private readonly turn = newQuat()
  /** What motion layers, the ground and the roll add to the target's own turn. */
  private readonly addedTurn = newQuat()
  private rollDegrees = 0
  private isTaken = false
  private isPlanted = false

  constructor(chain: Chain, context: StepContext, measureReach: () => number) {
    this.chain = chain
    this.context = context
    this.measureReach = measureReach
    this.end = new TurnedJoint(endOf(chain), context.rest.pose)
    const standIn = context.rest.standInFor(chain)
    this.standIn = standIn === null ? null : new TurnedJoint(standIn, context.rest.pose)
    this.control = context.control(controlName('target', chain))
    this.roll = chain.type === 'leg' ? context.control(controlName('roll', chain)) : null
  }

  get isDriven(): boolean {
    return (
      isDriven(this.control) ||
      isDriven(this.roll) ||
      this.chain.ground ||
      this.context.motionLayers.moves(this.end.node)
    )
  }

  /** The toes that `finish` turns. */
  get toeNodes(): readonly number[] {
    return isDriven(this.roll) ? this.context.rest.soleOf(this.chain).toeNodes : NO_NODES
  }

  /** A clip turns a carried foot by itself, and it is that foot's turn that the target and the sole are about. */
  noteBase(): void {
    const { pose } = this.context
    if (this.standIn) this.end.takeAsTurned(pose, this.standIn.turnIn(pose, this.turn))
  }

  /** Begins a frame. A foot stays where it is now, before the trunk has moved. */
  plant(mayTrunkMove: boolean): void {
    this.isTaken = false
    this.isPlanted = mayTrunkMove && this.chain.type === 'leg'
    if (this.isPlanted) this.noteEnd()
  }

  /** Works out `target`, once in a frame. */
  take(time: number): void {
    if (this.isTaken) return
    this.isTaken = true
    const { chain, target, turn, context } = this
    const { position, rotation } = this.control
    if (!this.isPlanted) this.noteEnd()
    vec3.copy(position.value, this.plantedPosition)
    quat.copy(rotation.value, this.plantedTurn)
    vec3.copy(target, position.resolve(time))
    quat.copy(turn, rotation.resolve(time))
    context.motionLayers.apply(this.end.node, time, context.actorSpace, target, turn)
    const height = target[1]
    if (chain.ground) this.meetGround(time, target, turn)
    this.metresReachedDown = Math.max(height - target[1], 0)
    this.rollDegrees = this.roll ? resolveValue(this.roll, 0, time) : 0
    if (this.rollDegrees !== 0) context.rest.soleOf(chain).roll(this.rollDegrees, target, turn)
    position.plane?.confine('position', target)
    rotation.plane?.confine('rotation', turn)
    turnBetween(this.addedTurn, rotation.value, turn)
  }

  /** Aims at where the end is now, as a chain in FK does, so that its goal and its ring describe the pose that is shown. */
  stay(): void {
    this.context.pose.positionOf(this.end.node, this.target)
  }

  /** The end's turn, given the one that it has by following its chain. Left to itself, only a foot keeps its own. */
  endTurn(time: number, carriedTurn: Readonly<Quat>, out: Quat): Quat {
    const { rotation } = this.control
    const keepsOwn = this.chain.type === 'leg' && !this.chain.endFollows
    quat.copy(rotation.value, keepsOwn ? this.plantedTurn : carriedTurn)
    if (!this.chain.endFollows) rotation.resolve(time)
    return quat.multiply(out, this.addedTurn, rotation.value) as Quat
  }

  /** Turns the end, once the chain has been solved. */
  finish(time: number): void {
    const { turn } = this
    const { pose, rest } = this.context
    this.end.setTurn(pose, this.endTurn(time, this.end.turnIn(pose, turn), turn))
    if (this.rollDegrees !== 0) rest.soleOf(this.chain).keepToesDown(this.rollDegrees, pose)
  }

  /** Changes a place and a turn into those that the ground would bring to them. A sunken end is left sunken. */
  allowForGround(time: number, position: Vec3, rotation: Quat): void {
    const [wantedHeight, wantedTurn] = [position[1], [...rotation] as Quat]
    for (let pass = 0; pass < ALLOWING_PASSES; pass++) {
      const [met, metTurn] = [[...position] as Vec3, [...rotation] as Quat]
      this.meetGround(time, met, metTurn)
      position[1] += Math.max(wantedHeight - met[1], wantedHeight - position[1])
      quat.multiply(rotation, rotation, quat.multiply(metTurn, quat.conjugate(metTurn, metTurn), wantedTurn))
      quat.normalize(rotation, rotation)
    }
  }

  private noteEnd(): void {
    this.context.pose.positionOf(this.end.node, this.plantedPosition)
    this.end.turnIn(this.context.pose, this.plantedTurn)
  }

  private meetGround(time: number, target: Vec3, turn: Quat): void {
    const { chain, context } = this
    const { fastenings } = this.control.position
    // A foot that is pinned is where somebody wants it, and does not reach down.
    const reachesDown = chain.type === 'leg' && !fastenings.some((fastening) => fastening.holdsAt(time))
    const [ground, reach] = [context.ground(), this.measureReach()]
    const standingLevel = reachesDown ? standingLevelOf(context.control('root').position.value, ground, reach) : null
    restOnGround(context.rest.soleOf(chain), ground, reach, standingLevel, target, turn)
  }
}

/** The height of the ground that root stands on. A root in the air stands on what is under it, so a jump leaves the ground. */
function standingLevelOf(rootInScene: Readonly<Vec3>, ground: Ground, reach: number): number {
  vec3.set(probe, rootInScene[0], rootInScene[1] + reach / 2, rootInScene[2])
  return Math.min(rootInScene[1], ground.heightUnder(probe, unusedNormal))
}
