import { createStore } from 'zustand/vanilla'
import type { Session } from '../editor/session.ts'
import type { Handle } from '../interaction/handle.ts'

export type GizmoTool = 'select' | 'move' | 'turn'
export type Axis = 'front' | 'side' | 'top'

interface DeskState {
  /** The orthographic view, if there is one. */
  axis: Axis | null
  tool: GizmoTool
  /** The handle under the mouse. */
  hovered: Handle | null
  /** Counts the requests to frame the characters. */
  framings: number
  /** And those to look closely at the selected control. */
  closeUps: number
  isHelpOpen: boolean
  isPaletteOpen: boolean
  /** Each mode keeps its open panel, and each panel its page. */
  panelNames: Record<Session['mode'], string>
  pageNames: Record<string, string>
}

/** What only the desktop has, shared between the page and the canvas inside it. */
export const desk = createStore<DeskState>(() => ({
  axis: null,
  tool: 'move',
  hovered: null,
  framings: 0,
  closeUps: 0,
  isHelpOpen: false,
  isPaletteOpen: false,
  panelNames: { pose: 'Control', rest: 'Build' },
  pageNames: {},
}))

export function openPanel(mode: Session['mode'], name: string, page?: string): void {
  desk.setState(({ panelNames, pageNames }) => ({
    panelNames: { ...panelNames, [mode]: name },
    pageNames: page ? { ...pageNames, [name]: page } : pageNames,
  }))
}
