import { z } from 'zod'
import { SAME_TIME } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { newNameField, numberField, secondsField, textField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { checkNameIsFree, findNamed, freeName } from '../document/names.ts'
import { actorOf, currentClipOf } from '../document/queries.ts'
import type { Measured } from '../math/work.ts'
import { between, finished } from '../math/work.ts'
import { secondsOf } from './clip-edits/channels.ts'
import { withPartClosed } from './clip-edits/close-loop.ts'
import { withLoopOpened, withoutLoopLayers } from './clip-edits/loop-layer.ts'
import { withClipMirrored } from './clip-edits/mirror-clip.ts'
import { withClipRetimed } from './clip-edits/retime-clip.ts'
import { defineCommand, edit, refusingCycles } from './context.ts'
import { lockingFeet } from './foot-lock/lock-feet.ts'
import { hasLocks, withoutLocks } from './foot-lock/locks.ts'
import { defineLongCommand } from './long-command.ts'

const SHORTEST_SECONDS = 0.05
const USUAL_BLEND_SECONDS = 0.5

export const newClip = defineCommand(z.strictObject({ name: newNameField }), (document, { name }) => {
  checkNameIsFree(document.clips, name, 'a clip')
  return { ...document, clips: [...document.clips, { name, parts: [] }], currentClip: name }
})

export const useClip = defineCommand(z.strictObject({ name: textField }), (document, { name }) =>
  edit(document, (draft) => {
    draft.currentClip = findNamed(document.clips, name, 'clip').name
  }),
)

export const renameClip = defineCommand(z.strictObject({ name: newNameField }), (document, { name }) => {
  if (name !== document.currentClip) checkNameIsFree(document.clips, name, 'a clip')
  return edit(document, (draft) => {
    currentClipOf(draft).name = name
    draft.currentClip = name
  })
})

export const deleteClip = defineCommand(z.strictObject({}), (document) => {
  if (document.clips.length === 1) throw new Error('A project keeps at least one clip.')
  const index = document.clips.indexOf(currentClipOf(document))
  const clips = document.clips.toSpliced(index, 1)
  return { ...document, clips, currentClip: clips[Math.max(index - 1, 0)].name }
})

export const duplicateClip = defineCommand(z.strictObject({ name: newNameField.optional() }), (document, command) => {
  const clip = currentClipOf(document)
  const name = command.name ?? freeName(document.clips, `${clip.name.slice(0, LIMITS.nameLength - 10)} copy`)
  checkNameIsFree(document.clips, name, 'a clip')
  const clips = document.clips.toSpliced(document.clips.indexOf(clip) + 1, 0, { ...clip, name })
  return { ...document, clips, currentClip: name }
})

export const trimClip = defineCommand(
  z.strictObject({ from: secondsField.default(0), to: secondsField.optional() }),
  (document, { from, ...command }, assets) => {
    const whole = secondsOf(document, assets)
    const to = Math.min(command.to ?? whole, whole)
    if (to - from < SHORTEST_SECONDS - SAME_TIME)
      throw new Error(
        `A trim must keep at least ${SHORTEST_SECONDS} s of the clip, which is ${whole.toFixed(2)} s long.`,
      )
    if (from === 0 && to === whole) return document
    const { loopBlendSeconds } = currentClipOf(document)
    const trimmed = withClipRetimed(withLoopOpened(document), { from, to, seconds: to - from }, 'trim', assets)
    return loopBlendSeconds ? finished(closingLoop(trimmed, loopBlendSeconds, assets)) : trimmed
  },
)

export const retimeClip = defineCommand(
  z.strictObject({ duration: numberField(SHORTEST_SECONDS, LIMITS.clipSeconds, 'seconds') }),
  (document, { duration }, assets) =>
    withClipRetimed(document, { from: 0, to: secondsOf(document, assets), seconds: duration }, null, assets),
)

export const reverseClip = defineCommand(z.strictObject({}), (document, _, assets) => {
  const seconds = secondsOf(document, assets)
  return refusingCycles(withClipRetimed(document, { from: seconds, to: 0, seconds }, 'reverse', assets), assets)
})

export const mirrorClip = defineCommand(z.strictObject({}), (document, _, assets) =>
  refusingCycles(withClipMirrored(document, assets), assets),
)

/** `blend` is how far in from each end the motion is changed. Feet that were locked are locked afresh. */
export const closeLoop = defineLongCommand(
  z.strictObject({ blend: numberField(SHORTEST_SECONDS, LIMITS.clipSeconds, 'seconds').optional() }),
  (document, { blend }, assets) =>
    closingLoop(document, blend ?? currentClipOf(document).loopBlendSeconds ?? USUAL_BLEND_SECONDS, assets),
)

export const openLoop = defineCommand(z.strictObject({}), withLoopOpened)

function* closingLoop(given: ProjectDocument, loopBlendSeconds: number, assets: Assets): Measured<ProjectDocument> {
  const seconds = secondsOf(given, assets)
  const blendSeconds = Math.min(loopBlendSeconds, seconds / 2)
  const { parts } = currentClipOf(given)
  let closed = withoutLoopLayers(given)
  for (const [i, part] of parts.entries()) {
    const actor = actorOf(given, part.actor)
    closed = withPartClosed(withoutLocks(closed, actor), { actor, seconds, blendSeconds, assets })
    if (hasLocks(given, actor))
      closed = yield* between(i / parts.length, (i + 1) / parts.length, lockingFeet(closed, actor, assets))
  }
  return edit(closed, (draft) => void Object.assign(currentClipOf(draft), { loopBlendSeconds }))
}
