import { apart, expect, HAND, middleYOf, test } from './support/desk.js'

const RAISED = [0.4, 1.7, 0.2]

test('the timeline scrubs and goes to keys, whose tween can be set', async ({ page, desk }) => {
  await desk.run({ do: 'key', control: HAND, time: 2.01, position: RAISED })
  const start = await desk.positionAt(HAND, 0)
  await desk.pull([await desk.xOf(0.5), await middleYOf(desk.ruler)], [(await desk.xOf(1)) - (await desk.xOf(0.5)), 0])
  await expect(desk.field('Time')).toHaveValue('1.00')
  expect(await desk.shownPosition(HAND)).toEqual(await desk.positionAt(HAND, 1))
  await page.mouse.up()

  const y = await middleYOf(desk.lane('Left hand: 2 keys'))
  await page.mouse.click((await desk.xOf(2.01)) + 4, y)
  await expect(desk.field('Time')).toHaveValue('2.01')
  await expect(desk.button('Delete key')).toBeEnabled()
  await page.keyboard.press('ArrowDown')
  await desk.button('Step').click()
  expect(await desk.positionAt(HAND, 1.9)).toEqual(start)
  await desk.button('Linear').click()
  expect(apart(await desk.positionAt(HAND, 2.01 / 4), start)).toBeCloseTo(apart(RAISED, start) / 4, 4)

  for (const [key, time] of [
    ['ArrowRight', '0.03'],
    ['ArrowLeft', '0.00'],
    ['End', '2.01'],
  ]) {
    await page.keyboard.press(key)
    await expect(desk.field('Time')).toHaveValue(time)
  }
  await page.keyboard.press('Backspace')
  await expect(desk.lane('Left hand: 1 key')).toBeVisible()
})

test('a short clip is fitted to the timeline, and the view keeps up with its travel', async ({ page, desk }) => {
  await desk.run(...[0, 0.8].map((time) => ({ do: 'key', control: 'root', time, position: [10 * time, 0, 0] })))
  await expect.poll(desk.shownSeconds).toEqual([0, 2])
  await desk.button('Fit').click()
  await expect.poll(desk.shownSeconds).toEqual([0, 0.8])
  await expect(desk.button('Fit')).toBeDisabled()

  const [before] = await desk.pixelOf('hips')
  await page.keyboard.press('End')
  await expect.poll(async () => (await desk.shownPosition('root'))[0]).toBeCloseTo(8)
  await desk.frames()
  expect(Math.abs((await desk.pixelOf('hips'))[0] - before)).toBeLessThan(80)
})

test('a clip of thousands of keys zooms, pans and follows the playhead', async ({ page, desk }) => {
  await desk.run(
    ...Array.from({ length: 3000 }, (_, i) => ({ do: 'key', control: HAND, time: i / 10, position: RAISED })),
  )
  await expect(desk.lane('Left hand: 3000 keys')).toBeVisible()
  await page.mouse.move(await desk.xOf(150), await middleYOf(desk.ruler))
  await page.mouse.wheel(0, -1000)
  await expect.poll(async () => (await desk.shownSeconds())[0]).toBeGreaterThan(130)
  const [start, end] = await desk.shownSeconds()
  expect(end).toBeGreaterThan(150)
  expect(end).toBeLessThan(170)

  await page.mouse.wheel(200, 0)
  await expect.poll(async () => (await desk.shownSeconds())[0]).toBeGreaterThan(start + 1)
  await page.keyboard.press('End')
  await expect.poll(async () => (await desk.shownSeconds())[0]).toBeGreaterThan(280)
  await desk.button('Fit').click()
  expect((await desk.shownSeconds())[0]).toBe(0)
})

test('Space plays after a click, and loop and speed are obeyed', async ({ page, desk }) => {
  await desk.run({ do: 'key', control: HAND, time: 1, position: RAISED })
  const play = desk.button('Play')
  await desk.button('2x').click()
  await expect(desk.button('2x')).toHaveAttribute('aria-pressed', 'true')
  await desk.button('Autokey').click()
  await page.keyboard.press('Space')
  await expect(play).toHaveAttribute('aria-pressed', 'true')
  await expect(desk.button('Autokey')).toHaveAttribute('aria-pressed', 'false')

  // It has looped once time is seen to go back.
  await page.waitForFunction(
    (field) => {
      const before = window.lastTime ?? 0
      window.lastTime = Number(field.value)
      return window.lastTime < before
    },
    await desk.field('Time').elementHandle(),
  )
  await page.keyboard.press('l')
  await expect(play).toHaveAttribute('aria-pressed', 'false')
  await expect(desk.field('Time')).toHaveValue('1.00')

  // A button that is reached by keyboard keeps Space for itself.
  await desk.button('2x').focus()
  await page.keyboard.press('Tab')
  await page.keyboard.press('Space')
  await expect(desk.button('Loop')).toHaveAttribute('aria-pressed', 'true')
  await expect(play).toHaveAttribute('aria-pressed', 'false')
})

test('two passes record two limbs, and each is one undo step', async ({ page, desk }) => {
  const OTHER_HAND = 'rightArm.target'
  const rest = { left: await desk.positionAt(HAND, 0), right: await desk.positionAt(OTHER_HAND, 0) }
  const untilTime = (time) => expect.poll(desk.time).toBeGreaterThan(time)

  await desk.button('Record').click()
  await expect(page.getByText('Take 1: armed')).toBeVisible()
  expect(await desk.time()).toBe(0)
  const [x, y] = await desk.pixelOf(HAND)
  await page.mouse.move(x, y)
  await page.mouse.down()
  await expect(page.getByText('Take 1: recording')).toBeVisible()
  await untilTime(0.3)
  await page.mouse.move(x, y - 40)
  await untilTime((await desk.time()) + 0.3)
  const raised = await desk.shownPosition(HAND)
  await page.mouse.up()
  await desk.button('Record').click()
  const end = await desk.duration()
  expect(apart(await desk.positionAt(HAND, 0.05), rest.left)).toBeLessThan(1e-4)
  expect(apart(await desk.positionAt(HAND, end - 0.01), raised)).toBeLessThan(0.01)

  await page.keyboard.press('r')
  await desk.pull(await desk.pixelOf(OTHER_HAND), [30, 30])
  await untilTime(end)
  expect(apart(await desk.shownPosition(HAND), raised)).toBeLessThan(0.01)
  await page.mouse.up()
  await page.keyboard.press('r')
  await expect(desk.lane('Left hand: 1 key, 1 take')).toBeVisible()
  await expect(desk.lane('Right hand: 1 take')).toBeVisible()

  await desk.button('Undo').click()
  expect(await desk.positionAt(OTHER_HAND, end)).toEqual(rest.right)
  expect(await desk.duration()).toBe(end)
  await desk.button('Undo').click()
  expect(await desk.positionAt(HAND, end)).toEqual(rest.left)
})
