// What the page needs beside its scripts, made at build time so that it asks no other host for anything.
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Plugin } from 'vite'
import { writeSamples } from './sample-files.ts'

/** Any other controller falls back to one of the generic ones. */
const INPUT_PROFILES = [
  'generic-hand',
  'meta-quest-touch-plus',
  'generic-trigger',
  'generic-trigger-squeeze-thumbstick',
]

export function pageAssets(): Plugin {
  return {
    name: 'page-assets',
    // Before the development server lists the public files.
    async configResolved({ root, publicDir }) {
      const folder = join(publicDir, 'generated')
      await mkdir(folder, { recursive: true })
      await writeSamples(root, folder, join(root, 'dist/scratch'))
      await copyInputProfiles(join(folder, 'profiles'))
    },
  }
}

async function copyInputProfiles(destination: string): Promise<void> {
  const home = dirname(createRequire(import.meta.url).resolve('@webxr-input-profiles/assets/package.json'))
  const source = join(home, 'dist/profiles')
  for (const profile of INPUT_PROFILES) await cp(join(source, profile), join(destination, profile), { recursive: true })
  await cp(join(home, 'LICENSE.md'), join(destination, 'LICENSE.md'))
  const list: Record<string, { path: string }> = JSON.parse(await readFile(join(source, 'profilesList.json'), 'utf8'))
  const kept = Object.entries(list).filter(([, { path }]) => INPUT_PROFILES.includes(dirname(path)))
  await writeFile(join(destination, 'profilesList.json'), JSON.stringify(Object.fromEntries(kept)))
}
