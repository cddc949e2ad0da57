import type { OpenProject } from './open-project.ts'
import type { Project } from './types.ts'

/** Only what is promised to scripts, so that none comes to lean on the editor's own members. */
export function publicProject(project: OpenProject): Project {
  return {
    add: (fileName, bytes, sideFiles, options) => project.add(fileName, bytes, sideFiles, options),
    run: (commands) => project.run(commands),
    undo: () => project.undo(),
    redo: () => project.redo(),
    inspect: () => project.inspect(),
    check: () => project.check(),
    pose: (time) => project.pose(time),
    player: () => project.player(),
    export: (format, options) => project.export(format, options),
    exportWithReport: (format, options) => project.exportWithReport(format, options),
  }
}
