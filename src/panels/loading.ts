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
  if (busy && progress) return cancellable(`${busy}: ${progress.step}`, progress.share, () => files.jobs.cancel())
  if (busy) return { text: `${busy}…`, progress: null }
  for (const worker of [filming, exports, longCommands, skinning]) {
    const { job } = worker.store.getState()
    if (job) return cancellable(job.step, job.share, () => worker.cancel())
  }
  return null
}

function cancellable(text: string, share: number, run: () => void): Task {
  const cancel = button({ id: 'cancelTask', label: 'Cancel', tip: 'Stop, and keep the project as it is.', run })
  return { text: `${text}…`, progress: { share, cancel } }
}
