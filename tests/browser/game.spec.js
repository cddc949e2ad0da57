// The example game, bundled from the built package as a user's would be.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build, preview } from 'vite'
import { expect, test } from './support/studio.js'

/** three announces its scenes to whatever listens here. */
function watchScenes() {
  const scenes = []
  window.__THREE_DEVTOOLS__ = new EventTarget()
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => detail.isScene && scenes.push(detail))
  window.placeOf = (name) => {
    const object = scenes.map((scene) => scene.getObjectByName(name)).find(Boolean)
    return object?.getWorldPosition(object.position.clone())
  }
  window.handToBall = () => window.placeOf('ball')?.distanceTo(window.placeOf('LeftHand')) ?? 1
}

test('a game in three, and one in React, plays a clip with a hand held and a layer linked', async ({ page }) => {
  const outDir = mkdtempSync(join(tmpdir(), 'bunraku-game-'))
  const config = {
    root: 'examples/game',
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  }
  await build(config)
  const server = await preview(config)
  await page.setViewportSize({ width: 480, height: 480 })
  await page.addInitScript(watchScenes)
  try {
    for (const name of ['react.html', 'index.html']) {
      await page.goto(`http://localhost:${server.httpServer.address().port}/${name}`)
      await page.waitForFunction(() => window.handToBall() < 1e-4)
      const { y } = await page.evaluate(() => window.placeOf('RightHand'))
      await page.waitForFunction((before) => Math.abs(window.placeOf('RightHand').y - before) > 0.02, y)
      if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/game-${name}.png` })
    }
    await page.waitForFunction(() => window.handToBall() > 0.02 || !dispatchEvent(new Event('pointerdown')), null, {
      polling: 150,
    })
    await expect.poll(() => page.evaluate(() => window.handToBall())).toBeLessThan(1e-4)
  } finally {
    await server.close()
    rmSync(outDir, { recursive: true })
  }
})
