import { createStore } from 'zustand/vanilla'
import type { Handle } from '../interaction/handle.ts'

export type Tool = 'select' | 'move' | 'turn'

interface DeskState {
  tool: Tool
  /** The handle under the mouse. */
  hovered: Handle | null
  /** Counts the requests to frame the characters. */
  framings: number
  isHelpOpen: boolean
}

/** What only the desktop has, shared between the page and the canvas inside it. */
export const desk = createStore<DeskState>(() => ({ tool: 'move', hovered: null, framings: 0, isHelpOpen: false }))
