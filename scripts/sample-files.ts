// Writes the sample projects, unless those already there were made from the same sources.
import { createHash, randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { SAMPLES } from '../src/editor/sample-list.ts'
import { buildSamples } from '../src/samples/build-samples.ts'

/** The folders of `src` that only the page uses, and so cannot change a sample. */
const PAGE_ONLY = /^(app|desktop|editor|interaction|panels|storage|viewport|xr)[\\/]/

/** `scratch` is on the same disk as `folder`, and is not published. */
export async function writeSamples(root: string, folder: string, scratch: string): Promise<void> {
  const stamp = join(scratch, 'samples.sha256')
  const pathOf = (id: string): string => join(folder, `${id}.bunraku`)
  const digest = await digestOfSources(root)
  const areThere = [stamp, ...SAMPLES.map(({ id }) => pathOf(id))].every(existsSync)
  if (areThere && (await readFile(stamp, 'utf8')) === digest) return

  await mkdir(scratch, { recursive: true })
  // Another build may be copying the folder, and must not see half a file.
  const writeWhole = async (path: string, contents: Uint8Array | string): Promise<void> => {
    const draft = join(scratch, randomUUID())
    await writeFile(draft, contents)
    await rename(draft, path)
  }
  for (const [id, bytes] of Object.entries(await buildSamples())) await writeWhole(pathOf(id), bytes)
  await writeWhole(stamp, digest)
}

async function digestOfSources(root: string): Promise<string> {
  const sources = (await readdir(join(root, 'src'), { recursive: true }))
    .filter((path) => path.endsWith('.ts') && !PAGE_ONLY.test(path))
    .map((path) => join('src', path))
  const hash = createHash('sha256')
  for (const path of ['package-lock.json', ...sources.sort()])
    hash.update(path).update(await readFile(join(root, path)))
  return hash.digest('hex')
}
