import { AudioLines } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import { LANE_PIXELS } from '../../panels/lane-paint.ts'
import { PALETTE } from '../../panels/palette.ts'
import { paintRuler, paintWaveform } from '../../panels/ruler-paint.ts'
import { viewButton } from '../../panels/sheet-rows.ts'
import { TimeScale } from '../../panels/time-scale.ts'
import { secondsLabel } from '../../panels/wording.ts'
import { type TimeWindowControls, useTimeWindow } from '../../viewport/use-time-window.ts'
import { usePanel } from '../../viewport/view.ts'
import { useEveryFrame, useSize } from '../hooks.ts'
import { type Action, ButtonView } from '../items/button-view.tsx'
import { Curves } from './curves.tsx'
import { Lane } from './lane.tsx'
import { Tracks } from './tracks.tsx'

const ZOOM_STEP = 2
const WHEEL_PIXELS_TO_DOUBLE = 250

export function Timeline(): ReactNode {
  const studio = usePanel((whole) => whole)
  const { transport } = studio.editor
  const { view } = studio.sheet.state
  const shown = useTimeWindow()
  const section = useRef<HTMLElement>(null)
  const ruler = useRef<HTMLDivElement>(null)
  const playhead = useRef<HTMLDivElement>(null)
  const scale = new TimeScale(shown, useSize(ruler).width)

  const onWheel = useEffectEvent((event: WheelEvent): void => {
    if (!ruler.current) return
    const { deltaX, deltaY, shiftKey, ctrlKey, metaKey, clientX, target } = event
    const timeUnderMouse = scale.timeAt(clientX - ruler.current.getBoundingClientRect().left)
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
      shown.panTo(shown.start + (deltaX || deltaY) / scale.pixelsPerSecond)
    else if (ctrlKey || metaKey || ruler.current.contains(target as Node))
      shown.zoom(2 ** (-deltaY / WHEEL_PIXELS_TO_DOUBLE), timeUnderMouse)
    else return
    event.preventDefault()
  })

  useEffect(() => {
    // React's own wheel listeners are passive, and could not keep the page from zooming.
    const listening = new AbortController()
    section.current?.addEventListener('wheel', (event) => onWheel(event), { passive: false, signal: listening.signal })
    return () => listening.abort()
  }, [])

  useEveryFrame(() => playhead.current?.style.setProperty('translate', `${Math.round(scale.xOf(transport.time))}px`))

  const rulerLabel = `Ruler, from ${secondsLabel(scale.start)} to ${secondsLabel(scale.end)}`
  return (
    <section ref={section} className="timeline" aria-label="Timeline" data-view={view}>
      <div className="track ruler">
        <div className="zoom" data-place="Timeline">
          {zoomActions(shown, () => transport.time).map((action) => (
            <ButtonView key={action.id} action={action} isCompact />
          ))}
          <ButtonView action={{ ...viewButton(studio.sheet, 'curves'), id: 'curves', icon: 'curves' }} isCompact />
        </div>
        <div ref={ruler}>
          <Lane role="img" aria-label={rulerLabel} scale={scale} paint={(pen) => paintRuler(pen, scale, studio)} />
        </div>
      </div>
      {studio.sound.range && (
        <div className="track ruler">
          <span className="track-name">
            <AudioLines aria-hidden />
            Sound
          </span>
          <Lane
            role="img"
            aria-label={`Sound: ${studio.sound.sound?.name}`}
            scale={scale}
            paint={(pen) => paintWaveform(pen, scale, studio, LANE_PIXELS, PALETTE.quietText)}
          />
        </div>
      )}
      <div className="tracks">{view === 'curves' ? <Curves scale={scale} /> : <Tracks scale={scale} />}</div>
      <div className="playhead-room">
        <div ref={playhead} className="playhead" />
      </div>
      {shown.seconds < shown.wholeSeconds && <PanBar shown={shown} />}
    </section>
  )
}

function PanBar({ shown: { start, seconds, wholeSeconds, panTo } }: { shown: TimeWindowControls }): ReactNode {
  return (
    <input
      type="range"
      className="pan"
      aria-label="Pan the timeline"
      style={{ '--share': seconds / wholeSeconds } as object}
      max={wholeSeconds - seconds}
      step="any"
      value={start}
      onChange={({ currentTarget }) => panTo(currentTarget.valueAsNumber)}
    />
  )
}

function zoomActions({ seconds, wholeSeconds, zoom, fit, isFitted }: TimeWindowControls, now: () => number): Action[] {
  return [
    { id: 'zoomIn', label: 'Zoom in', tip: 'Show less time.', icon: 'zoomIn', run: () => zoom(ZOOM_STEP, now()) },
    {
      id: 'zoomOut',
      label: 'Zoom out',
      tip: 'Show more time.',
      icon: 'zoomOut',
      isDisabled: seconds >= wholeSeconds,
      run: () => zoom(1 / ZOOM_STEP, now()),
    },
    { id: 'fit', label: 'Fit', tip: 'Fill the timeline with the clip.', icon: 'fit', isDisabled: isFitted, run: fit },
  ]
}
