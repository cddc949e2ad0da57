import { walkBvh } from '../support/motions.js'
import { expect, test } from './support/desk.js'
import { drop } from './support/drop.js'
import { copyToAnotherCharacter } from './support/retarget-scene.js'
import { mouseDriver } from './support/rigging-drivers.js'

test('a dropped motion plays on the character, and is copied to another in place', async ({ page, desk }) => {
  const ui = mouseDriver(page, desk)
  await drop(page, 'walk.bvh', walkBvh())
  await expect(page.getByText('now has the clip "walk"')).toBeVisible()
  await copyToAnotherCharacter(ui)
})
