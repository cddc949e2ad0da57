// The fixture of every browser test: the built page, served on loopback, which must ask no other host and log no error.
import { once } from 'node:events'
import { test as base, expect } from '@playwright/test'
import { servePage } from '../../../src/server/serve-page.ts'

export { expect }

function skipDrawing() {
  for (const method of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    WebGL2RenderingContext.prototype[method] = () => {}
}

export const test = base.extend({
  /** Drawing in software takes most of a test's time, so it is only for those that are about what is seen. */
  isDrawn: [Boolean(process.env.PICTURES), { option: true }],

  page: async ({ page, context, isDrawn }, use) => {
    if (!isDrawn) await context.addInitScript(skipDrawing)
    await use(page)
  },

  studioUrl: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await servePage(process.env.BUNRAKU_PAGE ?? 'dist/page', 0)
      await use(`http://localhost:${server.address().port}/`)
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
    { scope: 'worker' },
  ],

  /** Errors and foreign requests so far. A test that causes one on purpose takes it out. */
  faults: [
    async ({ context }, use) => {
      const faults = []
      await context.route(
        ({ hostname }) => hostname !== '' && hostname !== 'localhost',
        (route) => {
          faults.push(`asked for ${route.request().url()}`)
          return route.abort()
        },
      )
      context.on('weberror', (error) => faults.push(error.error().message))
      context.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
      await use(faults)
      expect(faults).toEqual([])
    },
    { auto: true },
  ],
})

export async function untilReady(page) {
  await page.waitForFunction(() => window.bunraku)
  await page.evaluate(() => window.bunraku.ready)
}

/** Short ways to ask the page's console. */
export function consoleOf(page) {
  return {
    run: (...commands) => page.evaluate((commands) => window.bunraku.project.run(commands), commands),
    inspect: () => page.evaluate(() => window.bunraku.project.inspect()),
    /** What is on screen now. */
    shown: () => page.evaluate(() => window.bunraku.pose()),
    /** What the project holds for a time. */
    poseAt: (time) => page.evaluate((time) => window.bunraku.project.pose(time), time),
    locate: (what) => page.evaluate((what) => window.bunraku.locate(what), what),
    locateOnScreen: (what) => page.evaluate((what) => window.bunraku.locateOnScreen(what), what),
    async duration() {
      const { clips, clip } = await this.inspect()
      return clips.find(({ name }) => name === clip).duration
    },
  }
}
