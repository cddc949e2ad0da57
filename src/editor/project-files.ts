import type { Editor } from './editor.ts'
import type { FileHost } from './file-host.ts'
import type { FileJobs } from './file-jobs.ts'
import { readShelved } from './read-shelved.ts'
import type { SampleId } from './sample-list.ts'
import type { Shelf } from './shelf.ts'

/** Opens a sample or a project of this browser, and saves the open one as a file. Whatever fails is shown. */
export class ProjectFiles {
  private readonly editor: Editor
  private readonly shelf: Shelf
  private readonly jobs: FileJobs
  private readonly host: FileHost

  constructor(editor: Editor, shelf: Shelf, jobs: FileJobs, host: FileHost) {
    this.editor = editor
    this.shelf = shelf
    this.jobs = jobs
    this.host = host
  }

  async openSample(id: SampleId): Promise<void> {
    this.jobs.cancel()
    await this.jobs.attempt('Opening the sample', async () => {
      const project = await this.host.openSample(id)
      await this.shelf.settle()
      this.shelf.show({ project, stored: null })
    })
  }

  async openShelved(id: string): Promise<void> {
    await this.jobs.withReader('Opening', async (reader) => {
      const shelved = await readShelved(id, reader)
      if (!shelved) throw new Error('That project is no longer in this browser.')
      await this.shelf.settle()
      this.shelf.show(shelved)
    })
  }

  async save(): Promise<void> {
    const { editor } = this
    editor.transport.endTake()
    const { project, document } = editor.state
    const fileName = `${document.name}.bunraku`
    await this.jobs.attempt(`Writing ${fileName}`, async () => {
      const { tone, text } = await this.host.download(fileName, await project.export('bunraku'))
      this.shelf.noteDownloaded()
      editor.tell(tone, text)
    })
  }
}
