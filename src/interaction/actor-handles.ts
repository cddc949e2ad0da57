import { quat, vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { isSameControl, type Session } from '../editor/session.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { newVec3, Y_AXIS } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import { isFingerRole, jointControl, nodeOf } from '../rig/controls.ts'
import { type Bone, bonesOf } from './bones.ts'
import type { Handle, HandleKind } from './handle.ts'
import { placeAngleRing, placeRootRing } from './rings.ts'

/** A joint's knob that another knob would hide stands this far along its bone, in bone lengths. */
const STEP_ASIDE = 0.45
/** The head's knob floats over the crown, to keep off the face. These are in actor heights. */
const HEAD_KNOB = { clearance: 0.035, least: 0.1, most: 0.3 }

const STANDS_ON_JOINT: readonly HandleKind[] = ['hips', 'chest', 'target', 'shoulder']

type HandleFor = (control: LiveControl, kind: HandleKind) => Handle

/** One actor's handles: which are shown, and where. It lasts as long as the actor's evaluator. */
export class ActorHandles {
  readonly evaluator: ActorEvaluator
  /** The rig's own controls first, and then the joints. */
  readonly all: readonly Handle[]
  readonly bones: ReadonlyMap<number, Bone>
  readonly heightMetres: number
  /** Not if it is a prop, or loose pieces that only stand in for joints. */
  private readonly hasOwnJoints: boolean
  private readonly headKnobMetres: number
  private readonly steps: readonly (ChainStep | undefined)[]
  /** For each node, whether a knob of the rig's own stands on it. */
  private readonly isCovered: Uint8Array

  constructor(evaluator: ActorEvaluator, heightMetres: number, hasOwnJoints: boolean, handleFor: HandleFor) {
    const { actor, controls, chains, rest, pose } = evaluator
    const { skeleton } = pose
    this.evaluator = evaluator
    this.heightMetres = heightMetres
    this.hasOwnJoints = hasOwnJoints
    const headHeight = rest.pose.positionOf(actor.rig.head ?? 0, newVec3())[1] - actor.home[1]
    const { clearance, least, most } = HEAD_KNOB
    this.headKnobMetres = heightMetres * clamp(1 + clearance - headHeight / heightMetres, least, most)
    this.bones = bonesOf(rest)
    this.isCovered = new Uint8Array(skeleton.parents.length)
    const joints = [...this.bones.keys()].map((node) => evaluator.control(jointControl('joint', node, skeleton).name))
    this.all = [...controls.listed.filter(({ role }) => role !== 'joint'), ...joints].flatMap((control) => {
      const kind = kindOf(control, actor)
      return kind ? [handleFor(control, kind)] : []
    })
    this.steps = this.all.map(({ control }) =>
      control.node === null
        ? evaluator.chainOf(control)
        : chains.find(({ chain }) => chain.clavicle === control.node || chain.joints.some((at) => at === control.node)),
    )
    for (const [i, handle] of this.all.entries()) {
      handle.chain = this.steps[i]?.chain ?? null
      handle.boneMetres = this.bones.get(handle.control.node ?? -1)?.metres ?? Infinity
    }
  }

  /** Follows the editor's last evaluation. */
  update({ state, aids, grabs, transport }: Editor): void {
    this.isCovered.fill(0)
    for (let i = 0; i < this.all.length; i++) {
      const handle = this.all[i]
      const step = this.steps[i]
      const { position, rotation, value } = handle.control
      const isTouched = state.limb?.actor === handle.ref.actor && state.limb.chain === step?.chain.name
      handle.isSelected = isSameControl(handle.ref, state.selection) || aids.isInGroup(handle.ref)
      handle.isHeld = grabs.all.length > 0 && grabs.isHeld(handle.ref)
      handle.isShown = handle.isHeld || this.isWanted(handle, step, isTouched, state)
      if (!handle.isShown && handle.isOnJoint) continue
      handle.isUnkeyed = (position.unkeyed ?? rotation.unkeyed ?? value.unkeyed) !== null
      handle.fastening = fasteningAt(handle.control, transport.time)
      handle.isAgainstConstraint = handle.kind === step?.swivel.mode && step.swivel.isAgainstConstraint
      if (handle.ring) handle.ring.isWhole = !step || isTouched
      if (handle.isOnJoint) this.placeOnJoint(handle)
      else this.place(handle, step)
    }
  }

  private isWanted(handle: Handle, step: ChainStep | undefined, isTouched: boolean, session: Session): boolean {
    const { kind, isSelected, control } = handle
    const { evaluator } = this
    if (session.mode === 'rest') return kind === 'joint' && this.hasOwnJoints
    if (control.controller) return true
    const isFk = step?.solveMode === 'fk'
    if (control.node !== null) {
      const isItsJointsKind = (kind === 'pull') === evaluator.actor.rig.pullingJoints.includes(control.node)
      return isSelected || (isItsJointsKind && this.bones.size > 1 && (isFk || showsBones(session)))
    }
    if (kind === 'look') return isSelected || evaluator.control('lookWeight').value.value[0] > 0
    if (!step) return true
    return !isFk && (kind === 'shoulder' ? isTouched : kind === 'target' || kind === step.swivel.mode)
  }

  private place(handle: Handle, step: ChainStep | undefined): void {
    const { control, ring, kind } = handle
    const { pose, actor } = this.evaluator
    const node = nodeOf(control, actor.rig)
    vec3.copy(handle.position, control.position.value)
    quat.copy(handle.rotation, control.rotation.value)
    vec3.transformQuat(handle.lever, Y_AXIS, handle.rotation)
    if (node !== null) pose.positionOf(node, handle.anchor)
    if (node !== null && handle.isShown && STANDS_ON_JOINT.includes(kind)) this.isCovered[node] = 1
    if (kind === 'head') vec3.scaleAndAdd(handle.position, handle.anchor, handle.lever, this.headKnobMetres)
    if (!ring) return
    if (step) placeAngleRing(ring, step, pose)
    else placeRootRing(ring, control, this.heightMetres)
    vec3.scaleAndAdd(handle.position, ring.centre, ring.spoke, ring.radius)
  }

  private placeOnJoint({ control, position, anchor, rotation, lever, kind }: Handle): void {
    const { pose } = this.evaluator
    const bone = this.bones.get(control.node ?? -1)
    if (!bone) return
    const { node } = bone.joint
    pose.positionOf(node, anchor)
    vec3.transformQuat(lever, bone.directionAtRest, bone.joint.turnIn(pose, rotation))
    const asideMetres = this.isCovered[node] ? STEP_ASIDE * bone.metres : 0
    vec3.scaleAndAdd(position, kind === 'pull' ? control.position.value : anchor, lever, asideMetres)
  }
}

/** Whether every joint has a handle, and the bones between them are drawn. */
export const showsBones = ({ mode, showsJoints, question }: Session): boolean =>
  mode === 'rest' || showsJoints || question !== null

function kindOf({ role }: LiveControl, actor: Actor): HandleKind | null {
  if (role === 'roll' || isFingerRole(role) || role === 'weight' || role === 'lookWeight') return null
  if (role === 'morph' || role === 'expression') return null
  if (role !== 'root' || !isProp(actor)) return role
  const shape = actor.prop?.shape
  return shape === 'point' || shape === 'camera' ? shape : 'prop'
}

function fasteningAt({ position: { fastenings } }: LiveControl, time: number): Handle['fastening'] {
  for (let i = fastenings.length - 1; i >= 0; i--)
    if (fastenings[i].holdsAt(time)) return fastenings[i].timing.to === Infinity ? 'follow' : 'pin'
  return null
}
