import { puppetFile } from '../../support/puppets.js'
import { expect } from './studio.js'

/** The first actor has just been given the clip "walk". */
export async function copyToAnotherCharacter({ page, open, press }) {
  const clip = () => page.evaluate(() => window.bunraku.project.inspect().clip)
  const travelOfFirst = () =>
    page.evaluate(() => {
      const [from, to] = [0, 1].map((time) => window.bunraku.project.pose(time).controls.hips.position[2])
      return to - from
    })
  expect(await travelOfFirst()).toBeGreaterThan(0.6)
  await page.evaluate((bytes) => window.bunraku.project.add('friend.glb', bytes), puppetFile().glb())
  await open('Clips', 'Retarget')
  await press('retargetInPlace')
  await press('retargetOnto0')
  await expect.poll(clip).toBe('walk on friend')
  await press('retargetOnto0')
  await expect.poll(clip).toMatch(/^walk on friend on /)
  expect(Math.abs(await travelOfFirst())).toBeLessThan(0.01)
}
