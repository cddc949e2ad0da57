import { type ReactNode, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'

/** React's own `lazy` would take the whole page down if the fetch failed. */
export function LazyPalette(): ReactNode {
  const { editor } = useView()
  const isOpen = useStore(desk, ({ isPaletteOpen }) => isPaletteOpen)
  const [palette, setPalette] = useState<ReactNode>(null)
  useEffect(() => {
    if (!isOpen) return
    import('./command-palette.tsx').then(
      ({ CommandPalette }) => setPalette(<CommandPalette />),
      () => {
        desk.setState({ isPaletteOpen: false })
        editor.tell('error', 'The command palette could not be fetched. Reload the page.')
      },
    )
  }, [editor, isOpen])
  return isOpen && palette
}
