// A clip as it plays: where its joints are on each frame, and what the main controls must store to put them there.

import { vec3 } from 'gl-matrix'
import type { Actor } from '../../document/document.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import type { SceneEvaluator } from '../../evaluate/scene-evaluator.ts'
import { newVec3 } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { controlName, nodeOf } from '../../rig/controls.ts'
import type { Chain } from '../../rig/rig.ts'
import type { ChannelRef } from '../key-destination.ts'
import { storedValueOf } from './channels.ts'

/** A head, a hand or a foot reaches about this far past its last joint. */
const LEAST_LEVER_METRES = 0.15

export interface ControlSamples extends ChannelRef {
  /** Null on the trunk. */
  limb: Chain | null
  /** How far a change of one metre, radian or degree moves the joints that nothing else holds in place. */
  metresEach: number
  values: number[][]
}

export class ClipSamples {
  readonly limbs: Chain[]
  readonly channels: ControlSamples[]
  /** By frame and node, in actor space. */
  readonly places: Vec3[][] = []

  constructor(scene: SceneEvaluator, actor: Actor, times: readonly number[]) {
    const evaluator = scene.actorNamed(actor.name)
    this.limbs = actor.rig.chains.filter(({ type }) => type === 'arm' || type === 'leg')
    this.channels = mainChannelsOf(evaluator, this.limbs).map((ref) => ({
      ...ref,
      limb: evaluator.control(ref.control).chain,
      metresEach: leverOf(ref, evaluator),
      values: [],
    }))
    for (const time of times) {
      scene.evaluateWithControls(time)
      this.places.push(evaluator.pose.skeleton.names.map((_, node) => placeOf(node, evaluator, newVec3())))
      for (const each of this.channels) each.values.push(wantedOf(each, evaluator, time))
    }
  }
}

export function placeOf(node: number, { pose, actorSpace }: ActorEvaluator, outInActor: Vec3): Vec3 {
  actorSpace.fromScene('position', pose.positionOf(node, outInActor))
  return outInActor
}

function mainChannelsOf(evaluator: ActorEvaluator, limbs: readonly Chain[]): ChannelRef[] {
  const trunk = (['hips', 'chest', 'head'] as const).filter((role) => evaluator.actor.rig[role] !== null)
  return [
    ...trunk.flatMap((control): ChannelRef[] => [
      ...(control === 'hips' || evaluator.control(control).position.isDriven
        ? [{ control, channel: 'position' as const }]
        : []),
      { control, channel: 'rotation' },
    ]),
    ...limbs.flatMap((limb): ChannelRef[] => [
      { control: controlName('target', limb), channel: 'position' },
      { control: controlName('target', limb), channel: 'rotation' },
      { control: controlName('angle', limb), channel: 'value' },
    ]),
  ]
}

function wantedOf(ref: ChannelRef, evaluator: ActorEvaluator, time: number): number[] {
  const control = evaluator.control(ref.control)
  const step = evaluator.chainOf(control)
  if (!step || ref.channel === 'value' || isSolved(step, time)) return storedValueOf(evaluator, ref)
  const value = step.matchingTarget(time)[ref.channel]
  control[ref.channel].space.fromScene(ref.channel, value)
  return value
}

const isSolved = (step: ChainStep, time: number): boolean => step.aim.isDriven && step.weightAt(time) > 0

function leverOf({ control, channel }: ChannelRef, evaluator: ActorEvaluator): number {
  if (channel === 'position') return 1
  const { actor, rest } = evaluator
  const { joints, subtreeEnds } = rest.pose.skeleton
  const node = nodeOf(evaluator.control(control), actor.rig) ?? 0
  const metresTo = (other: number): number =>
    vec3.distance(rest.pose.positionOf(node, newVec3()), rest.pose.positionOf(other, newVec3()))
  const isUnder = (joint: number, top: number): boolean => joint > top && joint < subtreeEnds[top]
  if (channel === 'value') return metresTo(rest.pose.skeleton.parents[node]) * RADIANS_PER_DEGREE
  const holders = actor.rig.chains.flatMap(({ type, joints: [top] }) =>
    (type === 'arm' || type === 'leg') && isUnder(top, node) ? [top] : [],
  )
  const moved = joints.filter((joint) => isUnder(joint, node) && !holders.some((top) => isUnder(joint, top)))
  return Math.max(LEAST_LEVER_METRES, ...moved.map(metresTo))
}
