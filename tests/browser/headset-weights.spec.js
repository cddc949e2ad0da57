import { test } from './support/headset.js'
import { alongThigh, openLegs, PAINTING, paintingScene } from './support/painting-scene.js'
import { handDriver } from './support/rigging-drivers.js'

/** The thigh's radius, in its lengths. */
const TO_SKIN = 0.2

test(PAINTING, async ({ headset }) => {
  await openLegs(headset.page)
  const { right } = await headset.hands()
  const skinAt = async (share) => {
    const { point, length } = await alongThigh(headset.locate, share)
    return point.with(2, point[2] + TO_SKIN * length)
  }
  const stroke = async (from, to) => {
    await right.reach(await skinAt(from))
    await right.press()
    if (to) await right.glideTo(await skinAt(to))
    await right.release()
  }
  await paintingScene(await handDriver(headset), { stroke, tap: stroke })
})
