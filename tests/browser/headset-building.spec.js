import { handBuilder } from './support/building-drivers.js'
import { BUILDING_SCENES } from './support/building-scenes.js'
import { test } from './support/headset.js'

for (const [name, scene] of Object.entries(BUILDING_SCENES)) test(name, ({ headset }) => scene(handBuilder(headset)))
