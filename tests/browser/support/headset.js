// The fixture of the headset tests. They share one page, and each gets a new session and an empty clip.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { createDevice, installDisplay, installMeters, installSenses } from './headset-emulator.js'
import { turnAbout, UP } from './headset-geometry.js'
import { Hand } from './headset-hand.js'
import { installInputs } from './headset-inputs.js'
import { readSaved } from './headset-saved.js'
import { consoleOf, expect, test as studioTest, untilReady } from './studio.js'

export { expect }

const FRAME_SECONDS = 1 / 90

class Headset {
  constructor(page) {
    Object.assign(this, consoleOf(page), { page })
  }

  frames(count, secondsEach = FRAME_SECONDS) {
    return this.page.evaluate((args) => window.emulator.display.frames(...args), [count, secondsEach])
  }

  paint() {
    return this.page.evaluate(() => window.emulator.display.paint())
  }

  inputs(name, ...args) {
    return this.page.evaluate(([name, args]) => window.emulator.inputs[name](...args), [name, args])
  }

  /** Takes effect in the next frame. */
  placeHead(head, yawDegrees = 0) {
    Object.assign(this, { head, facing: turnAbout(UP, yawDegrees) })
    const place = ([head, facing]) => {
      window.emulator.device.position.set(...head)
      window.emulator.device.quaternion.set(...facing)
    }
    return this.page.evaluate(place, [head, this.facing])
  }

  async enter(buttonName = 'Enter VR') {
    await this.page.getByRole('button', { name: buttonName, disabled: false }).dispatchEvent('click')
    await this.button('record')
  }

  async leave() {
    await this.page.evaluate(() => window.emulator.device.activeSession?.end())
    await this.page.waitForFunction(() => !window.bunraku.locate({ button: 'record' }))
  }

  /** Both hands, at rest. `button` is 'pinch', 'squeeze', 'trigger' or 'gaze'. */
  async hands(button = 'pinch') {
    const mode = button === 'pinch' || button === 'gaze' ? 'hand' : 'controller'
    await this.page.evaluate((mode) => (window.emulator.device.primaryInputMode = mode), mode)
    await this.inputs('set', { areHandsSilent: button === 'gaze' })
    const hands = {}
    for (const side of ['left', 'right']) {
      hands[side] = new Hand(this, side, button, await this.inputs('partsOf', side))
      await hands[side].rest()
    }
    return hands
  }

  async setVisibility(state) {
    await this.page.evaluate((state) => window.emulator.device.updateVisibilityState(state), state)
    await this.frames(2)
  }

  handle(control) {
    return this.locate({ control })
  }

  async button(button) {
    // Fonts load in their own time, and a panel is laid out only in a frame.
    const look = () => this.frames(1).then(() => this.locate({ button }))
    await expect.poll(look, { message: `the button "${button}" is shown`, intervals: [0] }).not.toBeNull()
    // A panel is centred a frame after it is laid out.
    return look()
  }

  /** A control as it is on screen now, in scene space. */
  async control(name) {
    return (await this.shown()).controls[name]
  }

  litHandles() {
    return this.page.evaluate(() => window.emulator.senses.litHandles())
  }

  /** What has been felt and heard since this was last asked. */
  feedback() {
    return this.page.evaluate(() => {
      const { pulses, tones } = window.emulator.senses
      return { pulses: pulses.splice(0), tones: tones.splice(0) }
    })
  }

  saved() {
    return readSaved(this.page)
  }
}

async function emulatedPage(context, url) {
  const page = await context.newPage()
  const iwer = readFileSync(createRequire(import.meta.url).resolve('iwer/build/iwer.min.js'), 'utf8')
  await page.addInitScript(`${iwer}
    {
      const device = (${createDevice})()
      const [display, inputs, senses] = [${[installDisplay, installInputs, installSenses]}].map((install) => install(device))
      window.emulator = { device, display, inputs, senses, meters: (${installMeters})() }
    }`)
  await page.goto(url)
  await untilReady(page)
  return page
}

/** A headset of its own, in VR, on whatever project the page opens with. */
export async function headsetAt(context, url) {
  const headset = new Headset(await emulatedPage(context, url))
  await headset.inputs('reset')
  await headset.placeHead([0, 1.6, 0])
  await headset.enter()
  return headset
}

async function openPage(context, url) {
  const page = await emulatedPage(context, url)
  await page.evaluate(async () => {
    window.bunraku.project.run([{ do: 'newClip', name: 'Empty' }])
    window.emulator.emptyProject = await window.bunraku.project.export('bunraku')
  })
  return page
}

export const test = studioTest.extend({
  sharedContext: [
    async ({ browser }, use) => {
      const context = await browser.newContext({ viewport: { width: 640, height: 480 } })
      await use(context)
      await context.close()
    },
    { scope: 'worker' },
  ],
  context: ({ sharedContext }, use) => use(sharedContext),

  /** In VR, standing at the middle of the room. */
  headset: async ({ context, studioUrl }, use) => {
    const headset = new Headset(context.pages()[0] ?? (await openPage(context, studioUrl)))
    await headset.page.evaluate(() => window.bunraku.open('empty.bunraku', window.emulator.emptyProject))
    await headset.inputs('reset')
    await headset.placeHead([0, 1.6, 0])
    await headset.enter()
    await use(headset)
    await headset.leave()
  },
})
