import { invalidate } from '@react-three/fiber'
import { useEffect, useRef } from 'react'
import type { Texture } from 'three'
import { useStore } from 'zustand'
import { remembered } from '../math/remembered.ts'
import { texturesIn } from './load-meshes.ts'
import { shrinkTogether } from './textures.ts'
import type { LoadedFiles } from './use-loaded-meshes.ts'
import type { Presence } from './view.ts'

/** 270 MB, with their smaller copies. */
const MOST_HEADSET_TEXELS = 12 * 2048 ** 2

/** Scales the textures of all files down together, for as long as a session lasts. */
export function useTextureBudget(loaded: LoadedFiles, presence: Presence): void {
  const isInHeadset = useStore(presence, (state) => state.isInHeadset)
  const latest = useRef(Promise.resolve())
  useEffect(() => {
    const textures = [...loaded.values()].flatMap(texturesIn)
    const fit = (): Promise<void> => refit(textures, isInHeadset ? MOST_HEADSET_TEXELS : Infinity)
    // One at a time, whether or not the last one failed.
    latest.current = latest.current.then(fit, fit)
  }, [loaded, isInHeadset])
}

const originals = new WeakMap<Texture, unknown>()

async function refit(textures: readonly Texture[], mostTexels: number): Promise<void> {
  const before = textures.map(({ image }) => image)
  for (const texture of textures) texture.image = remembered(originals, texture, () => texture.image)
  await shrinkTogether(textures, mostTexels)
  // A texture's room on the card has a fixed size.
  for (const texture of textures.filter(({ image }, at) => image !== before[at])) {
    texture.dispose()
    texture.needsUpdate = true
  }
  invalidate()
}
