import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import type { List } from '../../panels/items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { ButtonView } from './button-view.tsx'
import { Label } from './label.tsx'
import { LIST_PAGE_LENGTH } from './paging.ts'

const PAGES_A_JUMP = 5

/** Turned by pages, as scrolling under a trembling finger chooses the wrong line. It opens at what is chosen. */
export function ListView({ list: { id, entries } }: { list: List }): ReactNode {
  const chosenPage = Math.floor(
    Math.max(
      entries.findIndex(({ choose }) => choose.isOn),
      0,
    ) / LIST_PAGE_LENGTH,
  )
  const [turned, setTurned] = useState({ from: chosenPage, to: chosenPage })
  const pageCount = Math.ceil(entries.length / LIST_PAGE_LENGTH)
  const page = Math.min(turned.from === chosenPage ? turned.to : chosenPage, pageCount - 1)
  const canJump = pageCount > PAGES_A_JUMP
  const turn = (name: string, label: string, step: number): ReactNode => {
    const run = (): void => setTurned({ from: chosenPage, to: (page + step + pageCount) % pageCount })
    return (
      <ButtonView
        button={{ id: `${id}${name}`, label, tip: `Turn ${step < 0 ? 'back' : 'on'} through the list.`, run }}
        width={label === name ? 70 : 44}
      />
    )
  }
  return (
    <Container flexDirection="column" flexGrow={1} gap={3}>
      {entries.slice(page * LIST_PAGE_LENGTH, (page + 1) * LIST_PAGE_LENGTH).map(({ choose, remove }) => (
        <Container key={choose.id} gap={3}>
          <ButtonView button={choose} flexGrow={1} justifyContent="flex-start" />
          {remove && <ButtonView button={remove} look="icon" />}
        </Container>
      ))}
      {pageCount > 1 && (
        <Container alignItems="center" justifyContent="space-between">
          {canJump && turn('JumpBack', `-${PAGES_A_JUMP}`, -PAGES_A_JUMP)}
          {turn('Previous', 'Previous', -1)}
          <Label text={`${page + 1}/${pageCount}`} color={PALETTE.quietText} />
          {turn('Next', 'Next', 1)}
          {canJump && turn('JumpOn', `+${PAGES_A_JUMP}`, PAGES_A_JUMP)}
        </Container>
      )}
    </Container>
  )
}
