import { handBuilder } from './support/building-drivers.js'
import { test } from './support/headset.js'
import { WALK, walkScene } from './support/walk-scene.js'

const SECONDS_A_FRAME = 1 / 24
/** In the room, each way along each axis. */
const TREMOR_METRES = 0.001

test(WALK, async ({ headset }) => {
  test.slow()
  const ui = handBuilder(headset)
  const hand = await ui.takeUpHands()
  let count = 0
  const tremor = () => TREMOR_METRES * Math.sin((++count) ** 2)
  await walkScene(ui, async (start, placeAt, seconds) => {
    const times = Array.from({ length: seconds / SECONDS_A_FRAME }, (_, frame) => (frame + 1) * SECONDS_A_FRAME)
    const inRoom = (places) => places.map((position) => window.bunraku.locate({ position }))
    const [first, ...way] = await headset.page.evaluate(inRoom, [start, ...times.map(placeAt)])
    await hand.reach(first)
    await hand.press()
    for (const place of way) {
      await hand.place(place.map((value) => value + tremor()))
      await headset.frames(1, SECONDS_A_FRAME)
    }
    await hand.release()
  })
})
