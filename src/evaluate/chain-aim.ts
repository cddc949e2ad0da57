import { quat, vec3 } from 'gl-matrix'
import { BentSole } from '../ground/bent-sole.ts'
import type { Ground } from '../ground/ground.ts'
import { restOnGround } from '../ground/rest-on-ground.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChainLine } from '../rig/chain-line.ts'
import { controlName } from '../rig/controls.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import { isDriven, type LiveControl, resolveValue } from './channel.ts'
import type { StepContext } from './step.ts'

const NO_NODES: readonly number[] = []
const ALLOWING_PASSES = 12
const probe = newVec3()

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
  private readonly line: ChainLine
  /** Left to itself, only a foot keeps its own turn. Any other end follows its chain. */
  private readonly keepsOwnTurn: boolean
  /** Not shared, as finding a target can mean posing another chain first. */
  private readonly turn = newQuat()
  /** What motion layers, the ground and the roll add to the target's own turn. */
  private readonly addedTurn = newQuat()
  private sole: BentSole | undefined
  private rollDegrees = 0
  private isAdjusted = false
  private isTaken = false
  private isPlanted = false

  constructor(chain: Chain, line: ChainLine, context: StepContext) {
    this.chain = chain
    this.context = context
    this.line = line
    this.keepsOwnTurn = chain.type === 'leg' && !chain.endFollows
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

  /** Whether, in this frame, the end does anything but follow its chain. */
  get turnsEnd(): boolean {
    return this.isAdjusted || this.keepsOwnTurn || (this.control.rotation.isDriven && !this.chain.endFollows)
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

  /** Begins a frame. If the trunk may move, a foot is noted where it is now, so that it stays there. */
  plant(mayTrunkMove: boolean): void {
    this.isTaken = false
    this.isPlanted = mayTrunkMove && this.chain.type === 'leg'
    if (this.isPlanted) this.noteEnd()
  }

  /** Works out `target`, once in a frame. */
  take(time: number): void {
    if (this.isTaken) return
    this.isTaken = true
    const { position, rotation } = this.control
    if (!this.isPlanted) this.noteEnd()
    vec3.copy(this.target, position.resolve(time))
    rotation.resolve(time)
    this.rollDegrees = this.roll ? resolveValue(this.roll, 0, time) : 0
    this.metresReachedDown = 0
    this.isAdjusted =
      this.rollDegrees !== 0 ||
      this.chain.ground ||
      position.plane !== null ||
      this.context.motionLayers.moves(this.end.node)
    if (this.isAdjusted) this.adjust(time)
  }

  /** Aims at where the end is now, as a chain in FK does, so that its goal and its ring describe the pose that is shown. */
  stay(): void {
    this.context.pose.positionOf(this.end.node, this.target)
  }

  /** The turn that the end is to have, with its chain as it lies now. */
  endTurn(time: number): Readonly<Quat> {
    const { rotation } = this.control
    if (!this.keepsOwnTurn) {
      this.end.turnIn(this.context.pose, rotation.value)
      if (!this.chain.endFollows) rotation.resolve(time)
    }
    return this.isAdjusted ? (quat.multiply(this.turn, this.addedTurn, rotation.value) as Quat) : rotation.value
  }

  /** Turns the end, once the chain has been solved. */
  finish(time: number): void {
    const { pose, rest } = this.context
    this.end.setTurn(pose, this.endTurn(time))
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

  private adjust(time: number): void {
    const { chain, target, turn, context } = this
    const { position, rotation } = this.control
    context.motionLayers.apply(this.end.node, time, context.actorSpace, target, quat.copy(turn, rotation.value) as Quat)
    const height = target[1]
    if (chain.ground) this.meetGround(time, target, turn)
    this.metresReachedDown = Math.max(height - target[1], 0)
    if (this.rollDegrees !== 0) context.rest.soleOf(chain).roll(this.rollDegrees, target, turn)
    position.plane?.confine('position', target)
    rotation.plane?.confine('rotation', turn)
    turnBetween(this.addedTurn, rotation.value, turn)
  }

  private noteEnd(): void {
    this.context.pose.positionOf(this.end.node, this.control.position.value)
    this.end.turnIn(this.context.pose, this.control.rotation.value)
  }

  private meetGround(time: number, target: Vec3, turn: Quat): void {
    const { chain, context } = this
    // A foot that is pinned is where somebody wants it, and does not reach down.
    const reachesDown = chain.type === 'leg' && !this.control.position.isFastenedAt(time)
    const ground = context.ground()
    this.line.measureReach()
    const { reach } = this.line
    const standingLevel = reachesDown ? standingLevelOf(context.control('root').position.value, ground, reach) : null
    this.sole ??= new BentSole(context.rest.soleOf(chain), this.end.node, context.rest.pose)
    restOnGround(this.sole.bendAs(context.pose), ground, reach, standingLevel, target, turn)
  }
}

/** The height of the ground that root stands on. A root in the air stands on what is under it, so a jump leaves the ground. */
function standingLevelOf(rootInScene: Readonly<Vec3>, ground: Ground, reach: number): number {
  vec3.set(probe, rootInScene[0], rootInScene[1] + reach / 2, rootInScene[2])
  return Math.min(rootInScene[1], ground.heightUnder(probe))
}
