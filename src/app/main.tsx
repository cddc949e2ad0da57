import { createRoot } from 'react-dom/client'
import { startStudio } from '../editor/studio.ts'
import { Handles } from '../interaction/handles.ts'
import { Stage } from '../interaction/stage.ts'
import { App } from './app.tsx'
import { installConsole, type Shown } from './console.ts'
import { fileHost } from './file-host.ts'

const container = document.getElementById('root') as HTMLElement

async function start(): Promise<Shown> {
  const studio = await startStudio(fileHost)
  const view = { ...studio, handles: new Handles(studio.editor), stage: new Stage() }
  return new Promise((resolve) => createRoot(container).render(<App view={view} onShown={resolve} />))
}

const showing = start()
installConsole(showing)
showing.catch((error: Error) => {
  container.textContent = `Bunraku could not start. ${error.message}`
})
