import { wrap } from 'comlink'
import type { WebGLRenderer } from 'three'
import { SlicedWork } from '../../editor/sliced-work.ts'
import type { Cost } from '../budget.ts'
import type { Piece } from '../pieces.ts'
import { lighten, type Workshop } from './lighten.ts'
import type { Outfit } from './outfit.ts'

/** Once it is called off, it is rejected and its worker is ended. */
export async function makeOutfit(
  pieces: readonly Piece[],
  allowance: Cost,
  renderer: WebGLRenderer,
  signal: AbortSignal,
): Promise<Outfit> {
  signal.throwIfAborted()
  const worker = new Worker(new URL('./simplify-worker.ts', import.meta.url), { type: 'module' })
  const remote = wrap<Workshop['simplify']>(worker)
  const slices = new SlicedWork()
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('the page has lost its server, or memory ran out'))
    signal.addEventListener('abort', () => reject(signal.reason))
  })
  const workshop: Workshop = {
    renderer,
    simplify: remote,
    finish: (work) => new Promise((resolve) => slices.start(work, resolve)),
  }
  try {
    return await Promise.race([failure, lighten(pieces, allowance, workshop)])
  } finally {
    slices.stop()
    worker.terminate()
  }
}
