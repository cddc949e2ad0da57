// The settings and the order of an actor's layers in the current clip.
import { z } from 'zod'
import type { Part } from '../document/document.ts'
import { flagField, newNameField, textField } from '../document/fields.ts'
import { type Layer, layerFields } from '../document/layer.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, controlOf } from '../document/queries.ts'
import { withLoopOpened } from './clip-edits/loop-layer.ts'
import { currentPartOf, defineCommand, editPart } from './context.ts'
import { actorFields } from './control-values.ts'
import { givenOf } from './edit-rig.ts'

const placeField = z.int({ error: 'must be a whole number' }).min(0, { error: 'must be 0 or more' })

export const layerRefFields = {
  ...actorFields,
  layer: z.union([textField, placeField], { error: "must be a layer's name, or its place from 0 at the bottom" }),
}

/** Of several layers with one name, the top one is meant. */
export function layerIndexOf({ layers }: Part, layer: string | number): number {
  if (typeof layer === 'string') return layers.indexOf(findNamed(layers.toReversed(), layer, 'layer'))
  if (layer >= layers.length) throw new Error(`There is no layer at place ${layer}: the clip has ${layers.length}.`)
  return layer
}

export function checkIsNotLoop({ name, role }: Layer): void {
  if (role === 'loop') throw new Error(`"${name}" is made afresh to keep the loop closed. Delete it to open the loop.`)
}

export const setLayer = defineCommand(
  z.strictObject({
    ...layerRefFields,
    name: newNameField.optional(),
    weight: layerFields.weight.optional(),
    isMuted: flagField.optional(),
    isSolo: flagField.optional(),
    mask: z.array(textField, { error: 'must be a list of controls' }).optional(),
    fadeSeconds: layerFields.fadeSeconds.optional(),
  }),
  (document, { actor: actorName, layer, mask, ...settings }, assets) => {
    const actor = actorOf(document, actorName)
    const part = currentPartOf(document, actor)
    const index = layerIndexOf(part, layer)
    const { name } = settings
    if (name !== part.layers[index].name && part.layers.some((other) => other.name === name))
      throw new Error(`There is already a layer "${name}".`)
    if (Object.keys(givenOf({ ...settings, mask })).some((setting) => setting !== 'name'))
      checkIsNotLoop(part.layers[index])
    const masked = mask && [...new Set(mask.map((control) => controlOf(actor, control, assets).name))]
    return editPart(document, actor, ({ layers }) => {
      Object.assign(layers[index], givenOf({ ...settings, mask: masked }))
    })
  },
)

export const moveLayer = defineCommand(z.strictObject({ ...layerRefFields, to: placeField }), (document, command) => {
  const actor = actorOf(document, command.actor)
  const part = currentPartOf(document, actor)
  const [from, to] = [layerIndexOf(part, command.layer), layerIndexOf(part, command.to)]
  if (from === to) return document
  checkIsNotLoop(part.layers[from])
  return editPart(document, actor, (draft) => {
    draft.layers = part.layers.toSpliced(from, 1).toSpliced(to, 0, part.layers[from])
  })
})

export const deleteLayer = defineCommand(z.strictObject(layerRefFields), (document, command) => {
  const actor = actorOf(document, command.actor)
  const index = layerIndexOf(currentPartOf(document, actor), command.layer)
  if (currentPartOf(document, actor).layers[index].role === 'loop') return withLoopOpened(document)
  return editPart(document, actor, ({ layers }) => void layers.splice(index, 1))
})
