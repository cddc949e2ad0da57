// Answers the path of a served file with its thumbnail. It is a thread of its own, so that no file can stall the server.
import { parentPort, workerData } from 'node:worker_threads'
import type { Stroke } from '../document/saved-pose.ts'
import { isPoseFileName, readPoseFile } from '../formats/pose-file.ts'
import { sideFilesAmong } from '../link/side-files.ts'
import { chooseFiles } from '../project/choose-files.ts'
import { openChosen } from '../project/open.ts'
import { thumbnailOf } from '../project/thumbnail.ts'
import { Folder } from '../server/folder.ts'

// A model may name any file as its buffer, so here too everything is read through the folder's guards.
const folder = new Folder(workerData)

async function read(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const { file } = await folder.read(path)
  return new Uint8Array(await file.readFile().finally(() => file.close()))
}

async function sketchAt(path: string): Promise<Stroke[]> {
  const bytes = await read(path)
  if (isPoseFileName(path)) return (await readPoseFile(new File([bytes], path))).sketch
  const chosen = chooseFiles([{ path, size: bytes.length, read: async () => bytes }])
  return thumbnailOf(await openChosen(chosen, sideFilesAmong((await folder.list()).files, path, read)))
}

// What is wrong with a file is said when it is opened.
parentPort?.on('message', async (path) => parentPort?.postMessage(await sketchAt(path).catch(() => [])))
