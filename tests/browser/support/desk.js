// The desktop editor as a person meets it: by names on screen, the mouse and the keyboard.
import { puppetFile } from '../../support/puppets.js'
import { openOnDesktop } from './open-panel.js'
import { test as base, consoleOf, expect, untilReady } from './studio.js'

export { expect }
export const HAND = 'leftArm.target'

export const test = base.extend({
  viewport: { width: 900, height: 600 },

  /** Open on a plain puppet, which software draws quickly, with its left arm bent by one key at time zero. */
  desk: async ({ page, studioUrl }, use) => {
    await page.goto(studioUrl)
    await untilReady(page)
    await page.evaluate((bytes) => window.bunraku.open('puppet.glb', bytes), puppetFile().glb())
    const desk = deskOf(page)
    const [x, y, z] = await desk.positionAt(HAND, 0)
    await desk.run({ do: 'key', control: HAND, time: 0, position: [0.7 * x, y - 0.3, z + 0.1] })
    await desk.frames()
    await use(desk)
  },
})

export function deskOf(page) {
  const desk = {
    ...consoleOf(page),
    open: (panel, subPage) => openOnDesktop(page, panel, subPage),
    button: (name, within = page) => within.getByRole('button', { name, exact: true }),
    field: (name) => page.getByRole('textbox', { name, exact: true }),
    outliner: page.getByRole('complementary', { name: 'Outliner' }),
    /** Named for what it holds, such as "Left hand: 2 keys". */
    lane: (name) => page.getByRole('img', { name, exact: true }),
    ruler: page.getByRole('img', { name: /^Ruler/ }),
    select: (label) => desk.button(label, desk.outliner).click(),
    pixelOf: (control) => desk.locateOnScreen({ control }),
    controlAt: async (control, time) => (await desk.poseAt(time)).controls[control],
    positionAt: async (control, time) => (await desk.controlAt(control, time)).position,
    shownPosition: async (control) => (await desk.shown()).controls[control].position,
    time: async () => Number(await desk.field('Time').inputValue()),
    frames: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),

    async type(name, text) {
      await desk.field(name).fill(text)
      await page.keyboard.press('Enter')
    },

    /** Presses and moves, and leaves the button down. */
    async pull([x, y], [right, down]) {
      await page.mouse.move(x, y)
      await page.mouse.down()
      await page.mouse.move(x + right, y + down, { steps: 3 })
      await desk.frames()
    },

    async drag(from, by) {
      await desk.pull(from, by)
      await page.mouse.up()
      await desk.frames()
    },

    async shownSeconds() {
      return (await desk.ruler.getAttribute('aria-label')).match(/[\d.]+/g).map(Number)
    },

    /** The window's x for a time on the timeline. */
    async xOf(time) {
      const MARGIN_PIXELS = 12
      const [{ x, width }, [start, end]] = [await desk.ruler.boundingBox(), await desk.shownSeconds()]
      return x + MARGIN_PIXELS + ((time - start) / (end - start)) * (width - 2 * MARGIN_PIXELS)
    },
  }
  return desk
}

export async function middleYOf(locator) {
  const { y, height } = await locator.boundingBox()
  return y + height / 2
}

export const apart = (a, b) => Math.hypot(...a.map((value, index) => value - b[index]))
