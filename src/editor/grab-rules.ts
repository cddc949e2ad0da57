// What a hand takes of a control, and what goes with letting it go.
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import type { ChannelName, Control, ControlRole } from '../rig/controls.ts'
import type { Editor } from './editor.ts'
import type { Grab } from './grab.ts'
import type { ControlRef } from './session.ts'

export const AGAINST_CONSTRAINT = 'The goal lies against the bend constraint, so the chain bends away from it.'

export function channelsInHand(editor: Editor, ref: ControlRef): readonly ChannelName[] {
  const control = editor.control(ref)
  const { role, chain, channels, rotation } = control
  // A joint is only turned, or an unsteady hand would pull it out of its socket.
  if (role === 'joint' || role === 'head') return ['rotation']
  if (role !== 'target') return channels
  // A flat arm swings its hand half round the plane, which no wrist that holds it can follow.
  const isFlatArm = chain?.type === 'arm' && editor.evaluatorOf(ref.actor).actor.rig.isFlat
  const trails = isFlatArm && !rotation.isDriven && editor.aids.state.only !== 'rotation'
  const rides = editor.transport.take?.settings.blend === 'add'
  return chain?.endFollows || trails || (rides && followsForearm(control)) ? ['position'] : channels
}

/** Those that are let go and the held ones that they ride on, from the root outward. */
export function withCarriers(released: readonly Grab[], held: readonly Grab[]): Grab[] {
  return held
    .filter((other) => released.some((each) => each === other || carries(other, each)))
    .sort((a, b) => depthOf(a) - depthOf(b) || (a.control.node ?? 0) - (b.control.node ?? 0))
}

/** Why a control that has been let go does not do what was asked of it. */
export function warningOf(evaluator: ActorEvaluator, control: Control): string | null {
  if (control.role === 'goal' && evaluator.chainOf(control)?.swivel.isAgainstConstraint) return AGAINST_CONSTRAINT
  const isConstrained = control.role === 'joint' && evaluator.rest.constraints.some(({ node }) => node === control.node)
  return isConstrained ? 'A VRM constraint turns this joint, so a turn of your own does not show.' : null
}

/** Such a hand has no turn of its own that another could be added to. */
function followsForearm({ chain, position, rotation }: LiveControl): boolean {
  return chain?.type !== 'leg' && position.isDriven && !rotation.isDriven
}

const ROLE_DEPTHS: Partial<Record<ControlRole, number>> = { root: 0, hips: 1, chest: 2, joint: 3, target: 4 }
const depthOf = ({ control }: Grab): number => ROLE_DEPTHS[control.role] ?? 5

function carries(carrier: Grab, grab: Grab): boolean {
  const { chain } = carrier.control
  const isOnSamePath = carrier.ref.actor === grab.ref.actor && (chain === null || chain === grab.control.chain)
  return isOnSamePath && depthOf(carrier) < depthOf(grab)
}
