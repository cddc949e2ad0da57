import type { Panel } from './items.ts'

export function motionPanel(): Panel {
  return { title: 'Motion', rows: [] }
}
