import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { flagField, newNameField, textField } from '../document/fields.ts'
import { checkNameIsFree } from '../document/names.ts'
import { actorOf, currentClipOf } from '../document/queries.ts'
import { finished, type Measured } from '../math/work.ts'
import { Performance } from '../retarget/performance.ts'
import { type NewClip, retargeting, withNewClips } from '../retarget/retarget.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'

const fields = z.strictObject({
  ...actorFields,
  onto: textField,
  name: newNameField.optional(),
  inPlace: flagField.optional(),
})

/** What `actor` does in the current clip, as a new clip for another actor. */
export const retargetClip = defineCommand(fields, (document, command, assets) =>
  withNewClips(document, [finished(retargetingClip(document, command, assets))]),
)

export function* retargetingClip(
  document: ProjectDocument,
  command: z.output<typeof fields>,
  assets: Assets,
): Measured<NewClip> {
  const [from, onto, clip] = [
    actorOf(document, command.actor),
    actorOf(document, command.onto),
    currentClipOf(document),
  ]
  if (command.name !== undefined) checkNameIsFree(document.clips, command.name, 'a clip')
  if (from.follows.length === 0 && !clip.parts.some(({ actor }) => actor === from.name))
    throw new Error(`${from.name} does nothing in the clip "${clip.name}".`)
  const performance = new Performance(document, clip, from, assets, onto)
  const retargeted = yield* retargeting(performance, onto, assets, command.inPlace ?? false)
  return { ...retargeted, name: command.name ?? `${clip.name} on ${onto.name}` }
}
