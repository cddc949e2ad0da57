import { expect, HAND, middleYOf, test } from './support/desk.js'

const ANGLE = 'leftArm.angle'

test('keys are boxed, dragged and pasted on the timeline, and shaped in the curve editor', async ({ page, desk }) => {
  await desk.run(
    { do: 'key', control: HAND, time: 1, position: [0.4, 1.6, 0.2] },
    ...[0, 40, 0].map((value, time) => ({ do: 'key', control: ANGLE, time, value })),
  )
  const angleAt = async (time) => (await desk.controlAt(ANGLE, time)).value
  const raised = await desk.positionAt(HAND, 1)
  const handY = await middleYOf(desk.lane('Left hand: 2 keys'))
  const angleY = await middleYOf(desk.lane('Left elbow angle: 3 keys'))
  const [one, half] = [await desk.xOf(1), (await desk.xOf(1)) - (await desk.xOf(0.5))]
  await desk.drag([one - half, handY], [2 * half, angleY - handY])

  await desk.pull([one, handY], [2 * half, 0])
  expect(await angleAt(2)).toBe(40)
  await page.keyboard.press('Escape')
  await page.mouse.up()
  expect([await angleAt(1), await angleAt(2)]).toEqual([40, 0])
  await desk.drag([one, handY], [half, 0])
  expect([await angleAt(1.5), await desk.positionAt(HAND, 1.5)]).toEqual([40, raised])

  await page.keyboard.press('Control+c')
  await desk.type('Time', '3')
  await page.keyboard.press('Control+v')
  await expect(desk.lane('Left elbow angle: 4 keys')).toBeVisible()
  await page.keyboard.press('Delete')
  await expect(desk.lane('Left hand: 2 keys')).toBeVisible()

  await page.mouse.click(await desk.xOf(1.5), angleY)
  await desk.button('Curve editor').click()
  await desk.frames()
  // The highest key is a margin below the top, and 40° span what the margins leave.
  const { y, height } = await desk.lane('Curves of the selected control').boundingBox()
  await desk.drag([await desk.xOf(1.5), y + 0.15 * height], [0, 0.35 * height])
  expect(await angleAt(1.5)).toBeCloseTo(20, 0)
  await page.keyboard.press('Control+z')
  await desk.drag([(await desk.xOf(1.5)) + 36, y + 0.15 * height], [0, -15])
  expect(await angleAt(1.505)).toBeGreaterThan(40)
})
