import { type ReactNode, useEffect } from 'react'
import { useStore } from 'zustand'
import { pagesOf, pageTip } from '../panels/pages.ts'
import { inGroups, panelsIn, SIDE_PANELS, type SidePanel } from '../panels/side-panels.ts'
import { usePanel, useSession, useView } from '../viewport/view.ts'
import { desk, openPanel } from './desk.ts'
import { ButtonView } from './items/button-view.tsx'
import { PanelView } from './items/panel-view.tsx'

/** One page of one panel, beside a rail that lists every panel. */
export function Inspector(): ReactNode {
  const { editor } = useView()
  const mode = useSession((session) => session.mode)
  const names = useStore(desk, ({ panelNames }) => panelNames)
  const pageNames = useStore(desk, (state) => state.pageNames)
  const panels = panelsIn(mode, SIDE_PANELS)
  const shown = panels.find(({ name }) => name === names[mode]) ?? panels[0]

  useEffect(
    () =>
      editor.session.subscribe((now, before) => {
        const wanted = panelsIn(now.mode, SIDE_PANELS).find(({ isWanted }) => isWanted?.(now) && !isWanted(before))
        if (wanted) openPanel(now.mode, wanted.name)
      }),
    [editor],
  )
  return (
    <aside className="inspector" aria-label="Inspector">
      <div className="rail" role="tablist" aria-label="Panels" aria-orientation="vertical">
        {inGroups(panels).map(({ group, members }) => (
          <div key={group}>
            <p aria-hidden>{group}</p>
            {members.map(({ name, icon, tip }) => (
              <ButtonView
                key={name}
                action={{
                  id: `panel ${name}`,
                  label: name,
                  icon,
                  tip,
                  isOn: name === shown.name,
                  run: () => openPanel(mode, name),
                }}
                isTab
              />
            ))}
          </div>
        ))}
      </div>
      <OpenPanel
        key={shown.name}
        panel={shown}
        pageName={pageNames[shown.name]}
        turnTo={(page) => openPanel(mode, shown.name, page)}
      />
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
              action={{
                id: `page ${name}`,
                label: name,
                tip: pageTip(name),
                isOn: name === page?.name,
                run: () => turnTo(name),
              }}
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
