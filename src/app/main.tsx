import { createRoot } from 'react-dom/client'
import { startStudio } from '../editor/studio.ts'
import { Follow } from '../interaction/follow.ts'
import { Handles } from '../interaction/handles.ts'
import { Stage } from '../interaction/stage.ts'
import { Tools } from '../interaction/tools/tools.ts'
import { LINK_MARK } from '../link/protocol.ts'
import { App } from './app.tsx'
import { installConsole, type Shown } from './console.ts'
import { fileHost } from './file-host.ts'
import { keepOffline } from './keep-offline.ts'

const container = document.getElementById('root') as HTMLElement
const linkMark = document.querySelector<HTMLMetaElement>(`meta[name=${LINK_MARK}]`)

async function start(): Promise<Shown> {
  const studio = await startStudio(fileHost)
  if (linkMark) await (await import('./join-link.ts')).joinLink(studio, fileHost, linkMark.content)
  window.addEventListener('beforeunload', (event) => {
    // A performance still in hand joins the project, and the browser is asked to wait while that is saved.
    studio.editor.interrupt()
    if (['saving', 'failed'].includes(studio.shelf.store.getState().saving)) event.preventDefault()
  })
  const view = {
    ...studio,
    follow: new Follow(studio.editor),
    handles: new Handles(studio.editor),
    stage: new Stage(),
    tools: new Tools(studio),
  }
  return new Promise((resolve, reject) => {
    const onUncaughtError = (error: unknown): void => {
      reportError(error)
      reject(error)
      showFailure(error as Error)
    }
    createRoot(container, { onUncaughtError }).render(<App view={view} onShown={resolve} />)
  })
}

function showFailure({ message }: Error): void {
  container.textContent = `Bunraku has stopped: ${message} Work that was saved in this browser is there after a reload.`
}

const showing = start()
installConsole(showing)
// Browsers refuse a service worker under the link's own certificate.
showing.then(() => linkMark || keepOffline(), showFailure)
