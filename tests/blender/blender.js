import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findBlender } from '../../scripts/find-blender.js'

const SCRIPT = fileURLToPath(new URL('play.py', import.meta.url))

/** Starts Blender once. Each file is `{ format, bytes, shots }`, and gives what play.py finds in it. */
export function playInBlender(files) {
  const blender = findBlender()
  if (!blender) throw new Error('Blender was not found. Put it on the PATH, or set BLENDER to it.')
  const folder = mkdtempSync(join(tmpdir(), 'bunraku-'))
  try {
    const jobs = files.map(({ format, bytes, shots }, i) => {
      const path = join(folder, `${i}.${format}`)
      writeFileSync(path, bytes)
      return { path, shots }
    })
    const paths = ['jobs.json', 'results.json'].map((name) => join(folder, name))
    writeFileSync(paths[0], JSON.stringify(jobs))
    const options = ['--background', '--factory-startup', '--python-exit-code', '1', '--python', SCRIPT]
    execFileSync(blender, [...options, '--', ...paths], { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 26 })
    return JSON.parse(readFileSync(paths[1], 'utf8'))
  } finally {
    rmSync(folder, { recursive: true })
  }
}
