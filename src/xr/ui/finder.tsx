import { Container } from '@react-three/uikit'
import type { ReactNode } from 'react'
import { type Entry, entriesOfPanels, findEntries } from '../../panels/catalogue.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { SidePanel } from '../../panels/side-panels.ts'
import { shortLabel } from '../../panels/wording.ts'
import { usePanel } from '../../viewport/view.ts'
import { BUTTON_SIZE, ButtonView } from './button-view.tsx'
import { Keypad } from './keypad.tsx'
import { Label } from './label.tsx'

const LINES = 3
const GAP = 3

interface FinderProps {
  panels: SidePanel[]
  choose(entry: Entry): void
  close(): void
}

/** The keyboard, under the best matches for what has been typed. They have a fixed height, so that no key moves. */
export function Finder({ panels, choose, close }: FinderProps): ReactNode {
  const entries = usePanel((studio) => entriesOfPanels(studio, panels)).filter(({ button }) => !button?.needsDesktop)
  const linesFor = (text: string): Entry[] => (text.trim() ? findEntries(entries, text).slice(0, LINES) : [])
  const take = (entry?: Entry): void => {
    close()
    if (entry) choose(entry)
  }
  const field = { kind: 'text', id: 'find', label: 'Find', value: '' } as const
  const heading = (text: string): ReactNode => {
    const lines = linesFor(text)
    const note = text.trim() ? 'Nothing has that name.' : 'Type a few letters of an action, a panel or a field.'
    return (
      <Container height={LINES * (BUTTON_SIZE + GAP)} flexDirection="column" gap={GAP}>
        {lines.length === 0 && <Label text={note} color={PALETTE.quietText} />}
        {lines.map((entry, index) => {
          const { name, tip, place } = entry
          return (
            <ButtonView
              key={entries.indexOf(entry)}
              button={{ id: `found ${index}`, label: name, tip, detail: place, run: () => take(entry) }}
            >
              <Label text={shortLabel(name, 36)} color={entry.button?.isDisabled ? PALETTE.quietText : PALETTE.text} />
            </ButtonView>
          )
        })}
      </Container>
    )
  }
  return <Keypad field={{ ...field, set: (text: string) => take(linesFor(text)[0]) }} close={close} heading={heading} />
}
