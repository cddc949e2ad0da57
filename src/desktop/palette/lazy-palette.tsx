import { lazy, type ReactNode, Suspense } from 'react'
import { useStore } from 'zustand'
import { desk } from '../desk.ts'

const CommandPalette = lazy(async () => ({ default: (await import('./command-palette.tsx')).CommandPalette }))

export function LazyPalette(): ReactNode {
  const isOpen = useStore(desk, ({ isPaletteOpen }) => isPaletteOpen)
  return <Suspense>{isOpen && <CommandPalette />}</Suspense>
}
