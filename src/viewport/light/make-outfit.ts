import type { WebGLRenderer } from 'three'
import { type Connection, connectWorker } from '../../editor/connect-worker.ts'
import { SlicedWork } from '../../editor/sliced-work.ts'
import type { Cost } from '../budget.ts'
import type { Piece } from '../pieces.ts'
import { lighten, type Workshop } from './lighten.ts'
import type { Outfit } from './outfit.ts'

/** Between frames, and in a worker if triangles must go. Once it is called off, it is rejected. */
export function makeOutfit(
  pieces: readonly Piece[],
  allowance: Cost,
  renderer: WebGLRenderer,
  signal: AbortSignal,
): Promise<Outfit> {
  signal.throwIfAborted()
  const slices = new SlicedWork()
  let simplifier: Connection<Workshop['simplify']> | undefined
  const simplify: Workshop['simplify'] = (mesh, most) => {
    signal.throwIfAborted()
    simplifier ??= connectWorker(
      new Worker(new URL('./simplify-worker.ts', import.meta.url), { type: 'module' }),
      'Making them lighter',
    )
    return simplifier.ask((remote) => remote(mesh, most))
  }
  const finish: Workshop['finish'] = (work) => slices.resultOf(work)
  return new Promise<Outfit>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    lighten(pieces, allowance, { renderer, simplify, finish }).then(resolve, reject)
  }).finally(() => {
    slices.stop()
    simplifier?.stop()
  })
}
