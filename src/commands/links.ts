import { z } from 'zod'
import { indexAtOrBefore } from '../curves/keys.ts'
import { secondsField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { boneOf, lengthOf, motionLayerField } from '../document/motion-layer.ts'
import { actorOf } from '../document/queries.ts'
import { currentPartOf, defineCommand, editPart } from './context.ts'
import { actorFields } from './control-values.ts'

export const linkLayer = defineCommand(
  z.strictObject({ ...actorFields, layer: motionLayerField, time: secondsField }),
  (document, { layer, time, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    boneOf(layer, actor.rig, assets.model(actor.model).skeleton)
    if (time + lengthOf(layer) > LIMITS.clipSeconds)
      throw new Error(`A clip is at most ${LIMITS.clipSeconds} seconds long.`)
    return editPart(
      document,
      actor,
      ({ links }) => void links.splice(indexAtOrBefore(links, time) + 1, 0, { time, layer }),
    )
  },
)

/** `index` counts the actor's links in the current clip, in order of time, from 0. */
export const unlinkLayer = defineCommand(
  z.strictObject({ ...actorFields, index: z.int().min(0) }),
  (document, command) => {
    const actor = actorOf(document, command.actor)
    const { length } = currentPartOf(document, actor).links
    if (command.index >= length) throw new Error(`There is no motion layer ${command.index}: the clip links ${length}.`)
    return editPart(document, actor, ({ links }) => void links.splice(command.index, 1))
  },
)
