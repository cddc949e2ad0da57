import { AudioWaveform, Diamond } from 'lucide-react'
import type { ReactNode } from 'react'
import { isSameControl } from '../editor/session.ts'
import type { TimelineRow } from '../panels/timeline.ts'
import { useSession, useView } from '../viewport/view.ts'
import { ControlButton } from './control-button.tsx'
import { Section } from './section.tsx'
import { useTimelineRows } from './use-timeline-rows.ts'

/** Each actor and its controls. Of a limb's goal and angle, it lists the one in use at the playhead. */
export function Outliner(): ReactNode {
  const { editor } = useView()
  const { document, selection } = useSession((session) => session)
  const rows = useTimelineRows().filter(({ ref, control }) => {
    const limb = editor.evaluatorOf(ref.actor).chainOf(control)
    return !limb || control.role === 'target' || control.role === limb.swivel.mode || isSameControl(ref, selection)
  })
  return document.actors.map(({ name }) => (
    <Section key={name} title={name}>
      <ul className="list controls" aria-label={`Controls of ${name}`}>
        {rows
          .filter(({ ref }) => ref.actor === name)
          .map((row) => (
            <li key={row.ref.control}>
              <ControlButton row={row}>
                <Marks row={row} />
              </ControlButton>
            </li>
          ))}
      </ul>
    </Section>
  ))
}

function Marks({ row: { keys, spans, isUnkeyed } }: { row: TimelineRow }): ReactNode {
  if (isUnkeyed) return <span className="marks unkeyed">not keyed</span>
  return (
    <span className="marks">
      {spans.length > 0 && <AudioWaveform aria-hidden />}
      {keys.length > 0 && <Diamond aria-hidden fill="currentColor" className="keyed" />}
    </span>
  )
}
