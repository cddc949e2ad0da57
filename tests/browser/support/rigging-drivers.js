// The same few acts on a panel, done with the mouse or with a hand.
import { openInHeadset, openOnDesktop } from './open-panel.js'
import { consoleOf } from './studio.js'

export function mouseDriver(page, desk) {
  const item = (id) => page.locator(`.column [data-id="${id}"], .messages [data-id="${id}"]`).first()
  return {
    ...consoleOf(page),
    page,
    open: (panel, subPage) => openOnDesktop(page, panel, subPage),
    /** The desktop shows a whole list at once. */
    showInList: () => {},
    async press(...ids) {
      // Waiting for a button to stand still costs several frames drawn in software.
      for (const id of ids) await item(id).click({ force: true })
    },
    async type(id, text) {
      await item(id).locator('input').fill(text)
      await page.keyboard.press('Enter')
    },
    /** From the middle of the track to just past one of its ends. */
    async slide(id, direction, whileHeld = () => {}) {
      await item(`${id}Track`).scrollIntoViewIfNeeded()
      const { x, y, width, height } = await item(`${id}Track`).boundingBox()
      await desk.pull([x + width / 2, y + height / 2], [direction * (width / 2 + 4), 0])
      await whileHeld()
      await page.mouse.up()
    },
    async touch(control, actor) {
      await desk.frames()
      await page.mouse.click(...(await desk.locateOnScreen({ control, actor })))
    },
    nudge: async (control, actor) => desk.drag(await desk.locateOnScreen({ control, actor }), [0, -12]),
    seek: (time) => desk.type('Time', String(time)),
    transport: (id) => page.locator(`.transport [data-id="${id}"]`).click({ force: true }),
  }
}

export async function handDriver(headset) {
  const { right } = await headset.hands()
  let shownPanel = null
  const press = async (...ids) => {
    for (const id of ids) await right.pokeAt(await headset.button(id), [0.03, -0.002, 0.05])
  }
  const driver = {
    ...consoleOf(headset.page),
    page: headset.page,
    press,
    transport: press,
    async open(panel, subPage) {
      if (panel !== shownPanel) await openInHeadset(headset, press, panel)
      shownPanel = panel
      if (subPage) await press(`page ${subPage}`)
    },
    /** A list that has no room on its page has the next to itself, and is turned a few lines at a time. */
    showInList: (name, id, turns) => press(`page ${name}`, ...Array(turns).fill(`${id}Next`)),
    type: (id, text) => press(id, ...[...text.toLowerCase()].map((letter) => `key ${letter}`), 'finishTyping'),
    async slide(id, direction, whileHeld = () => {}) {
      await right.pointAt(await headset.button(`${id}Track`))
      await right.press()
      await right.moveBy([direction * 0.1, 0, direction * 0.1])
      await whileHeld()
      await right.release()
    },
    async touch(control, actor) {
      await headset.frames(1)
      await right.reach(await headset.locate({ control, actor }))
      await right.press()
      await right.release()
    },
    async nudge(control, actor) {
      await right.reach(await headset.locate({ control, actor }))
      await right.press()
      await right.moveBy([0, 0.02, 0])
      await right.release()
    },
    async seek(time) {
      await driver.open('Playback')
      await driver.type('time', String(time))
    },
  }
  await right.poke('more')
  await headset.button('toolsBoard')
  if (await headset.locate({ button: 'panel Control' })) await driver.open('Control')
  return driver
}
