import { z } from 'zod'
import { Assets } from '../document/assets.ts'
import type { Actor } from '../document/document.ts'
import { choiceField, flagField, textField } from '../document/fields.ts'
import { stemOf } from '../formats/file-name.ts'
import type { Measured } from '../math/work.ts'
import { Performance } from '../retarget/performance.ts'
import { type NewClip, retargeting } from '../retarget/retarget.ts'
import { documentOfModel, type ModelFile } from './import-model.ts'

export const addOptionsSchema = z
  .strictObject({
    as: choiceField(['motion', 'actor']).optional(),
    actor: textField.optional(),
    inPlace: flagField.default(false),
  })
  .refine(({ as, actor, inPlace }) => as !== 'actor' || (actor === undefined && !inPlace), {
    path: ['as'],
    error: 'must be "motion" where "actor" or "inPlace" is given',
  })

export const isMotion = ({ model }: ModelFile): boolean => model.patches.length === 0 && model.animations.length > 0

/** A clip for each of a file's animations. The file itself is not kept. */
export function* retargetingFile(
  file: ModelFile,
  actor: Actor,
  assets: Assets,
  isInPlace: boolean,
): Measured<NewClip[]> {
  if (file.model.animations.length === 0) throw new Error(`${file.fileName} has no animation in it.`)
  const ownAssets = new Assets()
  const own = documentOfModel(file, ownAssets)
  const clips: NewClip[] = []
  try {
    for (const [index, clip] of own.clips.entries()) {
      const work = retargeting(new Performance(own, clip, own.actors[0], ownAssets, actor), actor, assets, isInPlace)
      let step = work.next()
      for (; !step.done; step = work.next()) yield (index + step.value) / own.clips.length
      // Exporters call a lone animation "Take 001" or "mixamo.com", and the file has its real name.
      clips.push({ ...step.value, name: own.clips.length === 1 ? stemOf(file.fileName) : clip.name })
    }
  } catch (cause) {
    throw new Error(`Cannot retarget ${file.fileName}. ${(cause as Error).message}`, { cause })
  }
  return clips
}
