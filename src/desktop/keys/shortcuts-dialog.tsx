import { type ReactNode, useRef } from 'react'
import { useStore } from 'zustand'
import { useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import { Dialog } from '../dialog.tsx'
import { ButtonView } from '../items/button-view.tsx'
import { actionsByShortcut } from './actions.ts'
import { ALIASES, shortcutLabel } from './key-names.ts'

const MOUSE = [
  ['Drag a handle', 'Pose the character'],
  ['Shift+click', 'Add to the selection'],
  ['Shift+drag', 'Move precisely'],
  ['Ctrl+drag', 'Snap'],
  ['Drag a ring', 'Swing an elbow or a knee'],
  ['Drag the backdrop', 'Orbit'],
  ['Right-drag', 'Pan'],
  ['Alt+drag', 'Turn the camera looked through'],
  ['Wheel', 'Zoom the view, or time over the ruler'],
  ['Shift+wheel', 'Pan the timeline'],
  ['Shift+click a key', 'Add it to the picked keys'],
  ['Alt+drag a key', 'Scale the picked keys'],
]

const onClose = (): void => desk.setState({ isHelpOpen: false })

export function ShortcutsDialog(): ReactNode {
  const view = useView()
  const dialog = useRef<HTMLDialogElement>(null)
  if (!useStore(desk, ({ isHelpOpen }) => isHelpOpen)) return null
  const keys = [...actionsByShortcut(view)].map(([shortcut, { label, tip }]) => ({
    shortcuts: [shortcut, ...Object.keys(ALIASES).filter((alias) => ALIASES[alias] === shortcut)],
    label: shortcut === 'B' ? 'Bend mode' : label,
    tip,
  }))
  return (
    <Dialog ref={dialog} className="shortcuts" label="Shortcuts" onClose={onClose}>
      <div className="dialog-title">
        <h2>Shortcuts</h2>
        <ButtonView
          isCompact
          action={{
            id: 'close',
            label: 'Close',
            tip: 'Back to work.',
            icon: 'close',
            run: () => dialog.current?.close(),
          }}
        />
      </div>
      <h3>Keys</h3>
      <dl className="keys">
        {keys.map(({ shortcuts, label, tip }) => (
          <div key={shortcuts[0]} title={tip}>
            <dt>{label}</dt>
            <dd>
              {shortcuts.map((shortcut) => (
                <kbd key={shortcut}>{shortcutLabel(shortcut)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <h3>Mouse</h3>
      <dl>
        {MOUSE.map(([gesture, effect]) => (
          <div key={gesture}>
            <dt>{effect}</dt>
            <dd>{gesture}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  )
}
