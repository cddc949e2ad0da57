// What panels are made of. The desktop and the headset each draw these in their own way.
import type { Studio } from '../editor/studio.ts'

export type IconName =
  | 'record'
  | 'stop'
  | 'play'
  | 'pause'
  | 'toStart'
  | 'previousKey'
  | 'nextKey'
  | 'loop'
  | 'undo'
  | 'redo'
  | 'autokey'
  | 'key'
  | 'revert'
  | 'goal'
  | 'angle'
  | 'add'
  | 'delete'
  | 'open'
  | 'save'
  | 'export'
  | 'mannequin'

export interface Button {
  kind: 'button'
  /** Unique on the page. Scripts find a button in the headset by it. */
  id: string
  label: string
  /** What it does, in a sentence. */
  tip: string
  icon?: IconName
  /** A second, quieter text, such as a clip's length. */
  detail?: string
  /** Such as "Space" or "Mod+Shift+Z", where Mod is Ctrl or Cmd. */
  shortcut?: string
  /** Present on a toggle, and on one of several choices. */
  isOn?: boolean
  isDisabled?: boolean
  tone?: 'record' | 'unkeyed'
  /** A question that must be answered first, for the few things that undo cannot bring back. */
  confirmation?: string
  /** It opens the system's file chooser, which a headset does not show during a session. */
  needsDesktop?: boolean
  run(): void
}

export interface NumberField {
  kind: 'number'
  id: string
  /** In full, such as "Position X". */
  label: string
  /** Beside the field, such as "X". */
  mark: string
  unit: string
  decimals: number
  step: number
  /** Cheap enough to call on every frame. */
  read(): number
  set(value: number): void
}

export interface TextField {
  kind: 'text'
  id: string
  label: string
  value: string
  set(value: string): void
}

export interface Note {
  kind: 'note'
  id: string
  text: string
  tone?: 'warning'
}

/** Any number of things to choose from, one to a line, each with an optional second action. */
export interface List {
  kind: 'list'
  id: string
  label: string
  entries: { choose: Button; remove?: Button }[]
}

export type Item = Button | NumberField | TextField | Note | List

export interface Row {
  id: string
  label?: string
  items: Item[]
}

export interface Panel {
  title: string
  rows: Row[]
}

/** Describes a panel as it is now. It is called again whenever the studio changes. */
export type PanelSource = (studio: Studio) => Panel

export const button = (fields: Omit<Button, 'kind'>): Button => ({ kind: 'button', ...fields })

export function buttonsOf({ rows }: Panel): Button[] {
  return rows.flatMap(({ items }) => items.filter((item) => item.kind === 'button'))
}
