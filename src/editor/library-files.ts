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

  /** Adds motion layers to the person's own: all of the files, or none. */
  async openLayers(given?: File[]): Promise<void> {
    const files = given ?? (await this.host.pickFiles())
    if (files.length === 0) return
    await this.jobs.attempt('Opening', async () => {
      const layers = await Promise.all(files.map(readMotionLayerFile))
      for (const layer of layers) this.motion.adopt(layer)
      this.editor.tell('info', `Added to your motion layers: ${layers.map(({ name }) => name).join(', ')}.`)
    })
  }

  downloadLayer(layer: MotionLayer): void {
    this.save(writeMotionLayerFile(layer))
  }

  /** Adds poses to the person's library: all of the files, or none. */
  async openPoses(given?: File[]): Promise<void> {
    const files = given ?? (await this.host.pickFiles())
    if (files.length === 0) return
    await this.jobs.attempt('Opening', async () => {
      const poses = await Promise.all(files.map(readPoseFile))
      for (const pose of poses) this.poses.add(pose)
      this.editor.tell('info', `Added to your poses: ${poses.map(({ name }) => name).join(', ')}.`)
    })
  }

  downloadPose(pose: SavedPose): void {
    this.save(writePoseFile(pose))
  }

  private save({ fileName, bytes }: WrittenFile): void {
    void this.host.download(fileName, bytes).then(({ tone, text }) => this.editor.tell(tone, text))
  }
}
