import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { isSameControl } from '../editor/session.ts'
import type { TimelineRow } from '../panels/timeline.ts'
import { counted } from '../panels/wording.ts'
import { useSession, useView } from '../viewport/view.ts'

/** Such as "3 keys, 1 take". */
export function contentsOf({ keys, spans, pins, switches }: TimelineRow): string {
  const takes = new Set(spans.map(({ take }) => take))
  const counts = { key: keys.length, take: takes.size, pin: pins.length, 'mode change': switches.length }
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
    .join(', ')
}

/** Names a control in its own colour and shape, and selects it. `children` follow the name. */
export function ControlButton({ row, children }: { row: TimelineRow; children?: ReactNode }): ReactNode {
  const { editor } = useView()
  const { ref, control, chain, label, colour } = row
  const isSelected = useSession(({ selection }) => isSameControl(selection, ref))
  const isInGroup = useStore(editor.aids.store, () => editor.aids.isInGroup(ref))
  return (
    <button
      type="button"
      className="control"
      aria-label={label}
      aria-pressed={isSelected || isInGroup}
      title={[contentsOf(row), row.isUnkeyed && 'moved and not keyed'].filter(Boolean).join(', ') || 'No keys yet'}
      onClick={({ shiftKey }) => (shiftKey ? editor.aids.toggle(ref) : editor.aids.selectAll([ref]))}
    >
      <span className="swatch" data-side={chain?.side} data-role={control.role} style={{ color: colour }} />
      <span className="label">{label}</span>
      {children}
    </button>
  )
}
