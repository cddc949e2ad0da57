import type { FileHost } from '../editor/file-host.ts'
import { Sharing } from '../editor/sharing.ts'
import type { Studio } from '../editor/studio.ts'
import type { Link } from '../link/link.ts'
import { SIDE_PANELS } from '../panels/side-panels.ts'
import { studioNote, studioPanel } from '../panels/studio-panel.ts'

/** Shares the open project with the folder, and with the other devices of the link. */
export function shareStudio(studio: Studio, link: Link, host: FileHost): void {
  const sharing = new Sharing(studio, link)
  Object.assign(studio, { sharing, company: sharing.company, sharingNote: () => studioNote(studio) })
  const tip = 'Who else is in this project, whose clock you see, and whether the work is on disk.'
  SIDE_PANELS.push({ name: 'Studio', group: 'Files', icon: 'view', tip, source: studioPanel })

  const { download } = host
  host.download = async (fileName, bytes) => {
    const isOpenProject = fileName === `${studio.editor.state.document.name}.bunraku`
    if (!isOpenProject || !(await sharing.save())) return download(fileName, bytes)
    return { tone: 'info', text: `Saved as ${link.store.getState().folderName}/${sharing.path}.` }
  }
}
