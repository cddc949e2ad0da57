// The rigging drivers, with the acts that Rest mode adds. `PICTURES=folder` keeps a screenshot at each stage.
import { handDriver, mouseDriver } from './rigging-drivers.js'
import { expect } from './studio.js'

async function chooseFiles(page, files) {
  // The emulator stills the page's own frames, so nothing waits for a button to come to rest.
  await page.getByRole('button', { name: 'Project', exact: true }).dispatchEvent('click')
  const open = page.locator('[data-id="open"]').click({ force: true })
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open])
  await chooser.setFiles(files)
  const stem = files.length > 1 ? 'Puppet' : files[0].name.replace(/\.\w+$/, '')
  await expect.poll(() => page.evaluate(() => window.bunraku.project.inspect().actors[0].name)).toBe(stem)
  await expect(page.locator('.notice.busy')).toHaveCount(0)
}

const pictureOf = (page, device, prepare) => async (name) => {
  if (!process.env.PICTURES) return
  await prepare()
  await page.screenshot({ path: `${process.env.PICTURES}/${name} by ${device}.png` })
}

export function mouseBuilder(page, desk) {
  const pixelOf = async (position) => desk.frames().then(() => desk.locateOnScreen({ position }))
  return {
    ...mouseDriver(page, desk),
    openFiles: (files) => chooseFiles(page, files),
    picture: pictureOf(page, 'mouse', desk.frames),
    async mode(mode) {
      await page.locator(`[data-id="${mode}Mode"]`).click({ force: true })
      // The view takes the timeline's room, or gives it back.
      await page.waitForFunction((mode) => {
        const view = document.querySelector(`[data-mode="${mode}"] .viewport`)
        return view && Math.abs(view.querySelector('canvas').clientHeight - view.clientHeight) < 2
      }, mode)
      await desk.frames()
    },
    pressBesideLimb: () => page.locator('[data-id="badgeBendMode"]').click({ force: true }),
    tap: async (position) => page.mouse.click(...(await pixelOf(position))),
    async carry(...way) {
      const [from, ...rest] = await Promise.all(way.map(pixelOf))
      await page.mouse.move(...from)
      await page.mouse.down()
      for (const pixel of rest) await page.mouse.move(...pixel, { steps: 2 })
      await page.mouse.up()
    },
  }
}

export function handBuilder(headset) {
  const { page } = headset
  let hand
  const pinchAt = async (position) => {
    await hand.reach(await headset.locate({ position }))
    await hand.press()
  }
  const driver = {
    /** A session shows no file chooser, so files are chosen on the page. */
    async openFiles(files) {
      await headset.leave()
      await chooseFiles(page, files)
      await headset.enter()
      await driver.takeUpHands()
    },
    /** Returns the hand that does the work. */
    async takeUpHands() {
      Object.assign(driver, await handDriver(headset))
      hand = (await headset.hands()).right
      return hand
    },
    picture: pictureOf(page, 'hand', () => headset.paint()),
    pressBesideLimb: () => driver.press('limbTag'),
    mode: (mode) => driver.press(`${mode}Mode`),
    async tap(position) {
      await pinchAt(position)
      await hand.release()
    },
    async carry(from, ...way) {
      await pinchAt(from)
      for (const position of way) await hand.glideTo(await headset.locate({ position }))
      await hand.release()
    },
  }
  return driver
}
