import { test } from './support/headset.js'
import { BODY_SCENES } from './support/rigging-body.js'
import { CHAIN_SCENES } from './support/rigging-chains.js'
import { handDriver } from './support/rigging-drivers.js'
import { PROP_SCENES } from './support/rigging-props.js'

for (const [name, scene] of Object.entries({ ...CHAIN_SCENES, ...PROP_SCENES, ...BODY_SCENES }))
  test(name, async ({ headset }) => scene(await handDriver(headset)))
