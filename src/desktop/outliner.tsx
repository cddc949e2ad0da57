import { AudioWaveform, Diamond, Pin } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { isProp } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { isSameControl } from '../editor/session.ts'
import { chainLabel } from '../panels/labels.ts'
import type { TimelineRow } from '../panels/timeline.ts'
import { isFingerRole } from '../rig/controls.ts'
import { useTimelineRows } from '../viewport/use-timeline-rows.ts'
import { useSession, useView } from '../viewport/view.ts'
import { ControlButton, contentsOf } from './control-button.tsx'
import { Section } from './section.tsx'

/** Each character's controls, chain by chain, and then the props and points together. */
export function Outliner(): ReactNode {
  const { editor } = useView()
  const {
    document: { actors },
    selection,
  } = useSession((session) => session)
  useEffect(() => {
    if (selection) document.querySelector('.outliner [aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' })
  }, [selection])
  const rows = useTimelineRows().filter((row) => isListed(row, editor))
  const propRows = rows.filter(({ ref }) => isProp(editor.evaluatorOf(ref.actor).actor))
  return (
    <>
      {actors
        .filter((actor) => !isProp(actor))
        .map(({ name, rig }) => (
          <Section key={name} title={name}>
            <div className="chains">
              {[null, ...rig.chains].map((chain) => (
                <Rows
                  key={chain?.name ?? ''}
                  label={chain ? `${chainLabel(chain.name)} of ${name}` : `Controls of ${name}`}
                  rows={rows.filter((row) => row.ref.actor === name && row.chain === chain)}
                  isChain={chain !== null}
                />
              ))}
            </div>
          </Section>
        ))}
      {propRows.length > 0 && (
        <Section title="Props and points">
          <Rows label="Props and points" rows={propRows} isChain={false} />
        </Section>
      )}
    </>
  )
}

/** Of a chain's goal and angle, the one in use at the playhead. Lesser controls, once they hold something, and curl for all fingers. */
function isListed(row: TimelineRow, editor: Editor): boolean {
  const { ref, control, isUnkeyed } = row
  if (isUnkeyed || control.controller || isSameControl(ref, editor.state.selection)) return true
  if (isFingerRole(control.role) && control.role !== 'curl') return false
  const step = editor.evaluatorOf(ref.actor).chainOf(control)
  if (control.role === 'goal' || control.role === 'angle')
    return step?.solveMode === 'ik' && control.role === step.swivel.mode
  return ['root', 'hips', 'chest', 'head', 'look', 'target'].includes(control.role) || contentsOf(row) !== ''
}

function Rows({ label, rows, isChain }: { label: string; rows: TimelineRow[]; isChain: boolean }): ReactNode {
  return (
    <ul className={isChain ? 'list controls chain' : 'list controls'} aria-label={label}>
      {rows.map((row) => (
        <li key={`${row.ref.actor} ${row.ref.control}`}>
          <ControlButton row={row}>
            <Marks row={row} />
          </ControlButton>
        </li>
      ))}
    </ul>
  )
}

function Marks({ row: { keys, spans, pins, fkStretches, isUnkeyed } }: { row: TimelineRow }): ReactNode {
  const playhead = useSession((session) => session.playhead)
  if (isUnkeyed) return <span className="marks unkeyed">not keyed</span>
  return (
    <span className="marks">
      {fkStretches.some(({ from, to }) => from <= playhead && playhead < to) && 'FK'}
      {pins.length > 0 && <Pin aria-hidden className="pinned" />}
      {spans.length > 0 && <AudioWaveform aria-hidden />}
      {keys.length > 0 && <Diamond aria-hidden fill="currentColor" className="keyed" />}
    </span>
  )
}
