import { useRef } from 'react'
import { useView } from '../../viewport/view.ts'
import { useWindowEvent } from '../hooks.ts'
import { actionsByShortcut } from './actions.ts'
import { shortcutOf } from './key-names.ts'

/** These go on for as long as the key is down. A toggle would flicker. */
const REPEATS = /^Arrow|Z$|^[[\]]$/

export function useShortcuts(): void {
  const view = useView()
  const isFocusFromKeyboard = useRef(false)

  useWindowEvent('focusin', ({ target }) => {
    isFocusFromKeyboard.current = target instanceof Element && target.matches(':focus-visible')
  })

  useWindowEvent(
    'pointerdown',
    ({ target }) => {
      isFocusFromKeyboard.current = false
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
    if (target instanceof HTMLInputElement && (target.type !== 'range' || /^(Arrow|Home|End)/.test(shortcut))) return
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
