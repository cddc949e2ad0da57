import { z } from 'zod'
import { newNameField, soundStartField } from '../document/fields.ts'
import { LIMITS } from '../document/limits.ts'
import { currentClipOf } from '../document/queries.ts'
import { defineCommand, edit } from './context.ts'

const bytesField = z
  .instanceof(Uint8Array, { error: 'must be the bytes of a sound file, as a Uint8Array' })
  .refine(({ length }) => length > 0, { error: 'must not be empty' })
  .refine(({ length }) => length <= LIMITS.soundBytes, { error: `must be at most ${LIMITS.soundBytes / 2 ** 20} MB` })

/** It takes the place of any sound that the clip has. The bytes are kept as they are: only a browser decodes them. */
export const addSound = defineCommand(
  z.strictObject({ name: newNameField, bytes: bytesField, start: soundStartField.default(0) }),
  (document, { name, bytes, start }, assets) =>
    edit(document, (draft) => {
      currentClipOf(draft).sound = { name, file: assets.addSound(new Uint8Array(bytes)), start }
    }),
)

export const moveSound = defineCommand(z.strictObject({ start: soundStartField }), (document, { start }) =>
  edit(document, (draft) => {
    const { sound } = currentClipOf(draft)
    if (!sound) throw new Error('This clip has no sound to move.')
    sound.start = start
  }),
)

export const removeSound = defineCommand(z.strictObject({}), (document) =>
  edit(document, (draft) => {
    const clip = currentClipOf(draft)
    if (!clip.sound) throw new Error('This clip has no sound to remove.')
    delete clip.sound
  }),
)
