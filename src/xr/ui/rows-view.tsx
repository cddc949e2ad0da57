import { Container } from '@react-three/uikit'
import { Fragment, type ReactNode } from 'react'
import type { Item, NumberField, Row, TextField } from '../../panels/items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { numberText, shortLabel } from '../../panels/wording.ts'
import { ButtonView } from './button-view.tsx'
import { CurveView } from './curve-view.tsx'
import { Label } from './label.tsx'
import { ListView } from './list-view.tsx'
import { LiveText } from './live-text.tsx'
import { LETTERS_A_LINE } from './paging.ts'
import { SliderTrack } from './slider-view.tsx'
import { ThumbnailView } from './thumbnail-view.tsx'

const FIELD_STYLE = { flexGrow: 1, flexBasis: 0, backgroundColor: PALETTE.backdrop } as const

interface RowsViewProps {
  rows: readonly Row[]
  /** In millimetres. */
  width: number
  type(field: NumberField | TextField): void
}

/** Draws any panel's description. */
export function RowsView({ rows, width, type }: RowsViewProps): ReactNode {
  const numberView = (field: NumberField): ReactNode => {
    const { id, label, mark, unit, decimals, read } = field
    return (
      <ButtonView
        key={id}
        button={{ id, label, tip: label, run: () => type(field) }}
        {...FIELD_STYLE}
        minWidth={64}
        paddingX={2}
      >
        <LiveText read={() => `${mark} ${numberText(read(), decimals)} ${unit}`.replace(' °', '°').trim()} />
      </ButtonView>
    )
  }
  const itemView = (item: Item): ReactNode => {
    const { id } = item
    switch (item.kind) {
      case 'button':
        return !item.needsDesktop && <ButtonView key={id} button={item} flexGrow={1} />
      case 'number':
        return numberView(item)
      case 'slider':
        return (
          <Fragment key={id}>
            <SliderTrack slider={item} />
            {numberView({ ...item, kind: 'number' })}
          </Fragment>
        )
      case 'text':
        return (
          <ButtonView
            key={id}
            button={{ id, label: item.value, tip: item.label, run: () => type(item) }}
            {...FIELD_STYLE}
          />
        )
      case 'note':
        return (
          <Label key={id} text={item.text} color={item.tone ? PALETTE.unkeyed : PALETTE.quietText} maxWidth={width} />
        )
      case 'curve':
        return <CurveView key={id} graph={item} width={width} />
      case 'thumbnail':
        return <ThumbnailView key={id} thumbnail={item} rowWidth={width} />
      case 'list':
        return <ListView key={id} list={item} />
    }
  }
  return rows.map(({ id, label, isLabelAbove, items }) => {
    if (label && isLabelAbove)
      return (
        <Container key={id} flexDirection="column">
          <Label text={shortLabel(label, LETTERS_A_LINE)} color={PALETTE.quietText} />
          <Container alignItems="center" gap={3}>
            {items.map(itemView)}
          </Container>
        </Container>
      )
    const isList = items[0]?.kind === 'list'
    return (
      <Container key={id} flexDirection={isList ? 'column' : 'row'} alignItems={isList ? 'stretch' : 'center'} gap={3}>
        {label && (
          <Container width={isList ? undefined : 60} flexShrink={0}>
            <Label text={label} color={PALETTE.quietText} />
          </Container>
        )}
        {items.map(itemView)}
      </Container>
    )
  })
}
