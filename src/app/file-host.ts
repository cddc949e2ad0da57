import type { FileHost } from '../editor/file-host.ts'
import { openFile } from '../project/open.ts'
import { decodeSound } from './decode-sound.ts'
import { startExportWorker, startReader, startSkinWorker } from './workers.ts'

const DOWNLOAD_GRACE_MS = 60_000

export const fileHost: FileHost = {
  startReader,
  startExportWorker,
  startSkinWorker,
  decodeSound,

  pickFiles(what) {
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      multiple: true,
      webkitdirectory: what === 'folder',
    })
    return new Promise((resolve) => {
      input.onchange = input.oncancel = () => resolve([...(input.files ?? [])])
      input.click()
    })
  },

  async download(fileName, bytes) {
    const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
    Object.assign(document.createElement('a'), { href, download: fileName }).click()
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS)
    return { tone: 'info', text: `${fileName} is in your downloads.` }
  },

  async openSample(id) {
    const fileName = `${id}.bunraku`
    const response = await fetch(new URL(`generated/${fileName}`, document.baseURI))
    if (!response.ok) throw new Error(`The sample could not be fetched (status ${response.status}).`)
    return openFile(fileName, new Uint8Array(await response.arrayBuffer()))
  },

  // A timer, as a page gets no animation frames of its own while a headset shows it.
  nextPaint: () => new Promise((resolve) => setTimeout(resolve, 50)),
}
