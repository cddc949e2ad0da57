import './command-palette.css'
import { useCombobox } from 'downshift'
import { Check, Search } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { subscribeToStudio } from '../../editor/studio.ts'
import { findEntries } from '../../panels/catalogue.ts'
import { useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import { Dialog } from '../dialog.tsx'
import { shortcutLabel } from '../keys/key-names.ts'
import { choose, type PaletteEntry, paletteEntries } from './entries.ts'

const MOST_LINES = 60

const close = (): void => desk.setState({ isPaletteOpen: false })

export function CommandPalette(): ReactNode {
  const view = useView()
  const dialog = useRef<HTMLDialogElement>(null)
  const [entries, setEntries] = useState(() => paletteEntries(view))
  // Some panels are fetched when they are first read.
  useEffect(() => subscribeToStudio(view, () => setEntries(paletteEntries(view))), [view])
  const [query, setQuery] = useState('')
  const found = findEntries(entries, query)
  const lines = found.slice(0, MOST_LINES)
  const take = (entry: PaletteEntry | undefined, isOnlyShown: boolean): void => {
    if (!entry) return
    // First, as nothing behind a dialog can take the focus.
    dialog.current?.close()
    close()
    choose(view, entry, isOnlyShown)
  }
  const { getInputProps, getMenuProps, getItemProps, highlightedIndex } = useCombobox({
    items: lines,
    isOpen: true,
    inputValue: query,
    defaultHighlightedIndex: 0,
    itemToString: (entry) => entry?.name ?? '',
    // A line is always ready for Enter, wherever the mouse has gone.
    stateReducer: (state, { changes }) =>
      changes.highlightedIndex === -1 ? { ...changes, highlightedIndex: state.highlightedIndex } : changes,
  })
  const input = getInputProps({
    'aria-label': 'Find an action, a panel or a field',
    'aria-labelledby': undefined,
    onChange: (event) => setQuery((event.target as HTMLInputElement).value),
    onKeyDown: (event) => {
      if (event.nativeEvent.isComposing || !['Enter', 'Escape', 'Tab'].includes(event.key)) return
      Object.assign(event.nativeEvent, { preventDownshiftDefault: true })
      if (event.key !== 'Enter') return
      // Or the same press would go on to the button that gets the focus.
      event.preventDefault()
      event.stopPropagation()
      take(lines[highlightedIndex], event.shiftKey)
    },
  })
  return (
    <Dialog ref={dialog} className="palette" label="Commands" onClose={close}>
      <div className="search">
        <Search aria-hidden />
        <input {...input} placeholder="Find an action, a panel or a field" spellCheck={false} />
      </div>
      <ul {...getMenuProps({ 'aria-label': 'Commands', 'aria-labelledby': undefined })} hidden={lines.length === 0}>
        {lines.map((entry, index) => (
          <li
            key={entries.indexOf(entry)}
            {...getItemProps({
              item: entry,
              index,
              'aria-selected': index === highlightedIndex,
              onClick: ({ shiftKey }) => take(entry, shiftKey),
            })}
            data-disabled={entry.button?.isDisabled || undefined}
          >
            <Line entry={entry} />
          </li>
        ))}
      </ul>
      <footer>
        <span role="status">{found.length > 0 ? `${found.length} found` : 'Nothing has that name.'}</span>
        <span>Enter does it. Shift+Enter shows where it is.</span>
      </footer>
    </Dialog>
  )
}

function Line({ entry: { name, tip, place, shortcut, button } }: { entry: PaletteEntry }): ReactNode {
  return (
    <>
      <span className="name">
        <span className="label">{name}</span>
        {button?.isOn && <Check role="img" aria-label="on" />}
        {button?.isDisabled && <span className="detail">not available now</span>}
      </span>
      <span className="detail">{place}</span>
      <span className="label tip">{tip}</span>
      {shortcut && <kbd>{shortcutLabel(shortcut)}</kbd>}
    </>
  )
}
