// Prints the main thread's processor time a frame, for a take on six controls with the sheet and a path shown.
import { deskOf, middleYOf } from './support/desk.js'
import { expect, test } from './support/headset.js'
import { consoleOf } from './support/studio.js'

test.skip(!process.env.MEASURE, 'It takes a minute, so it is run by MEASURE=1.')

const CONTROLS = ['hips', 'head', 'leftArm.target', 'rightArm.target', 'leftLeg.target', 'rightLeg.target']
/** The first only warms the page up. */
const LENGTHS = [10, 600, 10]

async function recordIn(page, name, seconds) {
  await consoleOf(page).run({ do: 'newClip', name })
  const record = ([controls, seconds]) => {
    const { project } = window.bunraku
    const times = Array.from({ length: seconds * 72 + 1 }, (_, i) => i / 72)
    const rotation = times.flatMap((time) => [0, Math.sin(0.1 * Math.sin(time)), 0, Math.cos(0.1 * Math.sin(time))])
    const rest = project.pose(0).controls
    project.run(
      controls.map((control) => {
        const at = (time) => rest[control].position.map((value, axis) => value + 0.04 * Math.sin((2 + axis) * time))
        const samples = { position: times.flatMap(at), rotation }
        return { do: 'record', take: 'Take', control, times, samples, raw: samples }
      }),
    )
  }
  await page.evaluate(record, [CONTROLS, seconds])
  await expect(page.locator('[data-saving=saving]')).toHaveCount(0)
  await page.waitForTimeout(2500)
}

async function measure(page, name, count, frame) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const spent = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value
  const before = await spent()
  for (let i = 1; i <= count; i++) await frame(i / count)
  console.log(`${name}: ${((((await spent()) - before) * 1000) / count).toFixed(1)} ms a frame`)
  await session.detach()
}

test('a long take draws as a short one does, in the headset and on the desktop', async ({ headset }) => {
  test.slow()
  const { page } = headset
  const { right } = await headset.hands()
  await right.open('Keys', 'Paths')
  await right.click('showPath', 'page Sheet', 'openSheet')
  const drawCalls = []
  for (const [i, seconds] of LENGTHS.entries()) {
    await recordIn(page, `Pass ${i}`, seconds)
    await right.grab('leftArm.target')
    await right.release()
    await right.poke('play')
    await measure(page, `Headset, playing ${seconds} s`, 180, () => headset.frames(1))
    await right.poke('play')
    const [x, y, z] = await headset.button('scrub')
    await right.reach([x - 0.14, y, z])
    await right.press()
    const slide = (share) => right.place([x - 0.14 + 0.25 * share, y, z]).then(() => headset.frames(1))
    await measure(page, `Headset, scrubbing ${seconds} s`, 90, slide)
    await right.release()
    await right.rest()
    await headset.placeHead([0, 1.6, 3])
    await headset.frames(1)
    drawCalls.push((await headset.paint()).drawCallsAnEye)
    await headset.placeHead([0, 1.6, 0])
  }
  console.log(`Draw calls an eye: ${drawCalls}`)
  expect(drawCalls[1]).toBeLessThanOrEqual(drawCalls[2])

  await headset.leave()
  await page.setViewportSize({ width: 1280, height: 720 })
  const desk = deskOf(page)
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame))
  for (const [i, seconds] of LENGTHS.entries()) {
    await page.getByRole('combobox', { name: 'Clip' }).selectOption(`Pass ${i}`)
    await desk.select('Left hand')
    await desk.button('Play').click()
    await measure(page, `Desktop, playing ${seconds} s`, 120, frame)
    await desk.button('Play').click()
    const [left, right, y] = [await desk.xOf(0), await desk.xOf(seconds), await middleYOf(desk.ruler)]
    await page.mouse.move(left, y)
    await page.mouse.down()
    const slide = (share) => page.mouse.move(left + (right - left) * share, y).then(frame)
    await measure(page, `Desktop, scrubbing ${seconds} s`, 60, slide)
    await page.mouse.up()
  }
})
