// The built page on a plain static host, under a sub-path.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { serve } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { puppetFile } from '../support/puppets.js'
import { consoleOf, expect, test, untilReady } from './support/studio.js'

const PATH = '/tools/studio'

test.use({ serviceWorkers: 'allow' })

test('under a sub-path it can be installed, is not interrupted by an update, and works offline', async ({ page }) => {
  let release = 1
  const app = new Hono()
  app.get(`${PATH}/sw.js`, ({ body }) =>
    body(`${readFileSync('dist/page/sw.js')}\n// ${release}`, 200, { 'Content-Type': 'text/javascript' }),
  )
  app.get(`${PATH}/*`, serveStatic({ root: 'dist/page', rewriteRequestPath: (path) => path.slice(PATH.length) }))
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const stop = () => server.close().closeAllConnections()
  try {
    const { run, inspect } = consoleOf(page)
    await page.goto(`http://localhost:${server.address().port}${PATH}/`)
    await untilReady(page)
    await page.waitForFunction(() => navigator.serviceWorker.controller)
    const devTools = await page.context().newCDPSession(page)
    const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors')
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])

    await run({ do: 'newClip', name: 'Kept' })
    release = 2
    await page.evaluate(async () => {
      window.workerBefore = navigator.serviceWorker.controller
      await (await navigator.serviceWorker.ready).update()
    })
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
      .toBe(true)
    expect(await page.evaluate(() => window.workerBefore === navigator.serviceWorker.controller)).toBe(true)

    stop()
    await devTools.send('Network.clearBrowserCache')
    await page.reload()
    await untilReady(page)
    expect((await inspect()).clip).toBe('Kept')
    const bvh = await page.evaluate(async (bytes) => {
      await window.bunraku.open('puppet.glb', bytes)
      return [...(await window.bunraku.project.export('bvh')).subarray(0, 9)]
    }, puppetFile().glb())
    expect(Buffer.from(bvh).toString()).toBe('HIERARCHY')
  } finally {
    stop()
  }
})
