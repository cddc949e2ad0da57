import { exportAndCancel } from './support/export-scene.js'
import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

test('a long export is cancelled, and a chosen clip is written', async ({ headset }) => {
  const untilGone = async (button) => {
    await headset.frames(2)
    expect(await headset.locate({ button })).toBeNull()
  }
  await exportAndCancel({ ...(await handDriver(headset)), untilGone })
})
