// Everything that the panels offer, as one list to search. It is read from their descriptions, so nothing is listed twice.
import { matchSorter, rankings } from 'match-sorter'
import type { Studio } from '../editor/studio.ts'
import type { Button, Item, NumberField, Row, Slider, TextField } from './items.ts'
import { pagesOf, pageTip } from './pages.ts'
import { panelsIn, type SidePanel } from './side-panels.ts'

export interface Entry {
  /** With its row's label, where its own would say too little: "Tween: Step". */
  name: string
  tip: string
  /** Where it is found, in words: "Takes > Record". */
  place: string
  /** The side panel, the page and the row that hold it. */
  panel?: SidePanel
  page?: string
  row?: string
  /** With neither, it stands for the panel or the page itself. */
  button?: Omit<Button, 'kind' | 'icon'>
  field?: NumberField | Slider | TextField
}

/** The panels, and then what is on them. Those of the other mode are only named. */
export function entriesOfPanels(studio: Studio, panels: readonly SidePanel[]): Entry[] {
  const { mode } = studio.editor.state
  const named = panels.map((panel) => ({
    name: panel.name,
    tip: panel.tip,
    place: (panel.mode ?? mode) === mode ? 'Panel' : `Panel in ${mode === 'pose' ? 'Rest' : 'Pose'} mode`,
    panel,
  }))
  const contents = panelsIn(mode, panels).flatMap((panel) => {
    const { rows } = panel.source(studio)
    const { pages } = pagesOf(rows)
    const turns = pages.map(({ name }) => ({ name, tip: pageTip(name), place: panel.name, page: name }))
    return [...(pages.length > 1 ? turns : []), ...entriesOfRows(rows, panel.name)].map((entry) => ({
      ...entry,
      panel,
    }))
  })
  return [...named, ...contents]
}

export function entriesOfRows(rows: readonly Row[], home: string): Entry[] {
  return rows.flatMap(({ id, label, page, items }) =>
    items
      .flatMap((item) => entriesOfItem(item, label))
      .map((entry) => ({ ...entry, place: page ? `${home} > ${page}` : home, page, row: id })),
  )
}

function entriesOfItem(item: Item, heading = ''): Omit<Entry, 'place'>[] {
  const named = (label: string): string =>
    label.toLowerCase().includes(heading.toLowerCase()) ? label : `${heading}: ${label}`
  switch (item.kind) {
    case 'button':
      return [{ name: named(item.label), tip: item.tip, button: item }]
    case 'thumbnail':
      return [{ name: named(item.label), tip: 'Choose this.', button: { tip: '', ...item } }]
    case 'list':
      return item.entries.flatMap(({ choose, remove }) => [
        ...entriesOfItem(choose, item.label),
        ...(remove ? entriesOfItem(remove) : []),
      ])
    case 'number':
    case 'slider':
    case 'text':
      return [{ name: named(item.label), tip: item.kind === 'text' ? 'Type it.' : 'Type a value.', field: item }]
    case 'note':
    case 'curve':
      return []
  }
}

/** What asks a question first, or cannot be done just now, is shown in its place and not run. */
export const canRun = ({ button }: Entry): boolean => !!button && !button.isDisabled && !button.confirmation

/** The best first: by name, and then by place and tip. The words may come in any order. */
export function findEntries(entries: readonly Entry[], query: string): Entry[] {
  const words = query.split(/\s+/).filter(Boolean)
  if (words.length === 0) return [...entries]
  const options = {
    keys: ['name', { key: 'place', maxRanking: rankings.CONTAINS }, { key: 'tip', maxRanking: rankings.CONTAINS }],
    threshold: rankings.CONTAINS,
    // Ties keep their order, with what is disabled last.
    baseSort: (a: Ranked, b: Ranked) => Number(isDisabled(a)) - Number(isDisabled(b)) || a.index - b.index,
  }
  const withAll = words.reduceRight((found, word) => matchSorter(found, word, options), entries)
  return [...new Set([...matchSorter(withAll, words.join(' '), { ...options, keys: ['name'] }), ...withAll])]
}

type Ranked = { item: Entry; index: number }
const isDisabled = ({ item }: Ranked): boolean => item.button?.isDisabled === true
