// A take in progress with both hands, for what measures a frame.
import { readStore } from './stored.js'
import { expect } from './studio.js'

/** Opens the Takes panel, starts to record, and takes a hand of the character in each hand. */
export async function startPerforming(headset) {
  const { left, right } = await headset.hands()
  await right.open('Takes')
  await right.click('record')
  await left.grab('rightArm.target')
  await right.grab('leftArm.target')
  // The first piece of a take that is saved gives the project its place on the shelf, and panels hear of that.
  const countChunks = async () => {
    await performFrames(headset.page, [left, right], 30)
    return readStore(headset.page, 'takeChunks', 'count')
  }
  await expect.poll(countChunks, { intervals: [0], timeout: 60_000 }).toBeGreaterThan(2)
  return { left, right }
}

/** Runs frames in which the hands circle. Gives, for each frame, the script's milliseconds and React's renders. */
export function performFrames(page, hands, count) {
  const starts = hands.map(({ side, origin, rotation }) => ({ side, origin, rotation }))
  return page.evaluate(
    async ([starts, count]) => {
      const { display, inputs, meters } = window.emulator
      const frames = []
      for (let frame = 0; frame < count; frame++) {
        const radians = (2 * Math.PI * frame) / 90
        for (const { side, origin, rotation } of starts) {
          const [x, y, z] = origin
          inputs.setRay(side, [x, y + 0.03 * Math.sin(radians), z + 0.03 * (1 - Math.cos(radians))], rotation)
        }
        Object.assign(meters, { frameMilliseconds: 0, rendererMilliseconds: 0, reactCommits: 0 })
        await display.frames(1, 1 / 90)
        frames.push({ script: meters.frameMilliseconds - meters.rendererMilliseconds, renders: meters.reactCommits })
      }
      return frames
    },
    [starts, count],
  )
}
