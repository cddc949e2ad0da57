// Retargeting in the page: a slice at a time, between frames.

import { retargetingClip } from '../commands/retarget-clip.ts'
import type { Actor } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
import type { Measured } from '../math/work.ts'
import { retargetingFile } from '../project/add-motion.ts'
import type { ModelFile } from '../project/import-model.ts'
import type { NewClip } from '../retarget/retarget.ts'
import type { Editor } from './editor.ts'
import { reportedShare, SlicedWork } from './sliced-work.ts'

export interface RetargetJob {
  editor: Editor
  onto: Actor
  isInPlace: boolean
  /** It throws once the job has been called off. */
  report(share: number): void
}

export async function retargetFiles(job: RetargetJob, files: readonly ModelFile[]): Promise<void> {
  const { project } = job.editor.state
  const works = files.map((file) => retargetingFile(file, job.onto, project.assets, job.isInPlace))
  await finish(
    job,
    works,
    files.flatMap(({ model }) => model.warnings),
  )
}

export async function retargetCurrentClip(job: RetargetJob, from: string): Promise<void> {
  const { document, project } = job.editor.state
  const command = { actor: from, onto: job.onto.name, inPlace: job.isInPlace }
  await finish(job, [retargetingClip(document, command, project.assets)], [])
}

async function finish(
  { editor, onto, report }: RetargetJob,
  works: readonly Measured<NewClip | NewClip[]>[],
  fileWarnings: readonly string[],
): Promise<void> {
  const { project } = editor.state
  const clips: NewClip[] = []
  for (const [index, work] of works.entries()) {
    const shown = (share: number): void => report(reportedShare((index + share) / works.length))
    const made = await new SlicedWork().resultOf(work, { isAwaited: true, report: shown })
    clips.push(...[made].flat())
  }
  report(1)
  // The page stayed alive meanwhile, and the tracks fit only the skeleton that they were made for.
  const now = editor.state.project === project ? actorOf(project.document, onto.name) : null
  if (now?.model !== onto.model || now.build !== onto.build)
    throw new Error(`${onto.name} was changed during the retargeting. Try again.`)
  editor.transport.stop()
  project.addClips(clips)
  editor.transport.seek(0)
  const warnings = [...new Set([...fileWarnings, ...clips.flatMap((clip) => clip.warnings)])]
  const made = clips.length > 1 ? `${clips.length} new clips` : `the clip "${project.document.currentClip}"`
  editor.tell(warnings.length > 0 ? 'warning' : 'info', [`${onto.name} now has ${made}.`, ...warnings].join(' '))
}
