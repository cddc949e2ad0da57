import { degreesApart } from '../support/puppets.js'
import { apart, expect, HAND, test } from './support/desk.js'

test('a click selects, a drag keys in one undo step, and a cancelled drag leaves nothing', async ({ page, desk }) => {
  const before = await desk.positionAt(HAND, 0)
  const [x, y] = await desk.pixelOf(HAND)
  await desk.type('Time', '1')
  await page.mouse.move(x + 4, y)
  await expect(page.getByRole('tooltip')).toHaveText('Left hand')
  await page.mouse.click(x + 4, y)
  await expect(desk.button('Left hand', desk.outliner)).toHaveAttribute('aria-pressed', 'true')
  await expect(desk.lane('Left hand: 1 key')).toBeVisible()

  await desk.drag([x + 4, y], [-10, -30])
  expect(apart(await desk.pixelOf(HAND), [x - 10, y - 30])).toBeLessThan(1)
  await expect(desk.lane('Left hand: 2 keys')).toBeVisible()
  await desk.button('Undo').click()
  expect(await desk.positionAt(HAND, 1)).toEqual(before)

  for (const cancel of [
    () => page.keyboard.press('Escape'),
    () => page.evaluate(() => dispatchEvent(new Event('blur'))),
  ]) {
    await desk.pull([x, y], [0, -30])
    expect(apart(await desk.shownPosition(HAND), before)).toBeGreaterThan(0.05)
    await cancel()
    await page.mouse.up()
    await expect.poll(() => desk.shownPosition(HAND)).toEqual(before)
  }
  await page.keyboard.press('Control+y')
  await expect(desk.lane('Left hand: 2 keys')).toBeVisible()
})

test('with autokey off, a move is marked until Key is pressed', async ({ desk }) => {
  const before = await desk.positionAt(HAND, 0)
  await desk.button('Autokey').click()
  await expect(desk.button('Autokey')).toHaveAttribute('aria-pressed', 'false')
  await desk.drag(await desk.pixelOf(HAND), [0, -30])
  await expect(desk.button('Left hand', desk.outliner)).toContainText('not keyed')
  expect(await desk.positionAt(HAND, 0)).toEqual(before)

  const moved = await desk.shownPosition(HAND)
  await desk.button('Key').click()
  await expect(desk.outliner).not.toContainText('not keyed')
  expect(apart(await desk.positionAt(HAND, 0), moved)).toBeLessThan(1e-6)
})

test('the gizmos move along one axis and turn in place', async ({ page, desk }) => {
  const before = await desk.controlAt(HAND, 0)
  const [x, y] = await desk.pixelOf(HAND)
  await desk.select('Left hand')
  await desk.drag([x, y - 45], [15, -20])
  const { position } = await desk.controlAt(HAND, 0)
  expect(position[1]).toBeGreaterThan(before.position[1] + 0.05)
  expect(apart(position.with(1, 0), before.position.with(1, 0))).toBeLessThan(1e-6)
  await page.keyboard.press('Control+z')

  await page.keyboard.press('e')
  await expect(desk.button('Turn')).toHaveAttribute('aria-pressed', 'true')
  // The outer ring faces the camera, so a quarter of the way round it is a right angle.
  await desk.drag([x, y + 86], [86, -86])
  const turned = await desk.controlAt(HAND, 0)
  expect(Math.abs(degreesApart(turned.rotation, before.rotation) - 90)).toBeLessThan(10)
  expect(apart(turned.position, before.position)).toBeLessThan(1e-6)
  await page.keyboard.press('Control+z')
  expect(await desk.controlAt(HAND, 0)).toEqual(before)
})

test('the ring swings the elbow, and the switch beside the limb gives a goal to drag', async ({ page, desk }) => {
  const [, elbow, wrist] = (await desk.inspect()).actors[0].chains.find(({ name }) => name === 'leftArm').joints
  const jointAt = async (joint) => (await desk.poseAt(0)).joints[joint].position
  const wristBefore = await jointAt(wrist)
  await desk.drag(await desk.pixelOf('leftArm.angle'), [25, -25])
  const { value } = await desk.controlAt('leftArm.angle', 0)
  expect(Math.abs(value)).toBeGreaterThan(10)
  const badge = page.getByRole('group', { name: 'Left arm bend' })
  await expect(badge).toContainText(`${Math.round(value)}°`)

  const swung = await jointAt(elbow)
  await desk.button('Angle', badge).click()
  await expect(desk.button('Goal', badge)).toBeVisible()
  expect(apart(await jointAt(elbow), swung)).toBeLessThan(1e-4)
  expect(await desk.pixelOf('leftArm.angle')).toBeNull()
  await desk.drag(await desk.pixelOf('leftArm.goal'), [-40, 50])
  expect(apart(await jointAt(elbow), swung)).toBeGreaterThan(0.01)
  expect(apart(await jointAt(wrist), wristBefore)).toBeLessThan(1e-4)
})

test('the root slides on the floor, the backdrop orbits, and F frames', async ({ page, desk }) => {
  const before = await desk.positionAt('root', 0)
  await desk.drag(await desk.pixelOf('root'), [90, -10])
  const after = await desk.positionAt('root', 0)
  expect(after[1]).toBe(before[1])
  expect(apart(after, before)).toBeGreaterThan(0.2)

  const { x, y, width } = await page.getByRole('main').boundingBox()
  await page.keyboard.press('f')
  await expect.poll(async () => Math.abs((await desk.pixelOf('hips'))[0] - x - width / 2)).toBeLessThan(25)
  const hand = await desk.pixelOf(HAND)
  await desk.drag([x + 60, y + 220], [80, 0])
  expect(apart(await desk.pixelOf(HAND), hand)).toBeGreaterThan(10)
  expect(await desk.positionAt('root', 0)).toEqual(after)
})

test('typed values commit once, step, refuse nonsense and mute the shortcuts', async ({ page, desk }) => {
  const height = async () => (await desk.positionAt(HAND, 0))[1]
  const field = desk.field('Position Y')
  await desk.select('Left hand')
  await desk.type('Position Y', '1,25')
  expect(await height()).toBeCloseTo(1.25)
  await field.press('ArrowUp')
  await expect(field).toHaveValue('1.260')

  await field.pressSequentially('r a')
  await field.press('Enter')
  await expect(field).toHaveAttribute('aria-invalid', 'true')
  await expect(page.getByRole('alert')).toContainText('Position Y needs a number')
  await expect(desk.button('Record')).toHaveAttribute('aria-pressed', 'false')
  await field.press('Escape')
  await expect(field).toHaveValue('1.260')

  // A field that is left unchanged is no step to undo.
  await field.press('Enter')
  await page.keyboard.press('Control+z')
  expect(await height()).toBeCloseTo(1.25)

  // What was typed goes to the control that it was typed for.
  const hips = await desk.positionAt('hips', 0)
  await field.fill('1.1')
  await page.mouse.click(...(await desk.pixelOf('hips')))
  expect(await height()).toBeCloseTo(1.1)
  expect(await desk.positionAt('hips', 0)).toEqual(hips)
})
