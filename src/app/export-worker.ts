import { expose, transfer } from 'comlink'
import type { ExportWorker } from '../editor/exports.ts'
import { runExport } from '../export/writers.ts'
import { readAssets } from '../project/read-assets.ts'

const PROGRESS_STEP = 0.01

const exporter: Pick<ExportWorker, 'run'> = {
  async run({ document, files, format, options }, onProgress) {
    const assets = await readAssets({ document, bytesOf: (id) => files.get(id) }, 'The project')
    let told = 0
    const exported = await runExport({ document, assets }, format, options, (share) => {
      if (share < told + PROGRESS_STEP) return
      told = share
      onProgress(share)
    })
    return transfer(exported, [exported.bytes.buffer])
  },
}

expose(exporter)
