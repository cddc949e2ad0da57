import type { ReactNode } from 'react'
import type { NumberField, TextField } from '../../panels/items.ts'
import { numberText } from '../../panels/wording.ts'
import { TypedInput } from './typed-input.tsx'

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

/** Takes a decimal comma, a typeset minus and the field's own unit. Anything else gives NaN. */
function parseNumber(text: string, unit: string): number {
  const plain = text.replace(unit, '').replace(',', '.').replace('−', '-').trim()
  return DECIMAL.test(plain) ? Number(plain) : Number.NaN
}

export function NumberFieldView({ field }: { field: NumberField }): ReactNode {
  const { label, mark, unit, decimals, step } = field
  const format = (value: number): string => numberText(value, decimals)
  const parse = (text: string): number => parseNumber(text, unit)
  const commit = (text: string): void => {
    if (parse(text) !== Number(format(field.read()))) field.set(parse(text))
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: TypedInput is the control.
    <label className="field number" data-id={field.id} title={unit ? `${label} (${unit})` : label}>
      {mark && <span className="mark">{mark}</span>}
      <TypedInput
        aria-label={label}
        inputMode="decimal"
        read={() => format(field.read())}
        faultOf={(text) => (Number.isFinite(parse(text)) ? null : `${label} needs a number, and “${text}” is not one.`)}
        commit={commit}
        stepped={(text, steps) => format((Number.isFinite(parse(text)) ? parse(text) : field.read()) + steps * step)}
      />
      <span className="unit">{unit}</span>
    </label>
  )
}

export function TextFieldView({ field: { id, label, value, set } }: { field: TextField }): ReactNode {
  return (
    <span className="field" data-id={id} title={label}>
      <TypedInput aria-label={label} read={() => value} commit={set} />
    </span>
  )
}
