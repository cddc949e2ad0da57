import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Stroke } from '../document/saved-pose.ts'
import type { SketchFile } from './folder-routes.ts'

const MOST_MS = 20_000
const MOST_HEAP_MB = 1024
const MOST_KEPT = 2000

/** Thumbnails are drawn here, one at a time, so that a headset need not fetch a model to show it. */
export function startSketcher(workerUrl: URL): SketchFile {
  const kept = new Map<string, Promise<Stroke[]>>()
  let worker: Worker | null = null
  let latest: Promise<Stroke[]> = Promise.resolve([])

  async function draw(location: string): Promise<Stroke[]> {
    worker ??= new Worker(workerUrl, { resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB } })
    worker.postMessage(location)
    try {
      return (await once(worker, 'message', { signal: AbortSignal.timeout(MOST_MS) }))[0]
    } catch {
      void worker.on('error', () => {}).terminate()
      worker = null
      return []
    }
  }

  return (location, version) => {
    const key = `${version} ${location}`
    const known = kept.get(key)
    if (known) return known
    if (kept.size >= MOST_KEPT) kept.clear()
    latest = latest.then(() => draw(location))
    kept.set(key, latest)
    return latest
  }
}
