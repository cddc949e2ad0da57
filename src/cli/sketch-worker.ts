// Answers the location of a file with its thumbnail. It is a thread of its own, so that no file can stall the server.
import { parentPort } from 'node:worker_threads'
import type { Stroke } from '../document/saved-pose.ts'
import { isPoseFileName, readPoseFile } from '../formats/pose-file.ts'
import { thumbnailOf } from '../project/thumbnail.ts'
import { readInput } from './files.ts'
import { openPath } from './open-path.ts'

const MOST_POSE_BYTES = 4 * 2 ** 20

async function sketchAt(location: string): Promise<Stroke[]> {
  if (!isPoseFileName(location)) return thumbnailOf(await openPath(location, {}))
  const bytes = (await readInput(location, MOST_POSE_BYTES)) as Uint8Array<ArrayBuffer>
  return (await readPoseFile(new File([bytes], location))).sketch
}

// What is wrong with a file is said when it is opened.
parentPort?.on('message', async (location) => parentPort?.postMessage(await sketchAt(location).catch(() => [])))
