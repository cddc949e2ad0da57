import { type Remote, wrap } from 'comlink'
import { Cancelled } from './reader.ts'

export interface Connection<Exposed> {
  ask<Answer>(call: (remote: Remote<Exposed>) => Promise<Answer>): Promise<Answer>
  stop(): void
}

/** Comlink alone would wait for ever on a worker that has died or been ended. */
export function connectWorker<Exposed>(worker: Worker, subject: string): Connection<Exposed> {
  const remote = wrap<Exposed>(worker)
  let fail: (error: Error) => void
  const failure = new Promise<never>((_, reject) => {
    fail = reject
  })
  // A worker is also stopped when it is done, and then nobody is waiting.
  failure.catch(() => {})
  worker.onerror = worker.onmessageerror = () =>
    fail(new Error(`${subject} stopped: the page has lost its server, or the browser is out of memory.`))
  return {
    ask: (call) => Promise.race([failure, call(remote)]),
    stop() {
      worker.terminate()
      fail(new Cancelled(`${subject} was cancelled.`))
    },
  }
}
