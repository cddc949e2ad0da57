// What panels are made of. The desktop and the headset each draw these in their own way.
import type { Key } from '../curves/keys.ts'
import type { Stroke } from '../document/saved-pose.ts'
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
  | 'select'
  | 'bone'
  | 'lasso'
  | 'brush'
  | 'vertex'
  | 'mirror'
  | 'done'
  | 'back'
  | 'chain'
  | 'takes'
  | 'clips'
  | 'motion'
  | 'check'
  | 'build'
  | 'scene'
  | 'view'
  | 'footprints'
  | 'camera'
  | 'folder'
  | 'projects'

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

/** A number that is dragged along a track as well as typed. `sliders.ts` makes them. */
export interface Slider extends Omit<NumberField, 'kind'> {
  kind: 'slider'
  min: number
  max: number
  /** Starts a drag, which is one undo step. Null if it cannot be dragged just now. */
  begin(): SliderDrag | null
}

export interface SliderDrag {
  move(value: number): void
  finish(): void
  cancel(): void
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

/** A small graph of one curve, whose keys can be chosen and dragged. */
export interface CurveGraph {
  kind: 'curve'
  id: string
  label: string
  unit: string
  keys: Key[]
  chosen: number
  /** It shows times from zero to `seconds`, and values within `reach` of zero. */
  seconds: number
  reach: number
  choose(index: number): void
  /** Moves the chosen key. Calls with the same `undoGroup` are one step. */
  drag(time: number, value: number, undoGroup: object): void
}

/** A button with a drawing of a pose on it. */
export interface Thumbnail extends Pick<Button, 'id' | 'label' | 'isOn' | 'run'> {
  kind: 'thumbnail'
  sketch: readonly Stroke[]
  /** How many of its size fill a row in the headset, if not three. */
  inARow?: number
}

export type Item = Thumbnail | CurveGraph | Button | NumberField | Slider | TextField | Note | List

export interface Row {
  id: string
  label?: string
  /** For a name from a file, which may be too long to stand beside its items in the headset. */
  isLabelAbove?: boolean
  /** A sub-page in the headset, and after the first, a fold on the desktop. A row with none is always shown. */
  page?: string
  items: Item[]
}

export interface Panel {
  title: string
  rows: Row[]
}

/** Describes a panel as it is now. It is called again whenever the studio changes. */
export type PanelSource = (studio: Studio) => Panel

export const button = (fields: Omit<Button, 'kind'>): Button => ({ kind: 'button', ...fields })

export const onPage = (page: string, rows: Row[]): Row[] => rows.map((row) => ({ ...row, page }))

export function noteRow(id: string, text: string, tone?: Note['tone']): Row {
  return { id, items: [{ kind: 'note', id, text, tone }] }
}

export function listRow(id: string, label: string, entries: List['entries']): Row {
  return { id, items: [{ kind: 'list', id, label, entries }] }
}

export const headedListRow: typeof listRow = (id, label, entries) => ({ ...listRow(id, label, entries), label })

export function buttonsOf({ rows }: Panel): Button[] {
  return rows.flatMap(({ items }) => items.filter((item) => item.kind === 'button'))
}
