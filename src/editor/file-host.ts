import type { OpenProject } from '../project/open-project.ts'
import type { ReportProgress } from '../project/read-file.ts'
import type { ExportWorker } from './exports.ts'
import type { Reader } from './reader.ts'
import type { SampleId } from './sample-list.ts'
import type { Notice } from './session.ts'
import type { SkinWorker } from './skinning.ts'
import type { DecodeSound } from './soundtrack.ts'

/** What only the page can do. */
export interface FileHost {
  pickFiles(what?: 'folder'): Promise<File[]>
  startReader(report: ReportProgress): Reader
  startExportWorker(): ExportWorker
  startSkinWorker(): SkinWorker
  decodeSound: DecodeSound
  /** Into the linked folder, or else the browser's downloads. The notice says where it went, and is to be shown. */
  download(fileName: string, bytes: Uint8Array): Promise<Notice>
  openSample(id: SampleId): Promise<OpenProject>
  /** Resolves once what is on screen has been drawn. */
  nextPaint(): Promise<void>
}
