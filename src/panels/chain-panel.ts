import type { Panel } from './items.ts'

export function chainPanel(): Panel {
  return { title: 'Chain', rows: [] }
}
