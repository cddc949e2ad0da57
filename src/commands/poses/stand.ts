import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../../document/document.ts'
import { currentClipOf, emptyPart } from '../../document/queries.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import type { LiveControl } from '../../evaluate/channel.ts'
import { SceneEvaluator } from '../../evaluate/scene-evaluator.ts'
import { across, angleAbout, newQuat, newVec3, rotateAbout, unrotate } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { type ChannelName, jointControl } from '../../rig/controls.ts'
import type { Model } from '../../rig/model.ts'
import { TurnedJoint } from '../../rig/turned-joint.ts'

/** A middle joint nearer than this to its chain's axis, in chain lengths, does not show which way it bends. */
const PLAIN_BEND = 0.05
const SAME = 1e-5

/** An actor at one time, on which values can be tried with no change to the document. It speaks in the actor's space. */
export class Stand {
  readonly model: Model
  /** Every joint, and then the others in the order of evaluation. */
  readonly controls: LiveControl[]
  private readonly scene: SceneEvaluator
  private readonly evaluator: ActorEvaluator
  private readonly time: number
  private isStale = true

  static atRest(document: ProjectDocument, actor: Actor, assets: Assets): Stand {
    const free = actor.follows.length > 0 ? { ...actor, follows: [] } : actor
    return new Stand({ ...document, actors: [free] }, emptyPart(actor.name), 0, assets)
  }

  /** `part` stands in for its actor's part in the current clip. */
  constructor(document: ProjectDocument, part: Part, time: number, assets: Assets) {
    const clip = currentClipOf(document)
    const parts = [...clip.parts.filter(({ actor }) => actor !== part.actor), part]
    this.scene = new SceneEvaluator(document, { ...clip, parts }, assets)
    this.evaluator = this.scene.actorNamed(part.actor)
    this.model = assets.modelOf(this.evaluator.actor)
    this.time = time
    for (const { controls } of this.scene.actors) controls.showUnkeyed(true)
    const { skeleton } = this.model
    this.controls = [
      ...skeleton.joints.map((node) => this.evaluator.control(jointControl('joint', node, skeleton).name)),
      ...this.evaluator.controls.listed.filter(({ role }) => role !== 'joint'),
    ]
  }

  /** With all that has been set. */
  get posed(): ActorEvaluator {
    if (this.isStale) this.scene.evaluateWithControls(this.time)
    this.isStale = false
    return this.evaluator
  }

  /** What a key would store to keep a channel as it is. */
  read(control: string, channel: ChannelName): number[] {
    const { value, space } = this.posed.control(control)[channel]
    const stored = [...value]
    space.fromScene(channel, stored)
    return stored
  }

  set(control: string, channel: ChannelName, stored: readonly number[]): void {
    this.evaluator.control(control)[channel].showUnkeyed(stored)
    this.isStale = true
  }

  /** Sets a channel only if that would change it. */
  change(control: string, channel: ChannelName, stored: readonly number[]): void {
    if (!areSame(stored, this.read(control, channel))) this.set(control, channel, stored)
  }

  positionOf(node: number): Vec3 {
    return this.inActor('position', this.posed.pose.positionOf(node, newVec3()))
  }

  /** From rest. */
  turnOf(node: number): Quat {
    const { rest, pose } = this.posed
    return this.inActor('rotation', new TurnedJoint(node, rest.pose).turnIn(pose, newQuat()))
  }

  endTurnOf({ aim }: ChainStep): Quat {
    return this.inActor('rotation', aim.end.turnIn(this.posed.pose, newQuat()))
  }

  /** The way that a chain's elbow or knee points. */
  bendOf(step: ChainStep): Vec3 {
    const { pose, actorSpace } = this.posed
    const { root, axis, proceduralBend } = step.line
    const bend = pose.positionOf(step.chain.joints[1], newVec3())
    across(bend, vec3.subtract(bend, bend, root) as Vec3, axis)
    if (step.chain.type === 'long' || vec3.length(bend) <= PLAIN_BEND * step.reach)
      rotateAbout(bend, proceduralBend, axis, step.swivel.radians)
    return unrotate(bend, vec3.normalize(bend, bend) as Vec3, actorSpace.rotation)
  }

  /** What the chain's angle or goal, whichever is in force, must store for it to bend that way. */
  swivelToward(step: ChainStep, bend: Readonly<Vec3>): number[] {
    const { line, swivel } = step
    const now = this.bendOf(step)
    const sum = swivel.radians + angleAbout(now, bend, unrotate(newVec3(), line.axis, this.posed.actorSpace.rotation))
    const radians = Math.atan2(Math.sin(sum), Math.cos(sum))
    return swivel.mode === 'angle'
      ? [radians / RADIANS_PER_DEGREE]
      : this.inActor('position', swivel.goalFor(radians, newVec3()))
  }

  private inActor<Value extends number[]>(channel: ChannelName, valueInScene: Value): Value {
    this.evaluator.actorSpace.fromScene(channel, valueInScene)
    return valueInScene
  }
}

export function areSame(a: readonly number[], b: readonly number[]): boolean {
  const sign = a.length === 4 && quat.dot(a as Quat, b as Quat) < 0 ? -1 : 1
  return a.every((number, i) => Math.abs(number - sign * b[i]) <= SAME * Math.max(Math.abs(number), 1))
}
