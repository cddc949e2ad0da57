import type { Panel } from './items.ts'

export function rigPanel(): Panel {
  return { title: 'Rig', rows: [] }
}
