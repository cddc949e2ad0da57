import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { pagesOf } from '../panels/pages.ts'
import type { SidePanel } from '../panels/side-panels.ts'
import { usePanel, useSession } from '../viewport/view.ts'
import { PanelView } from './items/panel-view.tsx'

interface SectionProps {
  title: string
  /** Scripts find a section by it, whatever its title is. */
  name?: string
  /** It opens the first time that this is true, and is the person's to fold from then on. */
  isRelevant?: boolean
  children: ReactNode
}

/** A part of a side column that can be folded away. */
export function Section({ title, name, isRelevant = true, children }: SectionProps): ReactNode {
  const [hasBeenRelevant, setHasBeenRelevant] = useState(isRelevant)
  if (isRelevant && !hasBeenRelevant) setHasBeenRelevant(true)
  return (
    <details className="section" data-section={name} open={hasBeenRelevant}>
      <summary title={title}>
        <ChevronRight aria-hidden />
        <h2>{title}</h2>
      </summary>
      <div className="section-body">{children}</div>
    </details>
  )
}

/** A panel's first page lies open, and each of the others is a fold of its own. */
export function PanelSection({ panel: { name, source, isWanted } }: { panel: SidePanel }): ReactNode {
  const { title, rows } = usePanel(source)
  const { common, pages } = pagesOf(rows)
  return (
    <Section
      title={title}
      name={name}
      isRelevant={useSession(
        (session) =>
          isWanted?.(session) ??
          (['Build', 'Control', 'Clips'].includes(name) ||
            (name === 'Chain' && session.limb !== null) ||
            (name === 'Rig' && (session.showsJoints || session.mode === 'rest')) ||
            (name === 'Scene' && session.document.actors.length > 1)),
      )}
    >
      <PanelView rows={[...common, ...(pages[0]?.rows ?? [])]} />
      {pages.slice(1).map((page) => (
        <Section key={page.name} title={page.name} name={`${name} ${page.name}`} isRelevant={false}>
          <PanelView rows={page.rows} />
        </Section>
      ))}
    </Section>
  )
}
