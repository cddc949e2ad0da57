const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent)

const KEY_LABELS: Record<string, string> = {
  Mod: IS_APPLE ? 'Cmd' : 'Ctrl',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
}

/** Other keys for the same thing. */
export const ALIASES: Record<string, string> = { 'Mod+Y': 'Mod+Shift+Z', Backspace: 'Delete' }

/** "Mod+Z" as "Ctrl+Z". */
export function shortcutLabel(shortcut: string): string {
  return shortcut.replace(/\w+/g, (key) => KEY_LABELS[key] ?? key)
}

/** A key press, spelt as panels spell their shortcuts. */
export function shortcutOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // Many keyboards need Shift or AltGr for these.
  if (['?', '[', ']'].includes(key) && !metaKey) return key
  // And some need Shift for digits.
  if (/^Digit/.test(code) && /^\d$/.test(key) && !ctrlKey && !metaKey && !altKey) return key
  // On a keyboard of another script, a letter is known by its place.
  const isOtherScript = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key)
  const character = isOtherScript ? code.replace('Key', '') : key.toUpperCase()
  const name = key === ' ' ? 'Space' : key.length === 1 ? character : key
  const shortcut = [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+')
  return ALIASES[shortcut] ?? shortcut
}
