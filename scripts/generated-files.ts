// Fills a folder of generated files, unless those already there were made from the same sources.
import { createHash, randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

export type GeneratedFile = [path: string, contents: Uint8Array | string]

/** The folders of `src` that only the page uses, and so cannot change what is generated. */
const PAGE_ONLY = /^(app|desktop|editor|interaction|panels|storage|viewport|xr)[\\/]/
const OTHER_SOURCES = ['package-lock.json', 'scripts/page-assets.ts']

export async function generateIfStale(
  root: string,
  folder: string,
  generate: () => Promise<GeneratedFile[]>,
): Promise<void> {
  const cache = join(root, '.cache')
  const stamp = join(cache, 'generated.json')
  const digest = await digestOfSources(root)
  if (existsSync(stamp)) {
    const last: { digest: string; paths: string[] } = JSON.parse(await readFile(stamp, 'utf8'))
    if (last.digest === digest && last.paths.every((path) => existsSync(join(folder, path)))) return
  }
  const files = await generate()
  await mkdir(cache, { recursive: true })
  for (const [path, contents] of files) await writeWhole(join(folder, path), contents, cache)
  await writeWhole(stamp, JSON.stringify({ digest, paths: files.map(([path]) => path) }), cache)
}

/** Another build may be copying the folder, and must see neither half a file nor a draft. */
async function writeWhole(path: string, contents: GeneratedFile[1], draftFolder: string): Promise<void> {
  const draft = join(draftFolder, randomUUID())
  await writeFile(draft, contents)
  await mkdir(dirname(path), { recursive: true })
  await rename(draft, path)
}

async function digestOfSources(root: string): Promise<string> {
  const sources = (await readdir(join(root, 'src'), { recursive: true }))
    .filter((path) => path.endsWith('.ts') && !PAGE_ONLY.test(path))
    .map((path) => join('src', path))
  const hash = createHash('sha256')
  for (const path of [...OTHER_SOURCES, ...sources.sort()]) hash.update(path).update(await readFile(join(root, path)))
  return hash.digest('hex')
}
