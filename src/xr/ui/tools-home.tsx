import { Container } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { PALETTE } from '../../panels/palette.ts'
import { inGroups, type SidePanel } from '../../panels/side-panels.ts'
import { ButtonView } from './button-view.tsx'
import { Label } from './label.tsx'

interface ToolsHomeProps {
  panels: SidePanel[]
  open(name: string): void
  find(): void
}

/** Every panel as a tile, a group to a row. */
export function ToolsHome({ panels, open, find }: ToolsHomeProps): ReactNode {
  const groups = inGroups(panels).map(({ group, members }) => (
    <Container key={group} gap={4} alignItems="center">
      <Container width={71}>
        <Label text={group} color={PALETTE.quietText} />
      </Container>
      {members.map(({ name, icon, tip }) => (
        <ButtonView
          key={name}
          button={{ id: `panel ${name}`, label: name, tip, icon, run: () => open(name) }}
          look="tile"
          width={65}
        />
      ))}
    </Container>
  ))
  const tip = 'Find any action, panel or field by its name.'
  return (
    <>
      {groups}
      <ButtonView button={{ id: 'find', label: 'Find by name', tip, run: find }} backgroundColor={PALETTE.backdrop} />
    </>
  )
}
