import { walkBvh } from '../support/motions.js'
import { test } from './support/headset.js'
import { copyToAnotherCharacter } from './support/retarget-scene.js'
import { handDriver } from './support/rigging-drivers.js'

test('a hand copies a clip to another character in place', async ({ headset }) => {
  await headset.page.evaluate((bytes) => window.bunraku.project.add('walk.bvh', bytes), walkBvh())
  await copyToAnotherCharacter(await handDriver(headset))
})
