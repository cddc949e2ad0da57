import { type ReactNode, useEffect, useState } from 'react'
import { pagesOf } from '../panels/pages.ts'
import { inGroups, panelsIn, SIDE_PANELS, type SidePanel } from '../panels/side-panels.ts'
import { usePanel, useSession, useView } from '../viewport/view.ts'
import { ButtonView } from './items/button-view.tsx'
import { PanelView } from './items/panel-view.tsx'

/** One page of one panel, beside a rail that lists every panel. Each mode and each panel keeps its place. */
export function Inspector(): ReactNode {
  const { editor } = useView()
  const mode = useSession((session) => session.mode)
  const [names, setNames] = useState({ pose: 'Control', rest: 'Build' })
  const [pageNames, setPageNames] = useState<Record<string, string>>({})
  const panels = panelsIn(mode, SIDE_PANELS)
  const shown = panels.find(({ name }) => name === names[mode]) ?? panels[0]

  useEffect(
    () =>
      editor.session.subscribe((now, before) => {
        const wanted = panelsIn(now.mode, SIDE_PANELS).find(({ isWanted }) => isWanted?.(now) && !isWanted(before))
        if (wanted) setNames((names) => ({ ...names, [now.mode]: wanted.name }))
      }),
    [editor],
  )
  return (
    <aside className="inspector" aria-label="Inspector">
      <OpenPanel
        key={shown.name}
        panel={shown}
        pageName={pageNames[shown.name]}
        turnTo={(name) => setPageNames({ ...pageNames, [shown.name]: name })}
      />
      <div className="rail" role="tablist" aria-label="Panels" aria-orientation="vertical">
        {inGroups(panels).map(({ group, members }) => (
          <div key={group}>
            <h3>{group}</h3>
            {members.map(({ name, icon, tip }) => (
              <ButtonView
                key={name}
                action={{
                  id: `panel ${name}`,
                  label: name,
                  icon,
                  tip,
                  isOn: name === shown.name,
                  run: () => setNames({ ...names, [mode]: name }),
                }}
                isTab
              />
            ))}
          </div>
        ))}
      </div>
    </aside>
  )
}

interface OpenPanelProps {
  panel: SidePanel
  pageName?: string
  turnTo(name: string): void
}

function OpenPanel({ panel: { name, source }, pageName, turnTo }: OpenPanelProps): ReactNode {
  const { title, rows } = usePanel(source)
  const { common, pages } = pagesOf(rows)
  const page = pages.find(({ name }) => name === pageName) ?? pages.at(0)
  return (
    <div className="column" role="tabpanel" aria-label={name} data-section={name}>
      <h2 title={title}>{title}</h2>
      {pages.length > 1 && (
        <div className="pages" role="tablist" aria-label="Pages">
          {pages.map(({ name }) => (
            <ButtonView
              key={name}
              action={{ id: `page ${name}`, label: name, tip: '', isOn: name === page?.name, run: () => turnTo(name) }}
              isTab
            />
          ))}
        </div>
      )}
      <div key={page?.name} className="section-body">
        <PanelView rows={[...common, ...(page?.rows ?? [])]} />
      </div>
    </div>
  )
}
