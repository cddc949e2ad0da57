import { proxy, wrap } from 'comlink'
import type { ExportWorker } from '../editor/exports.ts'

/** A worker for one export, which is cancelled by ending it. */
export function startExportWorker(): ExportWorker {
  const worker = new Worker(new URL('./export-worker.ts', import.meta.url), { type: 'module' })
  const remote = wrap<Pick<ExportWorker, 'run'>>(worker)
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('The export stopped: the page has lost its server, or memory ran out.'))
  })
  return {
    run: (request, onProgress) => Promise.race([failure, remote.run(request, proxy(onProgress))]),
    stop: () => worker.terminate(),
  }
}
