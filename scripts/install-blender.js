// Makes sure that there is a Blender to read exports back with: Debian's, where that can be installed.
import { execSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { findBlender } from './find-blender.js'

/** The glTF importer needs numpy, which Debian's Blender does not bring. */
function isReady() {
  const blender = findBlender()
  const options = ['--background', '--factory-startup', '--python-exit-code', '1', '--python-expr', 'import numpy']
  return blender !== undefined && spawnSync(blender, options, { stdio: 'ignore' }).status === 0
}

if (!isReady()) {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const command = 'apt-get update -qq && apt-get install -y -qq --no-install-recommends blender python3-numpy'
    execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
  }
  if (!isReady()) {
    console.error('These tests need Blender 3.4 or later, with numpy. Put it on the PATH, or set BLENDER to it.')
    process.exit(1)
  }
}
