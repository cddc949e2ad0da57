// Retargeting in the page: a slice at a time, between frames.
import { retargetingClip } from '../commands/retarget-clip.ts'
import type { Actor } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
import { retargetingFile } from '../project/add-motion.ts'
import type { ModelFile } from '../project/import-model.ts'
import type { Measured } from '../retarget/performance.ts'
import type { NewClip } from '../retarget/retarget.ts'
import type { Editor } from './editor.ts'

/** Short enough to leave a headset its frame. */
const SLICE_MILLISECONDS = 6
/** Each report draws the panels again. */
const REPORTED_STEP = 0.02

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
    let step = work.next()
    while (!step.done) {
      report(REPORTED_STEP * Math.floor((index + step.value) / works.length / REPORTED_STEP))
      const until = performance.now() + SLICE_MILLISECONDS
      while (!step.done && performance.now() < until) step = work.next()
      await nextTask()
    }
    clips.push(...[step.value].flat())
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

/** Unlike a timer, a message is not held back in a tab that is hidden. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => resolve(port1.close())
    port2.postMessage(null)
  })
}
