import { expect, HAND, test } from './support/desk.js'
import { BODY_SCENES } from './support/rigging-body.js'
import { CHAIN_SCENES, figureOf } from './support/rigging-chains.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { PROP_SCENES } from './support/rigging-props.js'

// Every press is followed by a frame drawn in software, which is quicker with fewer pixels.
test.use({ actionTimeout: 20_000, deviceScaleFactor: 0.5 })

for (const [name, scene] of Object.entries({ ...CHAIN_SCENES, ...PROP_SCENES, ...BODY_SCENES }))
  test(name, ({ page, desk }) => scene(mouseDriver(page, desk)))

test('a cycle is refused, and a goal against the constraint is warned of', async ({ page, desk }) => {
  const ui = mouseDriver(page, desk)
  await figureOf(ui)
  await ui.touch(HAND)
  await ui.open('Control', 'Pin')
  await ui.press('pinToObject')
  await ui.touch(HAND)
  await expect(page.getByRole('alert')).toContainText('cycle')

  await ui.open('Control', 'Values')
  await ui.press('limbBendMode')
  await ui.open('Chain', 'Bend')
  await ui.press('constraint negative')
  await ui.nudge('leftArm.goal')
  await expect(page.getByRole('alert')).toContainText('against the bend constraint')
})
