import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The browser named by CHROMIUM, or the one on the PATH. With neither, Playwright uses its own. */
export function findChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'))
  return process.env.CHROMIUM || onPath.find(existsSync)
}
