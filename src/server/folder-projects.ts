import { baseNameOf } from '../formats/file-name.ts'
import { numberedPath } from '../link/file-kinds.ts'
import { type ProjectFolder, SharedProject } from './shared-project.ts'

/** The projects of the folder by their paths. One that is open has its path before it has a file. */
export class FolderProjects {
  readonly open = new Set<SharedProject>()
  private readonly folder: ProjectFolder

  constructor(folder: ProjectFolder) {
    this.folder = folder
  }

  /** One that is open, or else as its file has it. */
  async find(path: string): Promise<SharedProject | undefined> {
    return this.openAt(path) ?? ((await this.isOnDisk(path)) ? SharedProject.read(this.folder, path) : undefined)
  }

  openAt(path: string): SharedProject | undefined {
    return [...this.open].find(({ disk }) => disk.path === path)
  }

  async freePathLike(wanted: string): Promise<string> {
    const first = (await this.folder.hasPlaceFor(wanted)) ? wanted : baseNameOf(wanted)
    for (let number = 1; ; number++) {
      const path = number === 1 ? first : numberedPath(first, number)
      if (!this.openAt(path) && !(await this.isOnDisk(path))) return path
    }
  }

  /** It throws at a path that the folder does not allow. */
  private isOnDisk(path: string): Promise<boolean> {
    return this.folder.find(path).then(
      () => true,
      (error) => (error.status === 404 ? false : Promise.reject(error)),
    )
  }
}
