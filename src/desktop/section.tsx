import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PanelSource } from '../panels/items.ts'
import { usePanel } from '../viewport/view.ts'
import { PanelView } from './items/panel-view.tsx'

/** A part of a side column that can be folded away. */
export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="section" open>
      <summary>
        <ChevronRight aria-hidden />
        <h2>{title}</h2>
      </summary>
      <div className="section-body">{children}</div>
    </details>
  )
}

export function PanelSection({ source }: { source: PanelSource }): ReactNode {
  const { title, rows } = usePanel(source)
  return (
    <Section title={title}>
      <PanelView rows={rows} />
    </Section>
  )
}
