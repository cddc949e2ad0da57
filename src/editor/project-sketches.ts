import type { Stroke } from '../document/saved-pose.ts'
import { openStored } from '../project/open.ts'
import { thumbnailOf } from '../project/thumbnail.ts'
import { type Listed, writeSketch } from '../storage/catalogue.ts'
import { readStored } from '../storage/project-store.ts'
import type { Reader } from './reader.ts'
import type { Studio } from './studio.ts'

/** Thumbnails of stored projects. They are drawn when they are looked at, so that saving never waits for one. */
export class ProjectSketches {
  private readonly studio: Studio
  private readonly onDrawn: () => void
  /** Also for projects that cannot be read, and for storage that is full. */
  private readonly drawn = new Map<string, NonNullable<Listed['sketch']>>()
  private wanted: readonly Listed[] = []
  private isDrawing = false
  private reader: Reader | null = null

  constructor(studio: Studio, onDrawn: () => void) {
    this.studio = studio
    this.onDrawn = onDrawn
  }

  /** The latest that there are. Better ones are drawn, in place of any that were asked for before. */
  of(projects: readonly Listed[]): (readonly Stroke[] | undefined)[] {
    this.wanted = projects
    for (const { id, sketch } of projects) if (sketch && !this.drawn.has(id)) this.drawn.set(id, sketch)
    if (!this.isDrawing) void this.drawWanted()
    return projects.map(({ id }) => this.drawn.get(id)?.strokes)
  }

  private async drawWanted(): Promise<void> {
    const { editor } = this.studio
    const isStale = ({ id, revision }: Listed): boolean => this.drawn.get(id)?.revision !== revision
    const next = () => (editor.transport.take || editor.grabs.all.length > 0 ? undefined : this.wanted.find(isStale))
    this.isDrawing = true
    for (let project = next(); project; project = next()) {
      const sketch = { revision: project.revision, strokes: await this.draw(project.id).catch(() => []) }
      this.drawn.set(project.id, sketch)
      if (sketch.strokes.length > 0) await writeSketch(project.id, sketch).catch(() => {})
      this.onDrawn()
    }
    this.reader?.stop()
    this.reader = null
    this.isDrawing = false
  }

  private async draw(id: string): Promise<Stroke[]> {
    const { editor, files, shelf } = this.studio
    if (id === shelf.store.getState().openId) return thumbnailOf(editor.state.project)
    const stored = await readStored(id)
    if (!stored) return []
    this.reader ??= files.jobs.quietReader()
    return thumbnailOf(await openStored(stored, stored.name, this.reader.readModel))
  }
}
