import { proxy, wrap } from 'comlink'
import type { SkinWorker } from '../editor/skinning.ts'

export function startSkinWorker(): SkinWorker {
  const worker = new Worker(new URL('./skin-worker.ts', import.meta.url), { type: 'module' })
  const remote = wrap<Omit<SkinWorker, 'stop'>>(worker)
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('The work stopped: the page has lost its server, or memory ran out.'))
  })
  return {
    fitJoints: (mesh, body) => Promise.race([failure, remote.fitJoints(mesh, body)]),
    autoWeights: (mesh, joints, report) =>
      Promise.race([failure, remote.autoWeights(mesh, joints, report && proxy(report))]),
    stop: () => worker.terminate(),
  }
}
