import { handBuilder } from './support/building-drivers.js'
import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'
import { lapsScene } from './support/takes-scene.js'

test('laps of a loop are recorded after a count-in, chosen and masked', async ({ headset }) => {
  const ui = { ...handBuilder(headset), ...(await handDriver(headset)) }
  await lapsScene(ui, {
    async countIn() {
      await ui.picture('count-in')
      await headset.frames(3, 0.35)
      expect((await headset.feedback()).tones).toContain(1320)
    },
    async holdOverTwoSeams(control) {
      const { right } = await headset.hands()
      await right.grab(control)
      await right.moveBy([0, 0.1, 0.03])
      await headset.frames(10, 0.2)
      await right.release()
    },
  })
})
