import { expose, transfer } from 'comlink'
import type { ChosenFile } from '../editor/reader.ts'
import { sideFileReader } from '../formats/archive/given-files.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { type ReportProgress, readModelFiles } from '../project/read-file.ts'

const reader = {
  async readFiles(chosenFiles: readonly ChosenFile[], report: ReportProgress, readSideFile?: SideFileReader) {
    const files = chosenFiles.map(({ path, size, file }) => ({
      path,
      size,
      read: async () => new Uint8Array(await file.arrayBuffer()),
    }))
    const chosen = chooseFiles(files)
    const models = await readModelFiles(chosen, readSideFile ?? sideFileReader(chosen[0].path, files), report)
    return transfer(models, [...new Set(models.map(({ glb }) => glb.buffer))])
  },

  async readModel(fileName: string, glb: Uint8Array) {
    const read = await readModel(fileName, glb)
    return transfer(read, [read.glb.buffer])
  },
}

export type WorkerReader = typeof reader

expose(reader)
