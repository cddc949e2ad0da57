import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { PoseLimb, PoseValue, SavedPose } from '../../document/saved-pose.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import { isDriven, type LiveControl } from '../../evaluate/channel.ts'
import { localPartAt } from '../../math/affine.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { type ChannelName, type Control, isFingerRole, jointControl } from '../../rig/controls.ts'
import { endOf } from '../../rig/rig.ts'
import { currentPartOf } from '../context.ts'
import { bodyOf, legLengthOf, restated, restPositionOf, restTurnOfEnd } from './measures.ts'
import { sketchOf } from './sketch.ts'
import { areSame, Stand } from './stand.ts'

/** An actor's pose at a time in the current clip, with the moves that are not keyed. */
export function poseAt(document: ProjectDocument, actor: Actor, time: number, assets: Assets): SavedPose {
  return capture(new Stand(document, currentPartOf(document, actor), time, assets))
}

export function capture(stand: Stand): SavedPose {
  const { posed } = stand
  const { hips, chest, head } = posed.actor.rig
  const shift = newVec3()
  if (hips !== null) vec3.subtract(shift, stand.positionOf(hips), restPositionOf(posed, hips))
  const turnOf = (node: number | null): Quat => (node === null ? newQuat() : stand.turnOf(node))
  return {
    version: 1,
    name: 'Pose',
    body: bodyOf(stand),
    values: stand.controls.flatMap((control) => control.channels.flatMap((each) => valuesOf(stand, control, each))),
    trunk: {
      shift: vec3.scale(shift, shift, 1 / legLengthOf(stand)) as Vec3,
      hips: turnOf(hips),
      chest: turnOf(chest ?? hips),
      head: turnOf(head ?? chest ?? hips),
    },
    limbs: posed.chains.map((step) => limbOf(stand, step)),
    sketch: sketchOf(stand),
  }
}

/** Whether it has a say only while its chain is in IK. */
export const steersIk = ({ chain, role }: Control): boolean => chain !== null && !isFingerRole(role)

function valuesOf(stand: Stand, control: LiveControl, channel: ChannelName): PoseValue[] {
  const { name, role, node } = control
  const step = stand.posed.chainOf(control)
  const isIdle = step?.solveMode === 'fk' && steersIk(control)
  if ((role === 'goal' || role === 'angle') && (isIdle || role !== step?.swivel.mode)) return []
  const isSet = control[channel].isDriven && !isIdle
  let stored = stand.read(name, channel)
  if (isIdle && role === 'target')
    stored = channel === 'position' ? stand.positionOf(endOf(step.chain)) : stand.endTurnOf(step)
  if (role === 'joint' && node !== null && !isSet) {
    const at = localPartAt(node, 'translation')
    const atRest = channel === 'rotation' ? newQuat() : Array.from(stand.model.skeleton.restLocals.subarray(at, at + 3))
    if (areSame(stored, atRest)) return []
  }
  return [{ control: name, channel, stored, isSet }]
}

export function trunkOf(stand: Stand, { chain }: ChainStep): PoseLimb['trunk'] {
  const node = stand.posed.rest.trunkOf(chain)?.node
  return node === undefined
    ? { position: newVec3(), turn: newQuat() }
    : { position: stand.positionOf(node), turn: stand.turnOf(node) }
}

function limbOf(stand: Stand, step: ChainStep): PoseLimb {
  const { posed, model } = stand
  const { chain } = step
  const end = stand.positionOf(endOf(chain))
  const perMetre = step.reach > 0 ? 1 / step.reach : 0
  const reach = vec3.subtract(newVec3(), end, stand.positionOf(chain.joints[0]))
  const fingerTurn = (node: number): Quat =>
    restated(posed, chain, node, stand.read(jointControl('joint', node, model.skeleton).name, 'rotation'), 'hand')
  return {
    chain: chain.name,
    isSet:
      step.solveMode === 'ik' &&
      stand.controls.some((each) => each.chain === chain && steersIk(each) && isDriven(each)),
    trunk: trunkOf(stand, step),
    reach: vec3.scale(reach, reach, perMetre) as Vec3,
    lift: (end[1] - restPositionOf(posed, endOf(chain))[1]) * perMetre,
    bend: stand.bendOf(step),
    turn: quat.multiply(newQuat(), stand.endTurnOf(step), restTurnOfEnd(posed, chain)) as Quat,
    fingers: chain.fingers.map(({ name, joints }) => ({ name, turns: joints.map(fingerTurn) })),
  }
}
