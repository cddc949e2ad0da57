import type { Studio } from '../editor/studio.ts'
import { type Button, button } from './items.ts'

/** Long work that is under way. */
export interface Task {
  text: string
  /** For as long as it can be called off. */
  progress: { share: number; cancel: Button } | null
}

export function taskOf({ exports, files, filming, longCommands, skinning }: Studio): Task | null {
  const { busy, progress } = files.store.getState()
  const { job } = skinning.store.getState()
  if (busy && progress) return cancellable(`${busy}: ${progress.step}`, progress.share, () => files.jobs.cancel())
  if (busy) return { text: `${busy}…`, progress: null }
  const { job: film } = filming.state
  if (film) return cancellable(film.step, film.share, () => filming.cancel())
  const exporting = exports.store.getState().job
  if (exporting) return cancellable(`Writing ${exporting.fileName}`, exporting.share, () => exports.cancel())
  const long = longCommands.store.getState().job
  if (long) return cancellable(long.text, long.share, () => longCommands.cancel())
  return job && cancellable(job.step, job.share, () => skinning.cancel())
}

function cancellable(text: string, share: number, run: () => void): Task {
  const cancel = button({ id: 'cancelTask', label: 'Cancel', tip: 'Stop, and keep the project as it is.', run })
  return { text: `${text}…`, progress: { share, cancel } }
}
