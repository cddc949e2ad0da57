import { join, resolve } from 'node:path'
import { actorOf } from '../document/queries.ts'
import { writerOf } from '../export/writers.ts'
import { MOST_FILES } from '../formats/archive/given-files.ts'
import { compareNames } from '../formats/file-name.ts'
import { finished } from '../math/work.ts'
import { retargetingFile } from '../project/add-motion.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { formatOf } from '../project/formats.ts'
import { readModelFiles } from '../project/read-file.ts'
import { statInput } from './files.ts'
import { fileAt, filesUnder, neighboursOf, type Overrides, openPath } from './open-path.ts'
import { checkOutput, exportTo, type OutputFlags } from './output.ts'
import { print } from './terminal.ts'

type RetargetFlags = OutputFlags & Overrides & { onto: string }

/** Nothing is written until every motion has been retargeted. */
export async function retarget(paths: string[], { onto, inPlace = false, ...flags }: RetargetFlags): Promise<void> {
  const { format } = checkOutput(flags)
  const motions = await motionsIn(paths, [onto, flags.output])
  const project = await openPath(onto, flags)
  const actor = actorOf(project.document, flags.actor)
  const ownClipCount = project.document.clips.length
  for (const [index, { path, isNamed }] of motions.entries()) {
    const [file] = await readModelFiles(chooseFiles([await fileAt(path)]), neighboursOf(path))
    const isPassedOver = !isNamed && file.model.animations.length === 0
    print(process.stdout, [`[${index + 1}/${motions.length}] ${path}${isPassedOver ? ': no animation in it' : ''}`])
    if (isPassedOver) continue
    const clips = finished(retargetingFile(file, actor, project.assets, inPlace))
    project.addClips(clips)
    print(
      process.stdout,
      [...new Set(clips.flatMap(({ warnings }) => warnings))].map((warning) => `  ${warning}`),
    )
  }
  const added = project.document.clips.slice(ownClipCount).map(({ name }) => name)
  if (added.length === 0) throw new Error('None of the files has an animation in it.')
  if (added.length > 1 && !flags.clip && format !== 'bunraku' && writerOf(format).holdsOneClip)
    throw new Error(
      `A .${format} holds one clip, and there are ${added.length}. Choose one with --clip, or write a .glb.`,
    )
  await exportTo(project, flags)
}

/** The files that were named, and in order of name, those under the folders, apart from the model and the output. */
async function motionsIn(paths: string[], others: string[]): Promise<{ path: string; isNamed: boolean }[]> {
  const motions = []
  for (const given of paths) {
    if (!(await statInput(given)).isDirectory()) {
      motions.push({ path: given, isNamed: true })
      continue
    }
    const files = await filesUnder(given)
    if (files.length > MOST_FILES) throw new Error(`"${given}" holds more than the limit of ${MOST_FILES} files.`)
    const found = files
      .map(({ path }) => join(given, path))
      .filter((path) => formatOf(path)?.kind === 'model' && !others.some((other) => resolve(other) === resolve(path)))
      .sort(compareNames)
    if (found.length === 0) throw new Error(`There is no .bvh, .fbx, .vrma or .glb motion in "${given}".`)
    motions.push(...found.map((path) => ({ path, isNamed: false })))
  }
  return motions
}
