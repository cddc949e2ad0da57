import { expect } from './studio.js'

const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]))
const FOOT = 'leftLeg.target'

/** `ui` is a driver from rigging-drivers.js. `PICTURES=folder` keeps a screenshot of each page. */
export async function checkLockAndLoop(ui, device) {
  const picture = (name) =>
    process.env.PICTURES && ui.page.screenshot({ path: `${process.env.PICTURES}/${name} by ${device}.png` })
  const placeAt = async (control, time) => (await ui.poseAt(time)).controls[control].position
  const key = (control, time, position) => ui.run({ do: 'key', control, time, position })
  await ui.run({ do: 'newClip', name: 'Slip' })
  const [x, y, z] = await placeAt(FOOT, 0)
  await key(FOOT, 0, [x, y, z])
  await key(FOOT, 1, [x + 0.05, y, z])
  await key('leftArm.target', 0, [0.3, 1.1, 0.2])
  await key('leftArm.target', 1, [0.3, 1.4, 0.2])

  await ui.open('Check')
  await ui.press('checkClip')
  await ui.untilShown('fault0')
  await picture('faults')
  await ui.press('fault0')
  const shown = await ui.page.evaluate(() => window.bunraku.pose().controls['leftLeg.target'].position)
  expect(shown[0] - x).toBeGreaterThan(0.04)
  await ui.press('lockFeet')
  await expect.poll(async () => apart(await placeAt(FOOT, 0), await placeAt(FOOT, 1))).toBeLessThan(0.002)

  await ui.open('Clips', 'Edit')
  await picture('clip edits')
  await ui.press('mirrorClip', 'closeLoop')
  expect((await placeAt('rightArm.target', 0.5))[1]).toBeCloseTo(1.25, 1)
  const seam = async () => apart(await placeAt('rightArm.target', 0), await placeAt('rightArm.target', 1))
  await expect.poll(seam).toBeLessThan(0.001)
}
