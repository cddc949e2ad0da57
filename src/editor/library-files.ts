import type { MotionLayer } from '../document/motion-layer.ts'
import type { SavedPose } from '../document/saved-pose.ts'
import type { WrittenFile } from '../formats/json-file.ts'
import { readMotionLayerFile, writeMotionLayerFile } from '../formats/motion-layer-file.ts'
import { readPoseFile, writePoseFile } from '../formats/pose-file.ts'
import type { Editor } from './editor.ts'
import type { FileHost } from './file-host.ts'
import type { FileJobs } from './file-jobs.ts'
import type { Motion } from './motion.ts'
import type { Poses } from './poses.ts'

/** The person's own motion layers and poses, as files. */
export class LibraryFiles {
  private readonly editor: Editor
  private readonly jobs: FileJobs
  private readonly motion: Motion
  private readonly poses: Poses
  private readonly host: FileHost

  constructor(editor: Editor, jobs: FileJobs, motion: Motion, poses: Poses, host: FileHost) {
    this.editor = editor
    this.jobs = jobs
    this.motion = motion
    this.poses = poses
    this.host = host
  }

  openLayers(given?: File[]): Promise<void> {
    return this.open(given, 'motion layers', readMotionLayerFile, (layer) => this.motion.adopt(layer))
  }

  downloadLayer(layer: MotionLayer): void {
    this.save(writeMotionLayerFile(layer))
  }

  openPoses(given?: File[]): Promise<void> {
    return this.open(given, 'poses', readPoseFile, (pose) => this.poses.add(pose))
  }

  downloadPose(pose: SavedPose): void {
    this.save(writePoseFile(pose))
  }

  /** Adds all of the files to a library, or none. Without files, the person is asked for some. */
  private async open<Kept extends { name: string }>(
    given: File[] | undefined,
    library: string,
    read: (file: File) => Promise<Kept>,
    keep: (each: Kept) => void,
  ): Promise<void> {
    const files = given ?? (await this.host.pickFiles())
    if (files.length === 0) return
    await this.jobs.attempt('Opening', async () => {
      const all = await Promise.all(files.map(read))
      for (const each of all) keep(each)
      this.editor.tell('info', `Added to your ${library}: ${all.map(({ name }) => name).join(', ')}.`)
    })
  }

  private save({ fileName, bytes }: WrittenFile): void {
    void this.host.download(fileName, bytes).then(({ tone, text }) => this.editor.tell(tone, text))
  }
}
