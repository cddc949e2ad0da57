// Breaks a panel into pages that fit a board. Heights are estimates, in millimetres.
import type { Item, Panel, Row } from '../../panels/items.ts'
import { type Page, pagesOf } from '../../panels/pages.ts'

export const LIST_PAGE_LENGTH = 4
export const THUMBNAIL_HEIGHT = 94
const BUTTON_ROW = 46
const GRAPH_ROW = 72
const TEXT_LINE = 15
export const LETTERS_A_LINE = 50

/** A page that is too tall runs on to further ones. */
export function pagesWithin({ rows }: Panel, name: string, height: number): Page[] {
  const { common, pages } = pagesOf(rows)
  if (pages.length === 0) return split({ name, rows }, height)
  return pages
    .flatMap((page) => split(page, height - heightOf(common)))
    .map((page) => ({ ...page, rows: [...common, ...page.rows] }))
}

function split({ name, rows }: Page, height: number): Page[] {
  const pages: Page[] = [{ name, rows: [] }]
  for (const row of rows) {
    const last = pages[pages.length - 1]
    // A note belongs with the row above it.
    if (last.rows.length === 0 || row.items[0]?.kind === 'note' || heightOf([...last.rows, row]) <= height)
      last.rows.push(row)
    else {
      const isLabelFree = row.label && pages.every((page) => page.name !== row.label)
      pages.push({ name: (isLabelFree && row.label) || `${name} ${pages.length + 1}`, rows: [row] })
    }
  }
  return pages
}

function heightOf(rows: readonly Row[]): number {
  const rowHeight = ({ label, isLabelAbove, items }: Row): number =>
    Math.max(0, ...items.map(itemHeight)) + (label && (isLabelAbove || items[0]?.kind === 'list') ? TEXT_LINE : 0)
  return rows.reduce((sum, row) => sum + rowHeight(row), 0)
}

function itemHeight(item: Item): number {
  if (item.kind === 'note') return Math.ceil(item.text.length / LETTERS_A_LINE) * TEXT_LINE + 6
  if (item.kind === 'thumbnail') return THUMBNAIL_HEIGHT + 6
  if (item.kind === 'curve') return GRAPH_ROW
  return item.kind === 'list' ? Math.min(item.entries.length, LIST_PAGE_LENGTH + 1) * 43 + 3 : BUTTON_ROW
}
