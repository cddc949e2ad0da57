import { quat, vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Actor } from '../document/document.ts'
import { choiceField, numberField, textField } from '../document/fields.ts'
import { actorOf, isPosed } from '../document/queries.ts'
import { newQuat, newVec3, shortestTurn, turnBetween, turnFromAxes, unitAcross } from '../math/geometry.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Chain } from '../rig/rig.ts'
import { defineCommand, edit } from './context.ts'
import { actorFields } from './control-values.ts'
import { AXIS_VECTORS, type Axis, declaredBy, METRES_PER_UNIT, orientationOf, type Unit } from './orientation.ts'
import { placeFile, stoodAtHome } from './placement.ts'

const UNITS = Object.keys(METRES_PER_UNIT) as Unit[]
const unitField = z.union([choiceField(UNITS), numberField(1e-6, 1000)], {
  error: `must be one of "${UNITS.join('", "')}", or the metres in one unit`,
})
const axisField = textField
  .transform((text) => text.toLowerCase().replace(/^\w/, '+$&'))
  .pipe(choiceField(Object.keys(AXIS_VECTORS) as Axis[]))

/** The words in which the names of two limbs differ, and the scene axis along which the first lies beyond the second. */
const LIMB_PLACES = [
  ['left', 'right', 0],
  ['Front', 'Hind', 2],
] as const
const ALIGNED = 0.999

/** Overrides the guess at a file's unit, and at which of its own axes are up and forward. */
export const orient = defineCommand(
  z.strictObject({
    ...actorFields,
    unit: unitField.optional(),
    up: axisField.optional(),
    forward: axisField.optional(),
  }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    if (actor.prop) throw new Error(`${actor.name} was made here, and has no file whose unit or axes could be wrong.`)
    if (isPosed(document, actor)) {
      throw new Error(`The unit and axes of ${actor.name} cannot be changed once it has been posed.`)
    }
    const [old, declared] = [orientationOf(actor, assets), declaredBy(actor, assets)]
    const { unit = old.metresPerUnit } = command
    const up: Vec3 = command.up ? AXIS_VECTORS[command.up] : old.up
    const tipped = vec3.transformQuat(newVec3(), old.forward, shortestTurn(newQuat(), old.up, up)) as Vec3
    const forward: Vec3 = command.forward ? AXIS_VECTORS[command.forward] : tipped
    if (Math.abs(vec3.dot(up, forward)) > ALIGNED) throw new Error('"up" and "forward" cannot lie along one axis.')

    const left = vec3.cross(newVec3(), up, unitAcross(newVec3(), forward, up)) as Vec3
    const sceneToFile = quat.multiply(newQuat(), declared.rotation, turnFromAxes(newQuat(), left, up))
    const rotation = quat.normalize(newQuat(), quat.conjugate(newQuat(), sceneToFile)) as Quat
    const scale = (typeof unit === 'number' ? unit : METRES_PER_UNIT[unit]) / declared.scale
    const model = assets.modelOf(actor)
    const fileToScene =
      vec3.dot(up, old.up) > ALIGNED ? aboutHome(actor, rotation, scale) : stoodAtHome(actor, model, rotation, scale)
    return edit(document, (draft) => {
      placeFile(draft, actor, fileToScene)
      if (vec3.dot(forward, tipped) < ALIGNED)
        renameLimbs(actorOf(draft, actor.name).rig.chains, new PoseBuffer(model.skeleton, fileToScene))
    })
  },
)

/** While up stays up, what was on the ground stays on it. */
function aboutHome({ home, fileToScene: old }: Actor, rotation: Quat, scale: number): Placement {
  const offset = vec3.subtract(newVec3(), old.position, home)
  vec3.transformQuat(offset, offset, turnBetween(newQuat(), old.rotation, rotation))
  return { position: vec3.scaleAndAdd(newVec3(), home, offset, scale / old.scale) as Vec3, rotation, scale }
}

/** A body that was taken to face backwards had its sides mistaken too, and an animal its ends. */
function renameLimbs(chains: Chain[], rest: PoseBuffer): void {
  for (const [word, otherWord, axis] of LIMB_PLACES) {
    for (const chain of chains) {
      const other = chains.find(({ name }) => name !== chain.name && name === chain.name.replace(word, otherWord))
      if (!other) continue
      const [here, there] = [chain, other].map(({ joints }) => rest.positionOf(joints[0], newVec3()))
      if (there[axis] - here[axis] < vec3.distance(here, there) / 2) continue
      const { name, side } = chain
      Object.assign(chain, { name: other.name, side: other.side })
      Object.assign(other, { name, side })
    }
  }
}
