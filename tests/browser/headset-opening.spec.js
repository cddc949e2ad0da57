import { bvhText } from '../support/bvh-files.js'
import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'
import { stallBvhReading } from './support/stall.js'

test('a hand cancels an opening, and turns a character that faces the wrong way', async ({ headset }) => {
  const { page } = headset
  const ui = await handDriver(headset)
  const before = await headset.inspect()
  const release = await stallBvhReading(page.context())
  const opening = page.evaluate(
    (text) => window.bunraku.open('walk.bvh', new TextEncoder().encode(text)).catch((error) => error.message),
    bvhText(),
  )
  await ui.press('cancelTask')
  expect(await opening).toMatch(/cancelled/)
  expect(await headset.inspect()).toEqual(before)
  await release()

  await page.evaluate((text) => window.bunraku.open('walk.bvh', new TextEncoder().encode(text)), bvhText())
  await ui.open('Scene', 'Axes')
  await ui.press('file forward -z')
  expect((await headset.poseAt(1)).joints.Hips.position[2]).toBeCloseTo(-1)
})
