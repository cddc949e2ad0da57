import { quat, vec3 } from 'gl-matrix'
import type { PoseLimb, SavedPose } from '../../document/saved-pose.ts'
import type { ChainStep } from '../../evaluate/chain-step.ts'
import { newQuat, newVec3, turnBetween } from '../../math/geometry.ts'
import { controlName, jointControl } from '../../rig/controls.ts'
import { endOf } from '../../rig/rig.ts'
import { capture } from './capture.ts'
import { legLengthOf, restated, restPositionOf, restTurnOfEnd } from './measures.ts'
import type { Stand } from './stand.ts'

/** A clavicle moves its arm's first joint as the hand moves, so the hand's place is worked out again from there. */
const REACHING_PASSES = 4
/** These mean the same on any body. */
const SHARED_VALUE = /^(morph|expression):|\.(curl|spread)$/

/** Another body's pose, as one of this body's own. `stand` comes at rest. Limbs and morphs are matched by name. */
export function retargeted(pose: SavedPose, stand: Stand): SavedPose {
  const { actor, chains, controls } = stand.posed
  const { hips } = actor.rig
  if (hips !== null) {
    const position = restPositionOf(stand.posed, hips)
    stand.change(
      'hips',
      'position',
      vec3.scaleAndAdd(position, position, pose.trunk.shift, legLengthOf(stand)) as number[],
    )
  }
  for (const part of ['hips', 'chest', 'head'] as const)
    if (actor.rig[part] !== null)
      stand.change(part, 'rotation', quat.normalize(newQuat(), pose.trunk[part]) as number[])
  for (const step of chains) {
    const limb = pose.limbs.find(({ chain }) => chain === step.chain.name)
    if (limb) poseLimb(stand, step, limb)
  }
  for (const { control, channel, stored, isSet } of pose.values) {
    if (!isSet || channel !== 'value' || !SHARED_VALUE.test(control) || !controls.has(control)) continue
    stand.set(control, channel, stored)
    if (!stand.controls.includes(controls.named(control))) stand.controls.push(controls.named(control))
  }
  return capture(stand)
}

function poseLimb(stand: Stand, step: ChainStep, limb: PoseLimb): void {
  const { chain } = step
  const target = controlName('target', chain)
  for (let pass = 0; pass < REACHING_PASSES; pass++) {
    const end = vec3.scaleAndAdd(newVec3(), stand.positionOf(chain.joints[0]), limb.reach, step.reach)
    // A foot on the floor stays on it, however high the ankle and the hips are.
    if (chain.type === 'leg') end[1] = restPositionOf(stand.posed, endOf(chain))[1] + limb.lift * step.reach
    stand.change(target, 'position', end as number[])
  }
  const turn = turnBetween(newQuat(), restTurnOfEnd(stand.posed, chain), limb.turn)
  if (chain.type === 'arm' || chain.type === 'leg')
    stand.change(target, 'rotation', quat.normalize(turn, turn) as number[])
  stand.change(controlName('angle', chain), 'value', stand.swivelToward(step, limb.bend))
  for (const { name, joints } of chain.fingers) {
    const turns = limb.fingers.find((finger) => finger.name === name)?.turns ?? []
    for (const [i, node] of joints.slice(0, turns.length).entries()) {
      const own = restated(stand.posed, chain, node, quat.normalize(newQuat(), turns[i]) as number[], 'joint')
      stand.change(jointControl('joint', node, stand.model.skeleton).name, 'rotation', own)
    }
  }
}
