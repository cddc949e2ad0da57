import { useRef } from 'react'
import { useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import { useWindowEvent } from '../hooks.ts'
import { actionsByShortcut, paletteAction } from './actions.ts'
import { shortcutOf } from './key-names.ts'
import { moveAmongTabs } from './tab-keys.ts'

/** These go on for as long as the key is down. A toggle would flicker. */
const REPEATS = /^Arrow|Z$|^[[\]]$/

export function useShortcuts(): void {
  const view = useView()
  const isFocusFromKeyboard = useRef(false)
  /** A dialog that gives the focus back to it does not make that the keyboard's. */
  const clicked = useRef<Element | null>(null)

  useWindowEvent('focusin', ({ target }) => {
    isFocusFromKeyboard.current =
      target instanceof Element && target !== clicked.current && target.matches(':focus-visible')
  })

  useWindowEvent(
    'pointerdown',
    ({ target }) => {
      isFocusFromKeyboard.current = false
      clicked.current = target instanceof Element ? target.closest('button, select') : null
      // What was typed is committed now, before this press can change the selection or the time that it was meant for.
      if (document.activeElement instanceof HTMLInputElement && document.activeElement !== target)
        document.activeElement.blur()
    },
    true,
  )

  useWindowEvent('keydown', (event) => {
    const { target } = event
    if (!(target instanceof HTMLElement) || target.closest('dialog[open]')) return
    const shortcut = shortcutOf(event)
    if (event.key === 'Tab') clicked.current = null
    if (shortcut === paletteAction.shortcut) {
      event.preventDefault()
      return paletteAction.run()
    }
    // What is typed while the palette loads was meant for it.
    if (desk.getState().isPaletteOpen) return
    if (target instanceof HTMLInputElement && (target.type !== 'range' || /^(Arrow|Home|End)/.test(shortcut))) return
    if (isFocusFromKeyboard.current && target.role === 'tab' && moveAmongTabs(target, shortcut))
      return event.preventDefault()
    if (target instanceof HTMLSelectElement) {
      if (!isFocusFromKeyboard.current) target.blur()
      else if (/^(Arrow|Home|End|Space|Enter)/.test(shortcut)) return
    }
    if (shortcut === 'Escape' && document.querySelector(':popover-open')) return
    if (['Space', 'Enter'].includes(shortcut) && target.matches('button, summary')) {
      // These press a button that was tabbed to, but not one that the mouse happened to leave in focus.
      if (isFocusFromKeyboard.current) return
      target.blur()
    }
    const action = actionsByShortcut(view).get(shortcut)
    if (!action) return
    event.preventDefault()
    if (!action.isDisabled && (!event.repeat || REPEATS.test(shortcut))) action.run()
  })
}
