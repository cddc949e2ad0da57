import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { desk } from '../desk.ts'
import { useFetched } from '../hooks.ts'

export function LazyPalette(): ReactNode {
  const isOpen = useStore(desk, ({ isPaletteOpen }) => isPaletteOpen)
  const close = (): void => desk.setState({ isPaletteOpen: false })
  const code = useFetched(() => import('./command-palette.tsx'), isOpen, 'The command palette', close)
  return code && <code.CommandPalette />
}
