import type { Assets } from '../document/assets.ts'
import type { Actor, Part } from '../document/document.ts'
import { boneOf, findBone, type MotionLayer } from '../document/motion-layer.ts'
import type { Ground } from '../ground/ground.ts'
import type { Control } from '../rig/controls.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { isWithin } from '../rig/skeleton.ts'
import { ActorControls } from './actor-controls.ts'
import { baseAnimationOf, baseTracksOf, isMirrored } from './base-animation.ts'
import type { ChainStep } from './chain-step.ts'
import type { LiveControl } from './channel.ts'
import type { Locate } from './fastening.ts'
import { ControlMirror } from './mirror-controls.ts'
import { MotionLayers } from './motion-layers.ts'
import { Plan, type Stage, stageOf } from './plan.ts'
import { newPose, type Rest, restOf } from './rest.ts'
import { RootStep } from './root-step.ts'
import { RigidSpace } from './space.ts'
import type { StepContext } from './step.ts'

/** What an actor needs from the others. */
export interface Surroundings {
  locate: Locate
  groundFor(actor: ActorEvaluator): Ground
  /** A step was needed while it was still running. */
  reportCycle(): void
}

/** One actor's part, made ready to play. Each step runs once in a frame, when it is first needed. */
export class ActorEvaluator implements StepContext {
  readonly actor: Actor
  readonly part: Part
  readonly pose: PoseBuffer
  readonly rest: Rest
  readonly neutralPose: PoseBuffer
  readonly actorSpace = new RigidSpace()
  readonly motionLayers = new MotionLayers()
  readonly isOverClip: boolean
  readonly controls: ActorControls
  readonly chains: readonly ChainStep[]
  readonly surroundings: Surroundings
  private readonly root: Stage
  private readonly plan: Plan
  private frame = 0
  /** It has no first value, so that V8 keeps the number as it was given, and allocates no copy for each step. */
  private time!: number
  private reportsControls = false

  constructor(actor: Actor, part: Part, assets: Assets, surroundings: Surroundings) {
    const model = assets.modelOf(actor)
    const base = baseAnimationOf(part, actor, assets)
    this.actor = actor
    this.part = part
    this.surroundings = surroundings
    this.isOverClip = base !== null
    this.rest = restOf(actor, model)
    this.neutralPose = isMirrored(part) ? ControlMirror.of(actor, model).restImage : this.rest.pose
    this.pose = newPose(actor, model)
    this.controls = new ActorControls(this, base?.duration ?? 0, assets, surroundings.locate)
    this.plan = new Plan(actor.rig, part, this)
    this.root = stageOf(
      new RootStep(this, actor.home, baseTracksOf(part, actor, assets), this.controls.joints, this.plan.noteBase),
    )
    this.chains = this.plan.chains
    this.resetLinks()
  }

  control(name: string): LiveControl {
    return this.controls.named(name)
  }

  /** What carries a joint away from where its own parent puts it, if anything does. */
  carryOf(node: number): RigidSpace | undefined {
    return this.plan.carryMoves.get(node)
  }

  chainOf({ chain }: Control): ChainStep | undefined {
    return this.chains.find((step) => step.chain === chain)
  }

  ground(): Ground {
    return this.surroundings.groundFor(this)
  }

  linkLayer(layer: MotionLayer, time: number): void {
    const node = boneOf(layer, this.actor.rig, this.pose.skeleton)
    this.motionLayers.link(node, layer, time)
    this.plan.addMotion(node)
  }

  /** Goes back to the motion layers that the part itself links. */
  resetLinks(): void {
    this.motionLayers.clear()
    for (const { layer, time } of this.part.links) this.linkLayer(layer, time)
  }

  previewLayer(layer: MotionLayer, seconds: number): void {
    const node = findBone(layer.bone, this.actor.rig, this.pose.skeleton)
    if (node === undefined) return
    this.motionLayers.preview(node, layer, seconds)
    this.plan.addMotion(node)
  }

  beginFrame(time: number, reportsControls: boolean): void {
    this.time = time
    this.reportsControls = reportsControls
    this.frame++
    this.controls.morphs.run(time)
  }

  poseRoot(): void {
    if (!this.runOnce(this.root)) return
    const { chains } = this
    const { mayMoveLegs } = this.plan
    for (let i = 0; i < chains.length; i++) {
      chains[i].isDisturbed = false
      chains[i].aim.plant(mayMoveLegs)
    }
  }

  /** Runs the steps that move a node, or with none given, all of them. */
  poseNode(node?: number): void {
    const { stages } = this.plan
    const { skeleton } = this.pose
    this.poseRoot()
    // Only a cycle asks for a joint while the root is still on its way.
    if (this.root.endedIn !== this.frame) return
    for (let i = 0; i < stages.length; i++)
      if (node === undefined || isWithin(skeleton, node, stages[i].top)) this.runOnce(stages[i])
  }

  /** Answers whether it ran. */
  private runOnce(stage: Stage): boolean {
    const { frame } = this
    if (stage.begunIn === frame) {
      if (stage.endedIn !== frame) this.surroundings.reportCycle()
      return false
    }
    stage.begunIn = frame
    if (stage.run(this.time, this.reportsControls))
      for (let i = 0; i < stage.legs.length; i++) stage.legs[i].isDisturbed = true
    stage.endedIn = frame
    return true
  }
}
