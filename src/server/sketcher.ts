import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Stroke } from '../document/saved-pose.ts'
import type { SketchFile } from './folder-routes.ts'

const MOST_MS = 20_000
const MOST_HEAP_MB = 1024
const MOST_KEPT = 2000

/** Thumbnails are drawn here, one at a time, so that a headset need not fetch a model to show it. */
export function startSketcher(workerUrl: URL, root: string): SketchFile {
  const kept = new Map<string, Promise<Stroke[]>>()
  let worker: Worker | null = null
  let latest: Promise<Stroke[]> = Promise.resolve([])

  async function draw(path: string): Promise<Stroke[]> {
    worker ??= new Worker(workerUrl, { workerData: root, resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB } }).on(
      'error',
      () => {},
    )
    worker.postMessage(path)
    try {
      return (await once(worker, 'message', { signal: AbortSignal.timeout(MOST_MS) }))[0]
    } catch {
      void worker.terminate()
      worker = null
      return []
    }
  }

  return (path, version) => {
    const key = `${version} ${path}`
    const known = kept.get(key)
    if (known) return known
    if (kept.size >= MOST_KEPT) kept.clear()
    latest = latest.then(() => draw(path))
    kept.set(key, latest)
    return latest
  }
}
