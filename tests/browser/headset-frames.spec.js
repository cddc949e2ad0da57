import { deskOf } from './support/desk.js'
import { expect, test } from './support/headset.js'
import { performFrames, startPerforming } from './support/performing.js'

const rendersIn = (frames) => frames.reduce((sum, { renders }) => sum + renders, 0)

test('React renders nothing while two controls are recorded, or while the take plays', async ({ headset }) => {
  const { page } = headset
  const meters = () => page.evaluate(() => window.emulator.meters)
  const { left, right } = await startPerforming(headset)
  expect((await meters()).reactRenderers, "the page's and the scene's are both counted").toBe(2)
  expect(rendersIn(await performFrames(page, [left, right], 180))).toBe(0)

  await left.release()
  await right.release()
  await right.click('record')
  expect((await meters()).reactCommits).toBeGreaterThan(0)
  expect((await headset.saved()).spans).toHaveLength(2)
  await expect
    .poll(() => page.evaluate(() => window.bunraku.project.inspect().clips.at(-1).duration))
    .toBeGreaterThan(2)
  await right.poke('play')
  await right.rest()
  // A message that times out, or a save that ends, is one render on the real clock.
  await expect.poll(async () => rendersIn(await performFrames(page, [], 90))).toBe(0)
})

test('frame times are asked for in the headset, and are still shown on the desktop', async ({ headset }) => {
  const { page } = headset
  const picture = (name) => process.env.PICTURES && page.screenshot({ path: `${process.env.PICTURES}/${name}.png` })
  const { right } = await headset.hands()
  await right.open('Review', 'Speed')
  await right.rest()
  const before = await headset.paint()
  await right.click('showFrameTimes')
  await right.rest()
  await headset.frames(process.env.PICTURES ? 200 : 5)
  expect((await headset.paint()).drawCallsAnEye).toBeGreaterThan(before.drawCallsAnEye)
  await picture('frame times by hand')

  await headset.leave()
  const times = page.getByRole('timer', { name: 'Frame times' })
  await expect(times).toContainText(/frames a second.*Script \d.*renderer \d.*[1-9]\d* draw calls/s)
  const desk = deskOf(page)
  await desk.open('Review', 'Speed')
  await desk.button('Show frame times').dispatchEvent('click')
  await expect(times).toHaveCount(0)
})
