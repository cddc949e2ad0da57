import { lookThroughButton } from '../panels/camera-rows.ts'
import { axisActions } from './review/axis-actions.ts'
import { ReviewOverCanvas } from './review/lazy-review.tsx'
import './styles/base.css'
import './styles/items.css'
import './styles/slider.css'
import './styles/control-button.css'
import './styles/layout.css'
import './styles/inspector.css'
import './styles/header.css'
import './styles/viewport.css'
import './styles/overlays.css'
import './styles/timeline.css'
import './styles/rest-mode.css'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { followButton } from '../panels/follow-button.ts'
import { PALETTE } from '../panels/palette.ts'
import { playbackPanel } from '../panels/playback-panel.ts'
import { modeButtons } from '../panels/tool-buttons.ts'
import { transportPanel } from '../panels/transport-panel.ts'
import { usePanel, useSession, useView } from '../viewport/view.ts'
import { desk } from './desk.ts'
import { DropOverlay } from './drop-overlay.tsx'
import { Header } from './header.tsx'
import { Inspector } from './inspector.tsx'
import { ButtonView } from './items/button-view.tsx'
import { PanelView } from './items/panel-view.tsx'
import { viewActions } from './keys/actions.ts'
import { ShortcutsDialog } from './keys/shortcuts-dialog.tsx'
import { useKeptFocus } from './keys/use-kept-focus.ts'
import { useShortcuts } from './keys/use-shortcuts.ts'
import { Messages } from './messages.tsx'
import { HoverLabel, LimbBadge } from './mouse/labels.tsx'
import { Outliner } from './outliner.tsx'
import { LazyPalette } from './palette/lazy-palette.tsx'
import { SkeletonTree } from './skeleton-tree.tsx'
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
  useKeptFocus()
  const mode = useSession((session) => session.mode)
  return (
    <div className={isInHeadset ? 'desktop in-headset' : 'desktop'} style={COLOUR_VARIABLES} data-mode={mode}>
      {!isInHeadset && (
        <>
          <Header headsetButtons={headsetButtons} />
          <aside className="column outliner" aria-label="Outliner">
            {mode === 'rest' ? <SkeletonTree /> : <Outliner />}
          </aside>
        </>
      )}
      <main className="viewport" aria-label="Viewport">
        {viewport}
        {isInHeadset ? (
          <p className="note">The studio is in the headset. Leave VR to work here.</p>
        ) : (
          <>
            <ReviewOverCanvas />
            <Tools />
            <Modes />
            <LimbBadge />
            <HoverLabel />
            <Messages />
          </>
        )}
      </main>
      {!isInHeadset && (
        <>
          <Inspector />
          <TransportBar />
          {mode === 'pose' && <Timeline />}
          <ShortcutsDialog />
          <LazyPalette />
          <DropOverlay />
        </>
      )}
    </div>
  )
}

function Tools(): ReactNode {
  const tool = useStore(desk, (state) => state.tool)
  const mode = useSession((session) => session.mode)
  const { follow } = useView()
  const keepInView = usePanel(() => followButton(follow))
  useStore(desk, (state) => state.axis)
  const [axes, lookThrough] = [usePanel(axisActions), usePanel(lookThroughButton)]
  return (
    <fieldset className="tools" aria-label="Tools">
      {viewActions(tool, mode).map((action) => (
        <ButtonView key={action.id} action={action} isCompact />
      ))}
      {mode === 'pose' && <ButtonView action={keepInView} isCompact />}
      {axes.map((action) => (
        <ButtonView key={action.id} action={action} />
      ))}
      {mode === 'pose' && !lookThrough.isDisabled && (
        <ButtonView action={{ ...lookThrough, id: 'cameraView' }} isCompact />
      )}
    </fieldset>
  )
}

function Modes(): ReactNode {
  const { rows } = usePanel((studio) => ({
    title: 'Mode',
    rows: [{ id: 'mode', label: 'Mode', items: modeButtons(studio) }],
  }))
  return (
    <div className="modes">
      <PanelView rows={rows} isToolbar />
    </div>
  )
}

function TransportBar(): ReactNode {
  const [clock, ...editing] = usePanel(transportPanel).rows
  const playback = usePanel(playbackPanel).rows
  const isResting = useSession(({ mode }) => mode === 'rest')
  return (
    <section className="transport" aria-label="Transport">
      {isResting && <strong className="mode-name">Rest mode</strong>}
      <PanelView rows={[clock, ...(isResting ? [] : playback), ...editing]} isToolbar />
    </section>
  )
}
