import type { Panel } from './items.ts'

export function scenePanel(): Panel {
  return { title: 'Scene', rows: [] }
}
