import './styles/base.css'
import './styles/items.css'
import './styles/slider.css'
import './styles/control-button.css'
import './styles/layout.css'
import './styles/header.css'
import './styles/viewport.css'
import './styles/overlays.css'
import './styles/timeline.css'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { PALETTE } from '../panels/palette.ts'
import { playbackPanel } from '../panels/playback-panel.ts'
import { SIDE_PANELS } from '../panels/side-panels.ts'
import { transportPanel } from '../panels/transport-panel.ts'
import { usePanel } from '../viewport/view.ts'
import { desk } from './desk.ts'
import { DropOverlay } from './drop-overlay.tsx'
import { Header } from './header.tsx'
import { ButtonView } from './items/button-view.tsx'
import { PanelView } from './items/panel-view.tsx'
import { viewActions } from './keys/actions.ts'
import { ShortcutsDialog } from './keys/shortcuts-dialog.tsx'
import { useShortcuts } from './keys/use-shortcuts.ts'
import { Messages } from './messages.tsx'
import { HoverLabel, LimbBadge } from './mouse/labels.tsx'
import { Outliner } from './outliner.tsx'
import { PanelSection } from './section.tsx'
import { Timeline } from './timeline/timeline.tsx'

const COLOUR_VARIABLES = Object.fromEntries(Object.entries(PALETTE).map(([name, colour]) => [`--${name}`, colour]))

interface DesktopProps {
  viewport: ReactNode
  headsetButtons: ReactNode
  /** All but the viewport then steps aside, so that a headset spends no time on a page that nobody sees. */
  isInHeadset: boolean
}

export function Desktop({ viewport, headsetButtons, isInHeadset }: DesktopProps): ReactNode {
  useShortcuts()
  return (
    <div className={isInHeadset ? 'desktop in-headset' : 'desktop'} style={COLOUR_VARIABLES}>
      {!isInHeadset && (
        <>
          <Header headsetButtons={headsetButtons} />
          <aside className="column outliner" aria-label="Outliner">
            <Outliner />
            {sectionsIn('outliner')}
          </aside>
        </>
      )}
      <main className="viewport" aria-label="Viewport">
        {viewport}
        {isInHeadset ? (
          <p className="note">The studio is in the headset. Leave VR to work here.</p>
        ) : (
          <>
            <Tools />
            <LimbBadge />
            <HoverLabel />
            <Messages />
          </>
        )}
      </main>
      {!isInHeadset && (
        <>
          <aside className="column inspector" aria-label="Inspector">
            {sectionsIn('inspector')}
          </aside>
          <TransportBar />
          <Timeline />
          <ShortcutsDialog />
          <DropOverlay />
        </>
      )}
    </div>
  )
}

function sectionsIn(column: 'outliner' | 'inspector'): ReactNode {
  return SIDE_PANELS.filter((panel) => panel.column === column).map((panel) => (
    <PanelSection key={panel.name} panel={panel} />
  ))
}

function Tools(): ReactNode {
  const tool = useStore(desk, (state) => state.tool)
  return (
    <fieldset className="tools" aria-label="Tools">
      {viewActions(tool).map((action) => (
        <ButtonView key={action.id} action={action} isCompact />
      ))}
    </fieldset>
  )
}

function TransportBar(): ReactNode {
  const [clock, ...editing] = usePanel(transportPanel).rows
  const playback = usePanel(playbackPanel).rows
  return (
    <section className="transport" aria-label="Transport">
      <PanelView rows={[clock, ...playback, ...editing]} isToolbar />
    </section>
  )
}
