import { z } from 'zod'
import type { ProjectDocument } from '../document/document.ts'
import { newNameField, textField } from '../document/fields.ts'
import { currentClipOf, findNamed } from '../document/queries.ts'
import { defineCommand, edit } from './context.ts'

export const newClip = defineCommand(z.strictObject({ name: newNameField }), (document, { name }) => {
  checkNameIsFree(document, name)
  return { ...document, clips: [...document.clips, { name, parts: [] }], currentClip: name }
})

export const useClip = defineCommand(z.strictObject({ name: textField }), (document, { name }) =>
  edit(document, (draft) => {
    draft.currentClip = findNamed(document.clips, name, 'clip').name
  }),
)

export const renameClip = defineCommand(z.strictObject({ name: newNameField }), (document, { name }) => {
  if (name !== document.currentClip) checkNameIsFree(document, name)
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

function checkNameIsFree({ clips }: ProjectDocument, name: string): void {
  if (clips.some((clip) => clip.name === name)) throw new Error(`There is already a clip named "${name}".`)
}
