import { handBuilder } from './support/building-drivers.js'
import { cleanUpAndReduce } from './support/clean-up-scene.js'
import { test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

test('a take is cleaned up and turned into keys', async ({ headset }) =>
  cleanUpAndReduce({ ...handBuilder(headset), ...(await handDriver(headset)) }))
