// An actor as VRM's standard person, standing in a T-pose.
import { quat, vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { type Rest, restOf } from '../evaluate/rest.ts'
import { LIMBS, REQUIRED_BONES } from '../formats/vrm/names.ts'
import { angleAbout, newQuat, newVec3, shortestTurn, Y_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { type Chain, endOf, type Rig } from '../rig/rig.ts'
import { LINES, limbOf, rolesOfRig } from './vrma-roles.ts'

export interface HumanBone {
  /** As VRM 1.0 names it. */
  role: string
  /** The node that says where it is, and the one that says how it is turned. */
  node: number
  turningNode: number
  /** Its place in the list. Parents come first. */
  parent: number
  /** From its node at rest, in the scene's axes. */
  shift: Vec3
  /** From its parent in the T-pose, or for the hips, from the floor under the actor. */
  offset: Vec3
  /** The turn, in the scene, from its rest to the T-pose. */
  straightening: Quat
}

/** Of an actor whose home is on the floor. */
export function humanBonesOf(actor: Actor, model: Model): HumanBone[] {
  const rest = restOf(actor, model)
  const isVrm = REQUIRED_BONES.every((role) => model.humanoid.has(role))
  const nodes = isVrm ? model.humanoid : rolesOfRig(actor.rig, model, rest)
  const missing = REQUIRED_BONES.find((role) => !nodes.has(role))
  if (missing) throw new Error(`Export: a VRMA is for a biped, and the rig of ${actor.name} has no ${missing}.`)

  const bones: HumanBone[] = []
  const placeOf = (role: string | undefined): number => bones.findIndex((bone) => bone.role === role)
  for (const line of LINES.map((roles) => roles.filter((role) => nodes.has(role)))) {
    for (const [step, role] of line.entries()) {
      if (placeOf(role) >= 0) continue
      const node = nodes.get(role) ?? 0
      const chain = actor.rig.chains.find((each) => endOf(each) === node)
      const turningNode = (chain && rest.standInFor(chain)) ?? node
      const parent = placeOf(line[step - 1])
      bones.push({ role, node, turningNode, parent, shift: newVec3(), offset: newVec3(), straightening: newQuat() })
    }
  }
  const atRest = bones.map(({ node }) => rest.pose.positionOf(node, newVec3()))
  const restOfRole = (role: string): Vec3 => atRest[placeOf(role)]
  // Players scale travel by the height of the hips, so hips that a file puts on the floor are taken to be at the legs.
  const legsTop = vec3.lerp(newVec3(), restOfRole('leftUpperLeg'), restOfRole('rightUpperLeg'), 0.5) as Vec3
  if (atRest[0][1] < legsTop[1] / 2) {
    vec3.subtract(bones[0].shift, legsTop, atRest[0])
    atRest[0] = legsTop
  }

  if (!isVrm) straighten(bones, atRest, actor.rig, rest)
  for (const [place, { parent, offset }] of bones.entries()) {
    vec3.subtract(offset, atRest[place], atRest[parent] ?? actor.home)
    if (parent >= 0) vec3.transformQuat(offset, offset, bones[parent].straightening)
  }
  // Straight legs are longer, and the feet stay on the floor.
  const drop = LIMBS.Leg.reduce((sum, part) => sum - bones[placeOf(`left${part}`)].offset[1], 0)
  bones[0].offset[1] = restOfRole('leftFoot')[1] + drop
  return bones
}

/** Captures often have a thumb and a stub for the rest, whose knuckles say nothing. */
const backOfHand = (arm: Chain, rest: Rest): Readonly<Vec3> =>
  arm.fingers.length >= 3 ? rest.knucklesOf(arm).back : rest.soleOf(arm).upAtRest

/** Arms and fingers out to the sides with the palms down, and legs straight down to feet that stand as they did. */
function straighten(bones: HumanBone[], atRest: readonly Vec3[], rig: Rig, rest: Rest): void {
  const turn = newQuat()
  for (const [place, { role, parent, straightening }] of bones.entries()) {
    if (parent >= 0 && !role.endsWith('Foot')) quat.copy(straightening, bones[parent].straightening)
    const side = role.startsWith('left') ? 'left' : 'right'
    const outward: Vec3 = [side === 'left' ? 1 : -1, 0, 0]
    const children = [...bones.keys()].filter((child) => bones[child].parent === place)
    const next = role.endsWith('Hand') ? children.find((child) => /Middle/.test(bones[child].role)) : children[0]
    const aim: Vec3 | null = /Leg$/.test(role)
      ? [0, -1, 0]
      : /Arm|Hand|Index|Middle|Ring|Little/.test(role)
        ? outward
        : null
    if (aim && next !== undefined) {
      const along = vec3.subtract(newVec3(), atRest[next], atRest[place]) as Vec3
      vec3.normalize(along, vec3.transformQuat(along, along, straightening))
      quat.multiply(straightening, shortestTurn(turn, along, aim), straightening)
    }
    const arm = role.endsWith('Hand') && limbOf(rig, side, 'Arm')
    if (!arm) continue
    const back = vec3.transformQuat(newVec3(), backOfHand(arm, rest), straightening) as Vec3
    quat.multiply(straightening, quat.setAxisAngle(turn, outward, angleAbout(back, Y_AXIS, outward)), straightening)
  }
}
