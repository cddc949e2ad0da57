import { type ReactNode, useEffect, useRef } from 'react'
import type { Item, List, Row } from '../../panels/items.ts'
import { ButtonView } from './button-view.tsx'
import { CurveView } from './curve-view.tsx'
import { NumberFieldView, TextFieldView } from './field-views.tsx'
import { SliderView } from './slider-view.tsx'
import { ThumbnailView } from './thumbnail-view.tsx'

/** Draws any panel's rows, one under another. With `isToolbar` they lie side by side, with icons for words. */
export function PanelView({ rows, isToolbar }: { rows: Row[]; isToolbar?: boolean }): ReactNode {
  return rows.map(({ id, label, items }) => (
    <fieldset key={id} className="row" data-row={id} aria-label={label}>
      {label && !isToolbar && <span className="row-label">{fullLabelOf(label, items)}</span>}
      <div className="row-items">
        {items.map((item) => (
          <ItemView key={item.id} item={item} isCompact={isToolbar} />
        ))}
      </div>
    </fieldset>
  ))
}

/** A row's label is cut short for the headset. Over a lone slider there is room for the slider's own. */
const fullLabelOf = (label: string, items: Item[]): string =>
  items.length === 1 && items[0].kind === 'slider' && items[0].label.length > label.length ? items[0].label : label

export function ItemView({ item, isCompact }: { item: Item; isCompact?: boolean }): ReactNode {
  switch (item.kind) {
    case 'button':
      return <ButtonView action={item} isCompact={isCompact} />
    case 'number':
      return <NumberFieldView field={item} />
    case 'slider':
      return <SliderView slider={item} />
    case 'text':
      return <TextFieldView field={item} />
    case 'curve':
      return <CurveView graph={item} />
    case 'thumbnail':
      return <ThumbnailView thumbnail={item} />
    case 'list':
      return <ListView list={item} />
    case 'note':
      return (
        <p className="note" data-tone={item.tone}>
          {item.text}
        </p>
      )
  }
}

function ListView({ list: { label, entries } }: { list: List }): ReactNode {
  const element = useRef<HTMLUListElement>(null)
  const chosen = entries.findIndex(({ choose }) => choose.isOn)
  useEffect(() => {
    element.current?.children[chosen]?.scrollIntoView({ block: 'nearest' })
  }, [chosen])
  return (
    <ul ref={element} className="list" aria-label={label}>
      {entries.map(({ choose, remove }) => (
        <li key={choose.id}>
          <ButtonView action={choose} />
          {remove && <ButtonView action={remove} isCompact />}
        </li>
      ))}
    </ul>
  )
}
