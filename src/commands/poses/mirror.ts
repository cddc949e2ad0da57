// Left onto right, and the two swapped.
import { vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { ProjectDocument } from '../../document/document.ts'
import { choiceField } from '../../document/fields.ts'
import { actorOf } from '../../document/queries.ts'
import type { PoseValue, SavedPose } from '../../document/saved-pose.ts'
import { ControlMirror } from '../../evaluate/mirror-controls.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { type ChannelName, type Control, isOnFace, jointControl, nodeOf } from '../../rig/controls.ts'
import { Mirror } from '../../rig/mirror.ts'
import { currentPartOf, defineCommand } from '../context.ts'
import { capture } from './capture.ts'
import { restPositionOf } from './measures.ts'
import { type PoseRequest, poseFields, withPose } from './poses.ts'
import { type Scope, scopeOf } from './scope.ts'
import { areSame, Stand } from './stand.ts'

/** Makes the twins of the controls on one side, or of those that are named, mirror them. */
export const mirrorPose = defineCommand(
  poseFields.extend({ from: choiceField(['left', 'right']).optional() }),
  (document, command, assets) => {
    const { from } = command
    if (!from && !command.controls) throw new Error('Say which side to mirror "from", or name the "controls".')
    return withMirrored(document, command, assets, (scope, control, twin, isLeft) => {
      if (twin === control) return false
      return from ? isLeft(twin) === (from === 'left') && (scope.has(twin) || scope.has(control)) : scope.has(twin)
    })
  },
)

/** Swaps left and right, and mirrors what lies in the middle. */
export const flipPose = defineCommand(poseFields, (document, command, assets) =>
  withMirrored(document, command, assets, (scope, control, twin) => scope.has(control) || scope.has(twin)),
)

const LEFT_WORD = /left|Left|LEFT|左|(?<![a-zA-Z])[lL](?![a-z])/

function withMirrored(
  document: ProjectDocument,
  command: PoseRequest,
  assets: Assets,
  isChanged: (scope: Scope, control: Control, twin: Control, isLeft: (control: Control) => boolean) => boolean,
): ProjectDocument {
  const actor = actorOf(document, command.actor)
  const stand = new Stand(document, currentPartOf(document, actor), command.time, assets)
  const { posed } = stand
  const mirror = ControlMirror.of(actor, stand.model)
  const scope = scopeOf(actor, command, assets)
  const twinOf = ({ name }: Control): Control => posed.control(mirror.twinOf(name))
  const xOf = (control: Control): number => restPositionOf(posed, nodeOf(control, actor.rig) ?? 0)[0]
  const isLeft = (control: Control): boolean =>
    isOnFace(control) ? LEFT_WORD.test(control.name) : xOf(control) > xOf(twinOf(control))
  const has = (control: Control): boolean => isChanged(scope, posed.control(control.name), twinOf(control), isLeft)
  return withPose(document, actor, mirroredPose(stand, mirror), { ...scope, has }, command, assets)
}

/** Only what poses the same body is mirrored. */
function mirroredPose(stand: Stand, mirror: ControlMirror): SavedPose {
  const { posed } = stand
  const { home } = posed.actor
  const pose = capture(stand)
  const reflected = ([x, y, z]: Vec3): Vec3 => [-x, y, z]
  const values = [...pose.values, ...lopsidedValues(stand, pose, mirror)].map((value) => ({
    ...value,
    control: mirror.twinOf(value.control),
    stored: mirror.mirrored(value.control, value.channel, value.stored),
  }))
  const limbs = pose.limbs.map((limb, i) => {
    const { chain } = posed.chains[i]
    const twin = mirror.twinOfChain(chain)
    const trunk = {
      position: Mirror.of(stand.model, posed.actor).reflect(vec3.add(newVec3(), limb.trunk.position, home) as Vec3),
      turn: mirror.mirroredTurn(posed.rest.trunkOf(chain)?.node ?? null, limb.trunk.turn),
    }
    vec3.subtract(trunk.position, trunk.position, home)
    return { ...limb, chain: twin.name, bend: reflected(limb.bend), trunk }
  })
  return { ...pose, values, limbs }
}

/** A pose leaves out the joints that are at rest, but on a lopsided rig their twins must move to mirror them. */
function lopsidedValues({ posed }: Stand, { values }: SavedPose, mirror: ControlMirror): PoseValue[] {
  const { pose } = posed.rest
  const atRest = (node: number, channel: ChannelName): number[] => {
    const stored = channel === 'rotation' ? newQuat() : newVec3()
    if (channel === 'position') pose.readLocal(node, 'translation', stored)
    return stored
  }
  return pose.skeleton.joints.flatMap((node) => {
    const { name, channels } = jointControl('joint', node, pose.skeleton)
    return channels
      .filter((channel) => !values.some((value) => value.control === name && value.channel === channel))
      .map((channel) => ({ control: name, channel, stored: atRest(node, channel), isSet: false }))
      .filter(
        ({ channel, stored }) =>
          !areSame(mirror.mirrored(name, channel, stored), atRest(mirror.twinOfNode(node), channel)),
      )
  })
}
