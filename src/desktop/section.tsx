import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'

/** A part of the outliner that can be folded away. */
export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="section" open>
      <summary title={title}>
        <ChevronRight aria-hidden />
        <h2>{title}</h2>
      </summary>
      <div className="section-body">{children}</div>
    </details>
  )
}
