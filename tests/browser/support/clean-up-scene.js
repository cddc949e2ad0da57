import { holdsAndReaches } from '../../support/synthetic-take.js'
import { readSaved } from './headset-saved.js'
import { expect } from './studio.js'

const HAND = 'leftArm.target'

/** A trembling take is made raw, steadied again and turned into keys, and undo brings it back. */
export async function cleanUpAndReduce(ui) {
  const { times, raw, truthAt } = holdsAndReaches(1, { seconds: 3, scale: 0.5 })
  const inReach = (value, i) => value + [0.3, 1.2, 0.3][i % 3]
  const samples = { position: raw.map(inReach) }
  await ui.run(
    { do: 'newClip', name: 'Shaky' },
    { do: 'record', take: 'Take 1', control: HAND, times, samples, raw: samples },
  )
  const miss = () =>
    ui.page.evaluate(
      ([hand, times, truth]) => {
        const off = (time, i) =>
          window.bunraku.project.pose(time).controls[hand].position.map((at, axis) => at - truth[i][axis])
        return Math.hypot(...times.flatMap(off)) / Math.sqrt(times.length)
      },
      [HAND, times, times.map((time) => truthAt(time).map(inReach))],
    )
  expect(await miss()).toBeLessThan(0.0005)

  await ui.open('Takes', 'Clean-up')
  await ui.slide('cleanUpSteady', -1)
  expect(await miss()).toBeGreaterThan(0.001)
  await ui.press('cleanUpUsual')
  expect(await miss()).toBeLessThan(0.0005)
  await ui.picture('clean-up')

  await ui.open('Takes', 'Reduce')
  await ui.type('reduceTolerance', '2')
  await ui.picture('reduce')
  await ui.press('turnIntoKeys')
  await expect.poll(() => readSaved(ui.page)).toMatchObject({ keyed: [HAND], spans: [] })
  expect(await miss()).toBeLessThan(0.002)
  await ui.transport('undo')
  expect((await readSaved(ui.page)).spans).toHaveLength(1)
}
