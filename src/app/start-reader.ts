import { proxy, wrap } from 'comlink'
import { Cancelled, type Reader } from '../editor/reader.ts'
import type { ReportProgress } from '../project/read-file.ts'
import type { WorkerReader } from './reader-worker.ts'

/** A worker for one opening, as ending a worker is the only way to stop a parser in mid-file. */
export function startReader(report: ReportProgress): Reader {
  const worker = new Worker(new URL('./reader-worker.ts', import.meta.url), { type: 'module' })
  const remote = wrap<WorkerReader>(worker)
  let fail: (error: Error) => void
  const failure = new Promise<never>((_, reject) => {
    fail = reject
  })
  // A reader is also stopped when it is done, and then nobody is waiting.
  failure.catch(() => {})
  worker.onerror = worker.onmessageerror = () =>
    fail(new Error('The reading stopped: the page has lost its server, or the browser is out of memory.'))
  return {
    readFiles(files) {
      const [plain, { readSideFile }] = [files.map(({ readSideFile, ...file }) => file), files[0]]
      return Promise.race([failure, remote.readFiles(plain, proxy(report), readSideFile && proxy(readSideFile))])
    },
    readModel: (fileName, glb) => Promise.race([failure, remote.readModel(fileName, glb)]),
    stop() {
      worker.terminate()
      fail(new Cancelled('The opening was cancelled.'))
    },
  }
}
