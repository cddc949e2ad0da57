import { degreesApart } from '../support/puppets.js'
import { apart, deskOf, expect, HAND } from './support/desk.js'
import { test as base, untilReady } from './support/studio.js'
import { ADD_BOX, ADD_TAIL, openTailedPuppet, PULL_TAIL, rootKeysOf, TAIL } from './support/tailed-puppet.js'

const test = base.extend({
  viewport: { width: 1024, height: 640 },
  desk: async ({ page, studioUrl }, use) => {
    await page.goto(studioUrl)
    await untilReady(page)
    await openTailedPuppet(page)
    const desk = deskOf(page)
    await desk.frames()
    await use({
      ...desk,
      joint: async (name, time = 0) => (await desk.poseAt(time)).joints[name],
      dragHandle: async (control, by) => desk.drag(await desk.pixelOf(control), by),
    })
  },
})

test('the chest, head, look, shoulder and a tail are dragged, and a prop is carried', async ({ page, desk }) => {
  const expectMoved = async (joint, control, by) => {
    const before = await desk.joint(joint)
    await desk.dragHandle(control, by)
    const after = await desk.joint(joint)
    expect(
      apart(after.position, before.position) + degreesApart(after.rotation, before.rotation) / 500,
    ).toBeGreaterThan(0.02)
  }
  await page.keyboard.press('q')
  expect(await desk.pixelOf('leftArm.shoulder')).toBeNull()
  await page.mouse.click(...(await desk.pixelOf(HAND)))
  await expect(desk.button('Left shoulder', desk.outliner)).toBeHidden()
  await expectMoved('upperarm.L', 'leftArm.shoulder', [0, -15])
  await expect(desk.button('Left shoulder', desk.outliner)).toBeVisible()
  await expectMoved('chest', 'chest', [15, 0])
  await expectMoved('head', 'head', [-15, 0])
  expect(await desk.pixelOf('look')).toBeNull()
  await desk.run({ do: 'key', control: 'lookWeight', time: 0, value: 1 }, ADD_TAIL)
  await expectMoved('head', 'look', [-40, -20])
  await expectMoved(TAIL[4], 'Tail.target', [-25, 20])
  await expectMoved(TAIL[2], 'Tail.angle', [20, 40])

  await desk.run(ADD_BOX)
  await desk.frames()
  const knob = () => desk.locateOnScreen({ actor: 'Box', control: 'root' })
  await desk.drag(await knob(), [0, -40])
  expect((await rootKeysOf(page, 'Box')).position[1]).toBeGreaterThan(ADD_BOX.position[1] + 0.1)
  await expect(desk.lane('Box: 1 key')).toBeVisible()
})

test('in FK a joint swings toward the mouse and records, and the timeline shows it all', async ({ page, desk }) => {
  const layer = { format: 'bunraku-motion-layer', version: 1, name: 'Nod', bone: 'head', blendTime: 0.5 }
  await desk.run(
    { do: 'solveMode', chain: 'leftArm', mode: 'fk', time: 0 },
    { do: 'pin', control: 'rightArm.target', from: 0, to: 1 },
    { do: 'linkLayer', time: 1, layer },
  )
  expect(await desk.pixelOf(HAND)).toBeNull()
  await expect(desk.lane('Motion layers: Nod')).toBeVisible()
  await expect(desk.lane('Right hand: 1 pin')).toBeVisible()
  await expect(desk.button('Left hand', desk.outliner)).toContainText('FK')
  const [elbow, wrist] = [await desk.joint('forearm.L'), await desk.joint('hand.L')]
  await desk.dragHandle('joint:forearm.L', [0, -60])
  expect(apart((await desk.joint('forearm.L')).position, elbow.position)).toBeLessThan(1e-6)
  expect((await desk.joint('hand.L')).position[1]).toBeGreaterThan(wrist.position[1] + 0.15)

  await page.keyboard.press('r')
  await desk.dragHandle('joint:upperarm.L', [0, 40])
  await page.keyboard.press('r')
  await expect(page.getByRole('img', { name: /^upperarm\.L: .*1 take/ })).toBeVisible()
})

test('a joint with IK on draws its parents along, moved or turned', async ({ page, desk }) => {
  const control = `pull:${TAIL[4]}`
  await desk.run(...PULL_TAIL)
  expect(await desk.pixelOf(control)).toBeNull()
  await desk.open('Rig')
  await desk.button('Show joints').click()
  const before = await desk.joint(TAIL[2])
  await desk.dragHandle(control, [-20, 30])
  expect(apart((await desk.joint(TAIL[2])).position, before.position)).toBeGreaterThan(0.02)
  await page.keyboard.press('Control+z')

  await page.keyboard.press('e')
  const [x, y] = await desk.pixelOf(control)
  await desk.drag([x, y + 86], [86, -86])
  expect(degreesApart((await desk.joint(TAIL[2])).rotation, before.rotation)).toBeGreaterThan(10)
})

test('a press answers a question once and drags nothing, and Escape or the backdrop calls it off', async ({
  page,
  desk,
}) => {
  const first = `joint:${TAIL[0]}`
  const { x, y } = await page.getByRole('main').boundingBox()
  await desk.open('Rig', 'Add chain')
  for (const callOff of [() => page.keyboard.press('Escape'), () => page.mouse.click(x + 70, y + 250)]) {
    await desk.button('Choose its joints...').click()
    expect(await desk.pixelOf(first)).not.toBeNull()
    await callOff()
    expect(await desk.pixelOf(first)).toBeNull()
  }
  const before = await desk.poseAt(0)
  await desk.button('Choose its joints...').click()
  await desk.dragHandle(first, [0, 30])
  await desk.dragHandle(`joint:${TAIL[2]}`, [0, 30])
  expect((await desk.inspect()).actors[0].chains.at(-1).joints).toEqual(TAIL.slice(0, 3))
  expect((await desk.poseAt(0)).joints).toEqual(before.joints)
})

test.describe('on a small laptop', () => {
  test.use({ viewport: { width: 1280, height: 720 } })

  test("the hint does not cover the head's knob", async ({ page, desk }) => {
    const KNOB_PIXELS = 8
    const { y, height } = await page.locator('.hint').boundingBox()
    expect((await desk.pixelOf('head'))[1] - KNOB_PIXELS).toBeGreaterThan(y + height)
  })
})
