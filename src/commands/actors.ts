import { z } from 'zod'
import { actorOf } from '../document/queries.ts'
import { defineCommand, edit } from './context.ts'
import { actorFields } from './control-values.ts'

export const removeActor = defineCommand(z.strictObject(actorFields), (document, command) => {
  const { name } = actorOf(document, command.actor)
  if (document.actors.length === 1) throw new Error('A project keeps at least one actor.')
  return edit(document, (draft) => {
    draft.actors = draft.actors.filter((actor) => actor.name !== name)
    for (const clip of draft.clips) clip.parts = clip.parts.filter((part) => part.actor !== name)
  })
})
