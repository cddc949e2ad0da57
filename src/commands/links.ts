import { z } from 'zod'
import { indexAtOrBefore } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { secondsField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { boneOf, lengthOf, motionLayerField } from '../document/motion-layer.ts'
import { actorOf } from '../document/queries.ts'
import { currentPartOf, defineCommand, editPart } from './context.ts'
import { actorFields } from './control-values.ts'

type Link = Part['links'][number]

/** `index` counts the actor's links in the current clip, in order of time, from 0. */
const linkFields = { ...actorFields, index: z.int().min(0) }

export const linkLayer = defineCommand(
  z.strictObject({ ...actorFields, layer: motionLayerField, time: secondsField }),
  (document, { layer, time, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const link = checked({ time, layer }, actor, assets)
    return editPart(document, actor, ({ links }) => void links.splice(indexAtOrBefore(links, time) + 1, 0, link))
  },
)

/** Moves a link in time, or replaces its copy of the layer. */
export const setLink = defineCommand(
  z.strictObject({ ...linkFields, layer: motionLayerField.optional(), time: secondsField.optional() }),
  (document, { index, layer, time, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const before = linkOf(document, actor, index)
    const link = checked({ time: time ?? before.time, layer: layer ?? before.layer }, actor, assets)
    return editPart(document, actor, ({ links }) => {
      links.splice(index, 1)
      links.splice(time === undefined ? index : indexAtOrBefore(links, time) + 1, 0, link)
    })
  },
)

export const unlinkLayer = defineCommand(z.strictObject(linkFields), (document, { index, ...command }) => {
  const actor = actorOf(document, command.actor)
  linkOf(document, actor, index)
  return editPart(document, actor, ({ links }) => void links.splice(index, 1))
})

function linkOf(document: ProjectDocument, actor: Actor, index: number): Link {
  const { links } = currentPartOf(document, actor)
  if (index >= links.length) throw new Error(`There is no motion layer ${index}: the clip links ${links.length}.`)
  return links[index]
}

function checked(link: Link, actor: Actor, assets: Assets): Link {
  boneOf(link.layer, actor.rig, assets.modelOf(actor).skeleton)
  if (link.time + lengthOf(link.layer) > LIMITS.clipSeconds)
    throw new Error(`A clip is at most ${LIMITS.clipSeconds} seconds long.`)
  return link
}
