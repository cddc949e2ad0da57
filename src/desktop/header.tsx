import { ChevronDown } from 'lucide-react'
import { type ReactNode, useEffect, useId, useRef } from 'react'
import { useStore } from 'zustand'
import { projectPanel, savingNote } from '../panels/project-panel.ts'
import { usePanel, useSession, useView } from '../viewport/view.ts'
import { ButtonView } from './items/button-view.tsx'
import { ItemView, PanelView } from './items/panel-view.tsx'
import { helpAction, paletteAction } from './keys/actions.ts'

export function Header({ headsetButtons }: { headsetButtons: ReactNode }): ReactNode {
  const shelf = useStore(useView().shelf.store)
  const name = useSession(({ document }) => document.name)
  const note = usePanel(savingNote)
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        Bunraku
      </h1>
      <ProjectMenu />
      <span className="project-name">{name}</span>
      <ClipChoice />
      <div className="saving" data-saving={shelf.saving} title={note.text}>
        <ItemView item={note} />
      </div>
      {headsetButtons}
      <ButtonView action={paletteAction} isCompact />
      <ButtonView action={helpAction} isCompact />
    </header>
  )
}

/** The clip in hand is in sight whichever panel is open. */
function ClipChoice(): ReactNode {
  const { editor } = useView()
  const { clips, currentClip } = useSession(({ document }) => document)
  return (
    <select
      aria-label="Clip"
      title="The clip that you are working on."
      value={currentClip}
      onChange={({ currentTarget }) => editor.showClip(currentTarget.value)}
    >
      {clips.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  )
}

function ProjectMenu(): ReactNode {
  const { editor, files } = useView()
  const { rows } = usePanel(projectPanel)
  const id = useId()
  const menu = useRef<HTMLDivElement>(null)

  // The menu makes way for whatever came of it: another project, another cast, or a message.
  useEffect(
    () =>
      editor.session.subscribe(({ document, notice }, before) => {
        if (document.actors !== before.document.actors || (notice && notice !== before.notice))
          menu.current?.hidePopover()
      }),
    [editor],
  )
  // It would also cover the progress of an opening, and the button that cancels it.
  useEffect(
    () => files.store.subscribe(({ progress }, before) => progress && !before.progress && menu.current?.hidePopover()),
    [files],
  )
  return (
    <>
      <button type="button" popoverTarget={id} title="New, open, save and export.">
        Project
        <ChevronDown aria-hidden />
      </button>
      <div ref={menu} id={id} className="menu" popover="auto" role="dialog" aria-label="Project">
        <PanelView rows={rows.filter((row) => row.id !== 'saving')} />
      </div>
    </>
  )
}
