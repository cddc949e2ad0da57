import { test } from './support/headset.js'
import { poseInSymmetryAndKeep } from './support/posing-scene.js'
import { handDriver } from './support/rigging-drivers.js'

test('a pose is made in symmetry, kept and applied', async ({ headset }) =>
  poseInSymmetryAndKeep(await handDriver(headset)))
