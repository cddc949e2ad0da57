import { mouseBuilder } from './support/building-drivers.js'
import { cleanUpAndReduce } from './support/clean-up-scene.js'
import { test } from './support/desk.js'

test('a take is cleaned up and turned into keys', ({ page, desk }) => cleanUpAndReduce(mouseBuilder(page, desk)))
