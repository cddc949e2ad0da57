// What must be stored for an actor to take a pose of its own body.

import { quat, vec3 } from 'gl-matrix'
import type { PoseLimb, PoseValue, SavedPose } from '../../document/saved-pose.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import type { LiveControl } from '../../evaluate/channel.ts'
import { newQuat, newVec3, turnBetween } from '../../math/geometry.ts'
import { clamp } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { type ChannelName, isOnFace, isWeight, jointControl } from '../../rig/controls.ts'
import { localTurnFromRest } from '../bake-joints.ts'
import { inKeyingOrder } from '../key-layers.ts'
import { steersIk, trunkOf } from './capture.ts'
import type { Scope } from './scope.ts'
import { areSame, type Stand } from './stand.ts'

export interface Change {
  control: LiveControl
  channel: ChannelName
  stored: number[]
}

/**
 * In the order in which they must be keyed. A channel that nothing sets, in the pose or on the stand, is left free.
 * `stand` has every chain in IK, and those in `fkChains` have what IK did turned into FK.
 */
export function changesFor(
  pose: SavedPose,
  scope: Scope,
  stand: Stand,
  atRest: Stand,
  fkChains: readonly string[],
): Change[] {
  const { controls, actor } = stand.posed
  const values = new Map(pose.values.map((value) => [`${value.channel} ${value.control}`, value]))
  const named = pose.values.flatMap(({ control }) => (controls.has(control) ? controls.named(control) : []))
  const changes: Change[] = []
  const toBake = new Set<ChainStep>()
  for (const control of new Set([...stand.controls, ...named])) {
    if (!scope.has(control) || actor.follows.some((follow) => follow.control === control.name)) continue
    const step = stand.posed.chainOf(control)
    const limb = pose.limbs.find(({ chain }) => chain === control.chain?.name)
    const isBaked = step !== undefined && steersIk(control) && fkChains.includes(step.chain.name)
    if (isBaked && (limb?.isSet || scope.isNamed)) toBake.add(step)
    for (const channel of control.channels) {
      const value = values.get(`${channel} ${control.name}`)
      const isBend = control.role === 'goal' || control.role === 'angle'
      if (isBend && control.role !== step?.swivel.mode) continue
      let stored = value ? storedOf(value, control) : atRest.read(control.name, channel)
      if (step && limb) {
        const carried = carrier(stand, step, limb, scope)
        if (isBend && !value?.isSet) stored = stand.swivelToward(step, carried('direction', limb.bend) as Vec3)
        else if (control.role === 'target' || control.role === 'goal') stored = carried(channel, stored)
      }
      const mayDiffer = isBend ? limb?.isSet || scope.isNamed : isSetWhereItDiffers(control, channel, scope)
      const isNeeded =
        value?.isSet || control[channel].isDriven || (mayDiffer && !areSame(stored, stand.read(control.name, channel)))
      if (!isNeeded) continue
      stand.set(control.name, channel, stored)
      if (!isBaked) changes.push({ control, channel, stored })
    }
  }
  return [...inKeyingOrder(changes), ...[...toBake].flatMap((step) => bakedJoints(stand, step))]
}

function storedOf({ stored, channel }: PoseValue, control: LiveControl): number[] {
  if (channel === 'rotation') return quat.normalize(newQuat(), stored as Quat) as Quat
  return isWeight(control) && !isOnFace(control) ? [clamp(stored[0], 0, 1)] : stored
}

/** The others come right by themselves once the joints have. A foot does not, as it stays planted. */
function isSetWhereItDiffers(control: LiveControl, channel: ChannelName, { isNamed }: Scope): boolean {
  const { role, chain } = control
  if (role === 'joint' || isOnFace(control) || (role === 'target' && chain?.type === 'leg')) return true
  return isNamed && !(channel === 'position' && (role === 'chest' || role === 'head'))
}

/** An arm goes with the trunk that it is put on, which need not be the pose's. Legs stay on the floor. */
function carrier(stand: Stand, step: ChainStep, { trunk }: PoseLimb, { isNamed }: Scope) {
  const now = isNamed || step.chain.type === 'leg' ? trunk : trunkOf(stand, step)
  const turn = turnBetween(newQuat(), trunk.turn, now.turn)
  quat.normalize(turn, turn)
  return (kind: ChannelName | 'direction', value: readonly number[]): number[] => {
    if (kind === 'rotation') return quat.multiply(newQuat(), turn, value as Quat) as Quat
    if (kind === 'direction') return vec3.transformQuat(newVec3(), value as Vec3, turn) as Vec3
    const point = vec3.subtract(newVec3(), value as Vec3, trunk.position)
    return vec3.add(point, vec3.transformQuat(point, point, turn), now.position) as Vec3
  }
}

function bakedJoints(stand: Stand, { chain }: ChainStep): Change[] {
  const { posed } = stand
  return posed.rest.nodesBakedBy(chain).map((node) => {
    const control = posed.controls.named(jointControl('joint', node, posed.pose.skeleton).name)
    return { control, channel: 'rotation', stored: localTurnFromRest(node, posed) }
  })
}
