// Fields and choices that several panels have.
import type { ClipRange } from '../editor/clip-time.ts'
import type { Vec3 } from '../math/types.ts'
import { type Button, button, type NumberField, type Row } from './items.ts'

export const AXES = ['X', 'Y', 'Z'] as const

type Format = Pick<NumberField, 'unit' | 'decimals' | 'step'>
export const METRES: Format = { unit: 'm', decimals: 3, step: 0.01 }
export const SECONDS: Format = { unit: 's', decimals: 2, step: 0.1 }

export const numberField = (fields: Omit<NumberField, 'kind'>): NumberField => ({ kind: 'number', ...fields })

export function axisFields(
  label: string,
  format: Format,
  read: () => Readonly<Vec3>,
  set: (values: Vec3) => void,
): Row {
  const items = AXES.map((mark, axis) =>
    numberField({
      id: `${label.toLowerCase()}${mark}`,
      label: `${label} ${mark}`,
      mark,
      ...format,
      read: () => read()[axis],
      set: (value) => set(read().with(axis, value) as Vec3),
    }),
  )
  return { id: label, label, items }
}

/** Their ids are `name` with "From" and "To", in lower camel case. */
export function rangeFields(name: string, range: ClipRange, set: (range: ClipRange) => void): NumberField[] {
  return (['from', 'to'] as const).map((end) =>
    numberField({
      id: `${name.toLowerCase()}${end === 'from' ? 'From' : 'To'}`,
      label: `${name} ${end}`,
      mark: end,
      ...SECONDS,
      read: () => range[end],
      set: (seconds) => set({ from: range.from, to: range.to, [end]: seconds }),
    }),
  )
}

/** One button for each choice, with the id "`id` `choice`". */
export function choiceButtons<Choice extends string>(
  id: string,
  words: Record<Choice, [label: string, tip: string]>,
  chosen: NoInfer<Choice> | null,
  choose: (choice: Choice) => void,
): Button[] {
  return (Object.keys(words) as Choice[]).map((choice) => {
    const [label, tip] = words[choice]
    return button({ id: `${id} ${choice}`, label, tip, isOn: choice === chosen, run: () => choose(choice) })
  })
}
