import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import { choiceField, flagField, limitFields, textField } from '../document/fields.ts'
import { actorOf, jointOf } from '../document/queries.ts'
import { restOf } from '../evaluate/rest.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { jointHandleControl } from '../rig/controls.ts'
import { humanLimits } from '../rig/limit-presets.ts'
import { withPullsAsFk } from './bake-pulls.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'
import { editRig } from './edit-rig.ts'

const limitField = z.discriminatedUnion('kind', [z.strictObject(limitFields.hinge), z.strictObject(limitFields.cone)], {
  error: 'must be a "hinge" or a "cone"',
})

export const setJoint = defineCommand(
  z.strictObject({
    ...actorFields,
    joint: textField,
    ik: flagField.optional(),
    limit: limitField.nullable().optional(),
  }),
  (document, { ik, limit, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const joint = jointOf(actor, command.joint, assets)
    const { skeleton } = assets.modelOf(actor)
    const changesPulls = ik !== undefined && ik !== actor.rig.pullingJoints.includes(joint)
    return editRig(changesPulls ? withPullsAsFk(document, actor, joint, assets) : document, actor, assets, (rig) => {
      if (changesPulls)
        rig.pullingJoints = [...rig.pullingJoints.filter((other) => other !== joint), ...(ik ? [joint] : [])].sort(
          (a, b) => a - b,
        )
      const controller = rig.controllers.find(
        ({ control }) => control === jointHandleControl(joint, actor.rig, skeleton).name,
      )
      if (controller) controller.control = jointHandleControl(joint, rig, skeleton).name
      if (limit !== undefined) rig.limits = rig.limits.filter((other) => other.joint !== joint)
      if (limit) rig.limits.push({ ...limit, joint, axis: vec3.normalize(newVec3(), limit.axis) as Vec3 })
    })
  },
)

/** Replaces every limit of a rig. */
export const setLimits = defineCommand(
  z.strictObject({ ...actorFields, preset: choiceField(['human', 'none']) }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    if (command.preset === 'human' && actor.rig.body === 'quadruped')
      throw new Error(`${actor.name} stands on four legs, which human limits do not fit.`)
    if (command.preset === 'human' && actor.rig.isFlat)
      throw new Error(`${actor.name} is flat, which human limits do not fit.`)
    const limits = command.preset === 'none' ? [] : humanLimits(actor.rig, restOf(actor, assets.modelOf(actor)).pose)
    if (command.preset === 'human' && limits.length === 0)
      throw new Error(`${actor.name} has no arms, legs or head to limit.`)
    return editRig(document, actor, assets, (rig) => void Object.assign(rig, { limits }))
  },
)
