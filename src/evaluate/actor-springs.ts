import { vec3 } from 'gl-matrix'
import { type Oscillator, Swing } from '../curves/swing.ts'
import { LIMITS } from '../document/limits.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import type { Spring } from '../rig/rig.ts'
import { isWithin } from '../rig/skeleton.ts'
import { SpringLine } from '../rig/spring-line.ts'
import type { ActorEvaluator } from './actor-evaluator.ts'
import type { Rest } from './rest.ts'
import type { SceneEvaluator } from './scene-evaluator.ts'
import { SpringDrive } from './spring-drive.ts'

/** How often a tip swings, at a stiffness of 0 and of 1. */
const HERTZ = { least: 0.5, most: 8 }
/** A second. It bounds how far back a spring remembers, to about six seconds. */
const LEAST_DECAY = 1.5
/** As a share of the decay at which a spring no longer overshoots. */
const MOST_DECAY_SHARE = 0.98
const LEAST_SHARE = 1e-3
const GRAVITY = 9.81
/** Less is rounding, and would disturb an untouched pose. */
const NEGLIGIBLE_METRES = 1e-9
const NO_NODES: readonly number[] = []

const knownLines = new WeakMap<Rest, SpringLine[]>()
const heldTurn = newQuat()

/** The springs of one actor. `clipAlone` is a scene of the same clip in which nothing is ever held. */
export class ActorSprings {
  private readonly actor: ActorEvaluator
  private readonly clipAlone: SceneEvaluator
  private readonly twin: ActorEvaluator
  private readonly lines: readonly SpringLine[]
  private readonly swing: Swing
  private readonly lags: Float64Array
  /** For each point of each line: how far gravity draws it down, and room for its whole offset. */
  private readonly sags: readonly number[][]
  private readonly offsets: readonly Vec3[][]

  constructor(actor: ActorEvaluator, model: Model, clipAlone: SceneEvaluator, duration: number) {
    const { rig, name, fileToScene } = actor.actor
    this.actor = actor
    this.clipAlone = clipAlone
    this.twin = clipAlone.actorNamed(name)
    this.lines = remembered(knownLines, actor.rest, () =>
      rig.springs
        .filter(({ weight }) => weight > 0)
        .sort((a, b) => a.joints[0] - b.joints[0])
        .map((spring) => new SpringLine(spring, actor.rest.pose, model, fileToScene)),
    )
    const oscillators = this.lines.map(({ spring, shares }) => shares.map((share) => oscillatorOf(spring, share)))
    const drive = new SpringDrive(clipAlone, this.twin, this.lines, duration)
    this.swing = new Swing(oscillators.flat(), drive.stepSeconds, drive.velocitiesAt)
    this.lags = new Float64Array(3 * oscillators.flat().length)
    this.sags = oscillators.map((line, i) =>
      line.map(({ radiansPerSecond }) => (GRAVITY * this.lines[i].spring.gravity) / radiansPerSecond ** 2),
    )
    this.offsets = oscillators.map((line) => line.map(newVec3))
  }

  /** Bends the actor's pose. What is held keeps the swing that the clip has at this time. */
  apply(givenTime: number): void {
    const { actor, lags, lines } = this
    const time = clamp(givenTime, 0, LIMITS.clipSeconds)
    this.swing.lagsAt(time, lags)
    const isTurned = actor.control('root').rotation.isHeld
    if (isTurned) {
      this.clipAlone.evaluateNodes(this.twin, NO_NODES, time)
      turnBetween(heldTurn, this.twin.actorSpace.rotation, actor.actorSpace.rotation)
    }
    for (let line = 0, at = 0; line < lines.length; line++) {
      const offsets = this.offsets[line]
      let isMoved = false
      for (let i = 0; i < offsets.length; i++, at += 3) {
        const offset = vec3.set(offsets[i], lags[at], lags[at + 1], lags[at + 2])
        if (isTurned) vec3.transformQuat(offset, offset, heldTurn)
        offset[1] -= this.sags[line][i]
        isMoved ||= vec3.length(offset) > NEGLIGIBLE_METRES
      }
      if (isMoved && !this.hasHeldJoint(lines[line].spring)) lines[line].bend(actor.pose, offsets, actor.rest.limits)
    }
  }

  /** A joint in someone's hand is measured against its parent, which must then be where its keys will find it. */
  private hasHeldJoint({ joints }: Spring): boolean {
    for (const joint of this.actor.controls.joints) {
      const isInHand = joint.isHeld || joint.control.rotation.riding !== null
      if (isInHand && isWithin(this.actor.pose.skeleton, joint.space.node, joints[0])) return true
    }
    return false
  }
}

/** A point half way along swings twice as fast as the tip. So the whole bends as a rod does, whatever its number of joints. */
function oscillatorOf({ stiffness, damping }: Spring, share: number): Oscillator {
  const atTip = 2 * Math.PI * HERTZ.least * (HERTZ.most / HERTZ.least) ** stiffness
  const decay = LEAST_DECAY + damping * (MOST_DECAY_SHARE * atTip - LEAST_DECAY)
  const quickening = 1 / Math.max(share, LEAST_SHARE)
  return { radiansPerSecond: atTip * quickening, decay: decay * quickening }
}
