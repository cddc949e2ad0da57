import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor } from '../document/document.ts'
import { choiceField, colourField, newNameField, textField } from '../document/fields.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, controlOf, jointOf } from '../document/queries.ts'
import { jointHandleControl } from '../rig/controls.ts'
import { CONTROLLER_COLOURS, CONTROLLER_SHAPES } from '../rig/rig.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'
import { editRig, givenOf } from './edit-rig.ts'

const controllerFields = {
  ...actorFields,
  control: textField.optional(),
  joint: textField.optional(),
  shape: choiceField(CONTROLLER_SHAPES).optional(),
  colour: colourField.optional(),
}

export const addController = defineCommand(
  z.strictObject({ ...controllerFields, name: newNameField }),
  (document, { name, shape = 'ring', colour = CONTROLLER_COLOURS.Yellow, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const control = linkedControl(actor, command, assets)
    if (control === undefined) throw new Error('A controller needs either a "control" or a "joint".')
    return editRig(document, actor, assets, (rig) => void rig.controllers.push({ name, control, shape, colour }))
  },
)

export const setController = defineCommand(
  z.strictObject({ ...controllerFields, controller: textField, name: newNameField.optional() }),
  (document, { name, shape, colour, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const changes = givenOf({ name, shape, colour, control: linkedControl(actor, command, assets) })
    return editRig(document, actor, assets, ({ controllers }) => {
      Object.assign(findNamed(controllers, command.controller, 'controller'), changes)
    })
  },
)

/** The keys stay, as they are its control's. */
export const removeController = defineCommand(
  z.strictObject({ ...actorFields, name: textField }),
  (document, command, assets) =>
    editRig(document, actorOf(document, command.actor), assets, ({ controllers }) => {
      controllers.splice(controllers.indexOf(findNamed(controllers, command.name, 'controller')), 1)
    }),
)

function linkedControl(
  actor: Actor,
  { control, joint }: { control?: string; joint?: string },
  assets: Assets,
): string | undefined {
  if (joint === undefined) return control === undefined ? undefined : controlOf(actor, control, assets).name
  if (control !== undefined) throw new Error('A controller takes a "control" or a "joint", and not both.')
  return jointHandleControl(jointOf(actor, joint, assets), actor.rig, assets.modelOf(actor).skeleton).name
}
