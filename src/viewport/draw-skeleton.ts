// The bones between joints, and the limits of joints as shapes.
import { quat, vec3 } from 'gl-matrix'
import type { Session } from '../editor/session.ts'
import { type ActorHandles, showsBones } from '../interaction/actor-handles.ts'
import { angleBetween, newQuat, newVec3, turnFromAxes, unitAcross, Z_AXIS } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { PALETTE } from '../panels/palette.ts'
import { nodeOf } from '../rig/controls.ts'
import type { LimitedJoint } from '../rig/joint-limit.ts'
import type { Overlay } from './overlay.ts'

/** The radius of a knob at a point in the scene. */
export type RadiusAt = (pointInScene: Readonly<Vec3>) => number

const LIMIT_SHARE_OF_HEIGHT = 0.06
/** Beside the cone round it. */
const TWIST_SIZE = 0.45

const joint = newVec3()
const point = newVec3()
const zero = newVec3()
const turn = newQuat()
const frame = newQuat()

/** Every bone while joints are shown or where there is no mesh, and otherwise those of the chains in FK. */
export function drawBones(overlay: Overlay, actor: ActorHandles, session: Session, radiusAt: RadiusAt): void {
  const { pose, chains } = actor.evaluator
  const hasMesh = session.project.assets.modelOf(actor.evaluator.actor).patches.length > 0
  if (showsBones(session) || !hasMesh) {
    for (const bone of actor.bones.values()) {
      if (bone.parent < 0) continue
      pose.positionOf(bone.joint.node, joint)
      pose.positionOf(bone.parent, point)
      // The dark edge keeps a bone readable against pale skin.
      overlay.line(point, joint, 0.2 * radiusAt(joint), PALETTE.backdrop, 0.8)
      overlay.line(point, joint, 0.09 * radiusAt(joint), PALETTE.text, 0.9)
    }
  }
  for (const { chain, solveMode } of chains) {
    for (let i = 1; solveMode === 'fk' && i < chain.joints.length; i++) {
      pose.positionOf(chain.joints[i], joint)
      overlay.line(pose.positionOf(chain.joints[i - 1], point), joint, 0.12 * radiusAt(joint), PALETTE[chain.side], 0.9)
    }
  }
}

/** Those of the selected joint and of the chain last touched, or while joints are shown, all. */
export function drawLimits(overlay: Overlay, actor: ActorHandles, session: Session, radiusAt: RadiusAt): void {
  const { evaluator } = actor
  const { name, rig } = evaluator.actor
  const { selection, limb, showsJoints, transport } = session
  if (rig.limits.length === 0 || (transport === 'playing' && !showsJoints)) return
  const selected = selection?.actor === name ? nodeOf(evaluator.control(selection.control), rig) : null
  const touched = limb?.actor === name ? rig.chains.find((chain) => chain.name === limb.chain) : undefined
  for (const limited of evaluator.rest.limits.values()) {
    const node = limited.limit.joint
    if (showsJoints || node === selected || touched?.joints.includes(node)) drawLimit(overlay, actor, limited, radiusAt)
  }
}

function drawLimit(overlay: Overlay, actor: ActorHandles, limited: LimitedJoint, radiusAt: RadiusAt): void {
  const { limit, boneAtRest } = limited
  const { pose } = actor.evaluator
  const size = LIMIT_SHARE_OF_HEIGHT * actor.heightMetres
  const from = limit.minDegrees * RADIANS_PER_DEGREE
  const to = limit.maxDegrees * RADIANS_PER_DEGREE
  pose.positionOf(limit.joint, joint)
  unitAcross(zero, limit.kind === 'hinge' ? boneAtRest : Z_AXIS, limit.axis)
  turnFromAxes(turn, zero, vec3.cross(point, limit.axis, zero) as Vec3)
  quat.multiply(turn, limited.frameIn(pose, frame), turn)
  if (limit.kind === 'hinge') {
    overlay.fans.put(joint, turn, size, PALETTE.accent, 0.85).form(from, to, angleBetween(limit.axis, boneAtRest))
  } else {
    overlay.fans
      .put(joint, turn, size, PALETTE.accent, 0.6)
      .form(0, 2 * Math.PI, limit.swingDegrees * RADIANS_PER_DEGREE)
    vec3.scaleAndAdd(point, joint, vec3.transformQuat(point, limit.axis, frame), size)
    overlay.fans.put(point, turn, TWIST_SIZE * size, PALETTE.centre, 0.85).form(from, to, Math.PI / 2)
  }
  // A needle shows where in its range the bone is.
  const bone = actor.bones.get(limit.joint)
  if (!bone) return
  vec3.scaleAndAdd(point, joint, vec3.transformQuat(point, boneAtRest, bone.joint.turnIn(pose, turn)), 1.15 * size)
  overlay.line(joint, point, 0.1 * radiusAt(joint), PALETTE.accent, 1)
}
