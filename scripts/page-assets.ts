// What the page needs beside its scripts, made at build time so that it asks no other host for anything.
import { readdir, readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Plugin } from 'vite'
import { buildSamples } from '../src/samples/build-samples.ts'
import { type GeneratedFile, generateIfStale } from './generated-files.ts'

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
      await generateIfStale(root, join(publicDir, 'generated'), async () => [
        ...(await samples()),
        ...(await inputProfiles()),
      ])
    },
  }
}

async function samples(): Promise<GeneratedFile[]> {
  return Object.entries(await buildSamples()).map(([id, bytes]) => [`${id}.bunraku`, bytes])
}

async function inputProfiles(): Promise<GeneratedFile[]> {
  const home = dirname(createRequire(import.meta.url).resolve('@webxr-input-profiles/assets/package.json'))
  const source = join(home, 'dist/profiles')
  const list: Record<string, { path: string }> = JSON.parse(await readFile(join(source, 'profilesList.json'), 'utf8'))
  const kept = Object.entries(list).filter(([, { path }]) => INPUT_PROFILES.includes(dirname(path)))
  const files: GeneratedFile[] = [
    ['profiles/LICENSE.md', await readFile(join(home, 'LICENSE.md'))],
    ['profiles/profilesList.json', JSON.stringify(Object.fromEntries(kept))],
  ]
  for (const profile of INPUT_PROFILES) {
    for (const name of await readdir(join(source, profile))) {
      files.push([join('profiles', profile, name), await readFile(join(source, profile, name))])
    }
  }
  return files
}
