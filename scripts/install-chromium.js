// Makes sure that the browser tests have a browser: Debian's where that can be installed, else Playwright's own.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { findChromium } from './find-chromium.js'

if (!findChromium()) {
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version')
  const command = canUseApt
    ? 'apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core'
    : 'npx playwright install chromium'
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
}
