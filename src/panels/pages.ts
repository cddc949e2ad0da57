import type { Row } from './items.ts'

export interface Page {
  name: string
  rows: Row[]
}

export const pageTip = (name: string): string => `Show the ${name} page.`

/** The rows that belong to no page, and each page in the order of its first row. */
export function pagesOf(rows: readonly Row[]): { common: Row[]; pages: Page[] } {
  const names = new Set(rows.flatMap(({ page }) => page ?? []))
  return {
    common: rows.filter(({ page }) => page === undefined),
    pages: [...names].map((name) => ({ name, rows: rows.filter(({ page }) => page === name) })),
  }
}
