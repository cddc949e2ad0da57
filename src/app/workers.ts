// Each worker is for one piece of work, as ending it is the only way to stop a parser or a solver half way.

import { proxy } from 'comlink'
import { connectWorker } from '../editor/connect-worker.ts'
import type { ExportWorker } from '../editor/exports.ts'
import type { Reader } from '../editor/reader.ts'
import type { SkinWorker } from '../editor/skinning.ts'
import type { ReportProgress } from '../project/read-file.ts'
import type { WorkerReader } from './reader-worker.ts'

export function startReader(report: ReportProgress): Reader {
  const worker = new Worker(new URL('./reader-worker.ts', import.meta.url), { type: 'module' })
  const { ask, stop } = connectWorker<WorkerReader>(worker, 'The reading')
  return {
    async readFiles(files) {
      const [plain, { readSideFile }] = [files.map(({ readSideFile, ...file }) => file), files[0]]
      const models = await ask((remote) => remote.readFiles(plain, proxy(report), readSideFile && proxy(readSideFile)))
      // A message's lists arrive with their numbers boxed, which would slow the evaluator. JSON's do not.
      return models.map((file) => ({ ...file, rigging: JSON.parse(JSON.stringify(file.rigging)) }))
    },
    readModel: (fileName, glb) => ask((remote) => remote.readModel(fileName, glb)),
    stop,
  }
}

export function startSkinWorker(): SkinWorker {
  const worker = new Worker(new URL('./skin-worker.ts', import.meta.url), { type: 'module' })
  const { ask, stop } = connectWorker<Omit<SkinWorker, 'stop'>>(worker, 'The work')
  return {
    fitJoints: (mesh, body) => ask((remote) => remote.fitJoints(mesh, body)),
    autoWeights: (mesh, joints, report) => ask((remote) => remote.autoWeights(mesh, joints, report && proxy(report))),
    stop,
  }
}

export function startExportWorker(): ExportWorker {
  const worker = new Worker(new URL('./export-worker.ts', import.meta.url), { type: 'module' })
  const { ask, stop } = connectWorker<Omit<ExportWorker, 'stop'>>(worker, 'The export')
  return { run: (request, onProgress) => ask((remote) => remote.run(request, proxy(onProgress))), stop }
}
