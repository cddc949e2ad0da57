import type { WebGLRenderer } from 'three'
import { connectWorker } from '../../editor/connect-worker.ts'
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
  const { ask, stop } = connectWorker<Workshop['simplify']>(worker, 'Making them lighter')
  signal.addEventListener('abort', stop)
  const slices = new SlicedWork()
  const finish: Workshop['finish'] = (work) => new Promise((resolve) => slices.start(work, resolve))
  try {
    return await ask((simplify) => lighten(pieces, allowance, { renderer, simplify, finish }))
  } finally {
    slices.stop()
    stop()
  }
}
