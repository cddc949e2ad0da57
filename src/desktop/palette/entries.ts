// What the command palette lists, and what choosing a line does.
import { flushSync } from 'react-dom'
import { canRun, type Entry, entriesOfPanels, entriesOfRows } from '../../panels/catalogue.ts'
import { followButton } from '../../panels/follow-button.ts'
import { playbackPanel } from '../../panels/playback-panel.ts'
import { projectPanel } from '../../panels/project-panel.ts'
import { SIDE_PANELS } from '../../panels/side-panels.ts'
import { timelineRows } from '../../panels/timeline.ts'
import { transportPanel } from '../../panels/transport-panel.ts'
import type { View } from '../../viewport/view.ts'
import { openPanel } from '../desk.ts'
import { actionsByShortcut, paletteAction } from '../keys/actions.ts'
import { focusAside } from '../keys/use-kept-focus.ts'

export interface PaletteEntry extends Entry {
  /** Only a key that does this, and not something else that has the same one. */
  shortcut?: string
}

export function paletteEntries(view: View): PaletteEntry[] {
  const isPosing = view.editor.state.mode === 'pose'
  const described = [
    ...entriesOfRows([...transportPanel(view).rows, ...(isPosing ? playbackPanel(view).rows : [])], 'Transport'),
    ...entriesOfRows(projectPanel(view).rows, 'Project'),
    ...entriesOfPanels(view, SIDE_PANELS),
  ]
  const byShortcut = actionsByShortcut(view)
  const ids = new Set([paletteAction.id, ...described.map(({ button }) => button?.id)])
  const others = [...byShortcut.values(), ...(isPosing ? [followButton(view.follow)] : [])]
    .filter(({ id }) => !ids.has(id))
    .map((button) => ({ name: button.label, tip: button.tip, place: 'Viewport', button }))
  const entries: Entry[] = [...described, ...others, ...pageButtons(), ...(isPosing ? selections(view) : [])]
  return entries.map((entry) => {
    const { id, shortcut = '' } = entry.button ?? {}
    return id && byShortcut.get(shortcut)?.id === id ? { ...entry, shortcut } : entry
  })
}

/** A part of the page that keeps its own state, such as the timeline's zoom, offers its buttons with `data-place`. */
function pageButtons(): Entry[] {
  return [...document.querySelectorAll<HTMLElement>('[data-place]')].flatMap((part) =>
    [...part.querySelectorAll('button')].map((element) => {
      const [label, tip] = [element.textContent, element.title.split('\n').at(-1) ?? '']
      const button = { id: label, label, tip, isDisabled: element.disabled, run: () => element.click() }
      return { name: label, tip, place: part.dataset.place ?? '', button }
    }),
  )
}

function selections({ editor }: View): Entry[] {
  return timelineRows(editor).map(({ ref, label }) => {
    const button = { id: `select ${ref.actor} ${ref.control}`, label, tip: '', run: () => editor.aids.selectAll([ref]) }
    return { name: `Select ${label}`, tip: 'Show its values and its gizmo.', place: ref.actor, button }
  })
}

export function choose(view: View, entry: Entry, isOnlyShown: boolean): void {
  if (canRun(entry) && !isOnlyShown) entry.button?.run()
  else show(view, entry)
}

/** Opens its panel and its page, and puts the focus on it. */
function show({ editor, weighting }: View, { panel, page, place, button, field }: Entry): void {
  if (panel)
    flushSync(() => {
      if (panel.mode && panel.mode !== editor.state.mode) weighting.setMode(panel.mode)
      openPanel(editor.state.mode, panel.name, page)
    })
  if (place === 'Project') document.querySelector<HTMLElement>('header .menu')?.showPopover()
  const id = (button ?? field)?.id ?? (page ? `page ${page}` : `panel ${panel?.name}`)
  const element = document.querySelector<HTMLElement>(`${panel ? '.inspector ' : ''}[data-id="${CSS.escape(id)}"]`)
  if (element?.matches(':disabled')) focusAside(element.parentElement)
  else (element?.querySelector('input') ?? element)?.focus()
}
