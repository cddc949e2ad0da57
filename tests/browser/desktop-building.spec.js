import { mouseBuilder } from './support/building-drivers.js'
import { BUILDING_SCENES } from './support/building-scenes.js'
import { apart, expect, test } from './support/desk.js'

test.use({ actionTimeout: 20_000, deviceScaleFactor: process.env.PICTURES ? 1 : 0.5 })

for (const [name, scene] of Object.entries(BUILDING_SCENES))
  test(name, ({ page, desk }) => scene(mouseBuilder(page, desk)))

test('a new puppet opens while a control is selected, and takes a part and a joint in view', async ({ page, desk }) => {
  const ui = mouseBuilder(page, desk)
  await desk.select('Left hand')
  await desk.button('Project').click()
  await desk.button('New puppet').click()
  await expect(page.locator('[data-id="restMode"]')).toHaveAttribute('aria-pressed', 'true')
  await ui.mode('rest')
  await ui.open('Build', 'Add')
  await ui.press('addPart sphere')
  await ui.transport('boneTool')
  await ui.tap([0, 0.5, 0])
  await ui.picture('new puppet')
  expect(apart((await desk.poseAt(0)).joints.Bone.position, [0, 0.5, 0])).toBeLessThan(0.02)
})

test('parts and joints are dragged onto joints in the outliner, and a rest edit hides the pose but keeps it', async ({
  page,
  desk,
}) => {
  const ui = mouseBuilder(page, desk)
  const posed = (await desk.shown()).joints['hand.L'].position
  await desk.run(
    { do: 'addPart', name: 'Hat', shape: 'cone', position: [0, 2, 0] },
    { do: 'addBone', name: 'Tassel', position: [0, 2.2, 0] },
  )
  await page.keyboard.press('Control+b')
  expect(apart((await desk.shown()).joints['hand.L'].position, posed)).toBeGreaterThan(0.2)
  const line = (name) => desk.button(name, desk.outliner)
  for (const name of ['Hat', 'Tassel']) await line(name).dragTo(line('toe.R'), { force: true })
  await line('Hat').click({ force: true })
  await expect(page.locator('[data-id="attachPart"]')).toHaveText('toe.R')
  expect((await desk.inspect()).actors[0].joints).toContainEqual({ name: 'Tassel', parent: 'toe.R' })
  await ui.mode('pose')
  expect((await desk.shown()).joints['hand.L'].position).toEqual(posed)
})
