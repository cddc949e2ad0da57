// What capture needs to know of a character at rest.
import { vec3 } from 'gl-matrix'
import type { Actor } from '../../document/document.ts'
import { armOn } from '../../editor/capture.ts'
import { type Rest, restOf } from '../../evaluate/rest.ts'
import { newQuat, newVec3, turnFromAxes, unitAcross } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { boneOutOf } from '../../rig/bone-direction.ts'
import { extremityOf } from '../../rig/extremity.ts'
import type { Model } from '../../rig/model.ts'
import { type Chain, endOf } from '../../rig/rig.ts'
import { statureOf } from '../../rig/stature.ts'

export interface Arm {
  chain: Chain
  shoulder: Vec3
  reachMetres: number
  /** Takes Z to the way that the hand points, and Y out of its back. */
  handAxes: Quat
}

/** In actor space. */
export interface Figure {
  hips: Vec3
  chest: Vec3
  head: Vec3
  heightMetres: number
  /** How far the face lies ahead of the head's joint. */
  faceMetres: number
  arms: Arm[]
}

export function figureOf(actor: Actor, model: Model): Figure {
  const { rig, home, fileToScene } = actor
  const rest = restOf(actor, model)
  const placeOf = (node: number): Vec3 => vec3.subtract(newVec3(), rest.pose.positionOf(node, newVec3()), home) as Vec3
  const heightMetres = statureOf(model, fileToScene).height
  const hips: Vec3 = rig.hips === null ? [0, heightMetres / 2, 0] : placeOf(rig.hips)
  const face = rig.head === null ? [] : extremityOf(rig.head, rest.pose, model, fileToScene, []).skin
  const arms = [armOn(actor, 'left') ?? [], armOn(actor, 'right') ?? []].flat().map((chain) => {
    const joints = chain.joints.map(placeOf)
    const reachMetres = joints.slice(1).reduce((sum, joint, i) => sum + vec3.distance(joint, joints[i]), 0)
    return { chain, shoulder: joints[0], reachMetres, handAxes: handAxesOf(chain, rest) }
  })
  return {
    hips,
    chest: rig.chest === null ? hips : placeOf(rig.chest),
    head: rig.head === null ? [0, heightMetres, 0] : placeOf(rig.head),
    heightMetres,
    faceMetres: face.reduce((most, { fromEnd }) => Math.max(most, fromEnd[2]), 0),
    arms,
  }
}

function handAxesOf(arm: Chain, rest: Rest): Quat {
  const { forward, back } =
    arm.fingers.length > 0
      ? rest.knucklesOf(arm)
      : { forward: boneOutOf(endOf(arm), rest.pose), back: rest.soleOf(arm).upAtRest }
  const y = unitAcross(newVec3(), back, forward)
  return turnFromAxes(newQuat(), vec3.cross(newVec3(), y, forward) as Vec3, y)
}
