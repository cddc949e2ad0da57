import { useEffect } from 'react'

/** Rests the focus on something that takes no keys, so that shortcuts work and Tab goes on from there. */
export function focusAside(element: HTMLElement | null | undefined): void {
  if (!element) return
  element.tabIndex = -1
  element.focus()
  element.addEventListener('blur', () => document.activeElement !== element && element.removeAttribute('tabindex'))
}

/**
 * A button that is disabled or taken away by its own press would drop the keyboard's focus. It goes to what has taken
 * the button's place, or else to what held it. It never goes to a neighbour, which a second press would set off.
 */
export function useKeptFocus(): void {
  useEffect(() => {
    let path: HTMLElement[] = []
    const observer = new MutationObserver(() => {
      const [last, ...holders] = path
      if (last.isConnected && !last.matches(':disabled')) return
      observer.disconnect()
      if (document.activeElement !== document.body && document.activeElement !== last) return
      const holder = holders.find((each) => each.isConnected && each.checkVisibility())
      const heir = holder?.querySelector<HTMLElement>(`button[data-id="${CSS.escape(last.dataset.id ?? '')}"]:enabled`)
      if (heir) heir.focus()
      else focusAside(holder)
    })
    const follow = (event: FocusEvent): void => {
      observer.disconnect()
      path = event.composedPath().filter((each) => each instanceof HTMLElement)
      if (path[0]?.matches(':focus-visible'))
        observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] })
    }
    const forget = (): void => observer.disconnect()
    const listening = new AbortController()
    window.addEventListener('focusin', follow, { signal: listening.signal })
    window.addEventListener('pointerdown', forget, { signal: listening.signal, capture: true })
    return () => {
      listening.abort()
      forget()
    }
  }, [])
}
