// Several models that were chosen or dropped together.
import { isClutter } from '../formats/archive/given-files.ts'
import { isMotion } from '../project/add-motion.ts'
import { formatOf } from '../project/formats.ts'
import type { ModelFile } from '../project/import-model.ts'
import type { ChosenFile, Reader } from './reader.ts'

export const modelsAmong = (files: readonly ChosenFile[]): ChosenFile[] =>
  files.filter(({ path }) => formatOf(path)?.kind === 'model' && !isClutter(path))

/** Each model by itself, with all of the side files. */
export async function readEach(files: ChosenFile[], reader: Reader): Promise<ModelFile[]> {
  const mains = modelsAmong(files)
  const sideFiles = files.filter((file) => !mains.includes(file))
  const groups = mains.length > 1 ? mains.map((main) => [main, ...sideFiles]) : [files]
  const models: ModelFile[] = []
  for (const group of groups) models.push((await reader.readFiles(group))[0])
  return models
}

/** As `readEach`, but a character among them is refused. */
export async function readMotions(files: ChosenFile[], reader: Reader): Promise<ModelFile[]> {
  const models = await readEach(files, reader)
  const character = models.find((file) => !isMotion(file) && !formatOf(file.fileName)?.isMotion)
  if (character) throw new Error(`${character.fileName} is a model. Drop it by itself, and then any motions for it.`)
  return models
}
