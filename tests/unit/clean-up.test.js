import { Quaternion } from 'three'
import { describe, expect, test } from 'vitest'
import { DEFAULT_CLEAN_UP } from '../../src/commands/clean-up.ts'
import { cleaningSamples } from '../../src/curves/clean-up.ts'
import { Steadier } from '../../src/curves/steadier.ts'
import { Assets } from '../../src/document/assets.ts'
import { open } from '../../src/index.ts'
import { finished } from '../../src/math/work.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { degreesApart, expectNear, NO_TURN, plus, remember, steps, vector } from '../support/puppets.js'
import { FOOT, HAND, metresApart } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'
import { errorsOf, holdsAndReaches, randomOf } from '../support/synthetic-take.js'

const cleaned = ({ times, raw }, settings, width = 3) =>
  finished(
    cleaningSamples({ times, values: raw, width, startsWith: 'grab', endsWith: 'release' }, [], {
      ...DEFAULT_CLEAN_UP,
      ...settings,
    }),
  )

function steadied({ times, raw }) {
  const steadier = new Steadier()
  steadier.restartAt(raw.slice(0, 3), NO_TURN)
  return times.flatMap((time, i) => {
    steadier.follow(raw.slice(i * 3, i * 3 + 3), NO_TURN, time - (times[i - 1] ?? time))
    return [...steadier.position]
  })
}

describe('holds and quick reaches, with 1.5 mm of noise an axis', () => {
  test.each([
    ['at 72 Hz', 60, {}],
    ['at uneven times', 15, { unevenness: 0.8 }],
    ['five times as large, as on a small stage', 15, { scale: 5 }],
  ])('%s: holds are within 0.6 mm RMS, and all within 4 mm, with no lag', (_, seeds, options) => {
    const { scale = 1 } = options
    for (let seed = 1; seed <= seeds; seed++) {
      const take = holdsAndReaches(seed, options)
      const { holdRms, worst, lag } = errorsOf(take, cleaned(take))
      expect(holdRms / scale).toBeLessThan(0.6)
      expect(worst / scale).toBeLessThan(4)
      expect(Math.abs(lag)).toBeLessThan(0.7)
    }
  })

  test('the live filter does worse on every count', () => {
    const take = holdsAndReaches(1)
    const [live, after] = [errorsOf(take, steadied(take)), errorsOf(take, cleaned(take))]
    for (const figure of ['holdRms', 'worst', 'lag']) expect(live[figure]).toBeGreaterThan(2 * Math.abs(after[figure]))
  })

  test('rotations of either sign, and values, lose most of their noise too', () => {
    const { times, raw, truthAt } = holdsAndReaches(2)
    const turn = (point) =>
      new Quaternion().setFromAxisAngle(vector(point).normalize(), 6 * Math.hypot(...point)).toArray()
    const pointAt = (i) => raw.slice(i * 3, i * 3 + 3)
    const rms = (miss) => Math.hypot(...times.map(miss))
    const turns = times.flatMap((_, i) =>
      turn(plus(pointAt(i), [0.1, 0, 0])).map((number) => (i % 3 ? number : -number)),
    )
    const turnMiss = (all) =>
      rms((time, i) => degreesApart(all.slice(i * 4, i * 4 + 4), turn(plus(truthAt(time), [0.1, 0, 0]))))
    expect(turnMiss(cleaned({ times, raw: turns }, {}, 4))).toBeLessThan(0.3 * turnMiss(turns))
    const degrees = times.map((_, i) => 200 * pointAt(i)[0])
    const valueMiss = (all) => rms((time, i) => all[i] - 200 * truthAt(time)[0])
    expect(valueMiss(cleaned({ times, raw: degrees }, {}, 1))).toBeLessThan(0.35 * valueMiss(degrees))
  })

  test('a performance with no noise is left alone, and so is any with no strength', () => {
    const largestChange = (take, settings) =>
      Math.max(...cleaned(take, settings).map((value, i) => Math.abs(value - take.raw[i])))
    expect(largestChange(holdsAndReaches(3, { noise: 0 }))).toBeLessThan(1e-6)
    expect(largestChange(holdsAndReaches(3), { strength: 0, twitchSeconds: 0 })).toBeLessThan(1e-6)
  })
})

const HOME = [0.3, 1.2, 0.3]
const { normal } = randomOf(7)
const noisy = (point) => point.map((at) => at + 0.0015 * normal())
function recording(path, { times = steps(0, 2, 144), control = HAND, ...fields } = {}) {
  const position = times.flatMap(path)
  return { do: 'record', take: 'One', control, times, samples: { position }, raw: { position }, ...fields }
}
const cleanUp = (fields) => ({ do: 'cleanUp', take: 'One', ...fields })
const handAt = (project, time) => project.pose(time).controls[HAND].position
const spansOf = ({ document }) => document.clips[0].parts[0].layers[0].spans

test('the jerk of a grab and of a release is held still, unless that is turned off', async () => {
  const jerk = (time) => (time < 0.1 ? Math.sin(time * 10 * Math.PI) : Math.max(time - 1.9, 0) * 10)
  const project = await editedPuppet([recording((time) => noisy(plus(HOME, [0.015 * jerk(time), 0, 0]))), cleanUp()])
  for (const time of [0, 0.05, 0.1, 1.95, 2]) expectNear(handAt(project, time), HOME, 0.004)
  project.run([cleanUp({ twitchSeconds: 0 })])
  for (const time of [0.05, 2]) expect(metresApart(handAt(project, time), HOME)).toBeGreaterThan(0.008)
})

test('a trim makes a cut, beside which a quick move stays, and a reversed take is cleaned up as its mirror', async () => {
  const quick = (time, at) => 0.025 * Math.min(Math.max((time - at) / 0.07, 0), 1)
  const placeAt = (time) => plus(HOME, [quick(time, 0) + quick(time, 0.93), 0, 0])
  const project = await editedPuppet([recording(placeAt), { do: 'trimClip', to: 1 }, cleanUp({ strength: 0 })])
  expect(spansOf(project)[0]).toMatchObject({ startsWith: 'grab', endsWith: 'cut' })
  expectNear(handAt(project, 1), placeAt(1), 0.002)
  // The knock of the grab is still spread out.
  expectNear(handAt(project, 0.07), HOME, 0.003)
  const times = [0, 0.07, 0.3, 0.95, 1]
  const places = times.map((time) => handAt(project, time))
  project.run([{ do: 'reverseClip' }, cleanUp({ strength: 0.01 })])
  expect(spansOf(project)[0]).toMatchObject({ startsWith: 'cut', endsWith: 'grab' })
  for (const [i, time] of times.entries()) expectNear(handAt(project, 1 - time), places[i], 2e-4)
})

test('one brisk move in a short take is not taken for noise, and real noise in one still is', () => {
  for (const count of [12, 16, 18, 22, 30, 50])
    for (const lead of [1, 3, 6]) {
      const times = steps(0, count * 0.05, count)
      const turnAt = (_, i) => turnAbout([0, 0, 1], 30 * Math.min(Math.max((i - lead) / 4, 0), 1))
      const turns = cleaned({ times, raw: times.flatMap(turnAt) }, {}, 4)
      for (const i of times.keys()) expect(degreesApart(turns.slice(i * 4, i * 4 + 4), turnAt(0, i))).toBeLessThan(0.1)
    }
  const times = steps(0, 0.5, 36)
  const raw = times.flatMap(() => noisy([0, 0, 0]))
  expect(Math.hypot(...cleaned({ times, raw }))).toBeLessThan(0.5 * Math.hypot(...raw))
})

test('a control that is let go in mid-swing keeps its swing', async () => {
  for (const phase of steps(0, 3, 6)) {
    const swing = (time) => plus(HOME, [0.05 * Math.sin(6 * time + phase), 0, 0])
    const project = await editedPuppet([recording(swing), cleanUp()])
    for (const time of [0, 2]) expectNear(handAt(project, time), swing(time), 1e-4)
  }
})

test('a gap is bridged along the motion, stays marked, and can be made straight again', async () => {
  const circle = (time) => plus(HOME, [0.1 * Math.cos(4 * time), 0.1 * Math.sin(4 * time), 0])
  const gaps = [{ from: 1, to: 1.25 }]
  const times = steps(0, 2, 144).filter((time) => time <= 1 || time >= 1.25)
  const project = await editedPuppet([recording((time) => noisy(circle(time)), { times, gaps }), cleanUp()])
  expectNear(handAt(project, 1.125), circle(1.125), 0.004)
  const { times: filled } = spansOf(project)[0]
  project.run([cleanUp({ curvesGaps: false })])
  expectNear(
    handAt(project, 1.125),
    vector(circle(1))
      .lerp(vector(circle(1.25)), 0.5)
      .toArray(),
    0.004,
  )
  expect(spansOf(project)[0]).toMatchObject({ gaps, times: filled })
})

test('softening rounds a corner with no lag or overshoot, and keeps the ends', async () => {
  const stepUp = (time) => plus(HOME, [0.05 * time, Math.sign(time - 1) * 0.05, 0])
  const project = await editedPuppet([recording(stepUp), cleanUp({ softenSeconds: 0.1 })])
  for (const time of [0, 1, 2]) expectNear(handAt(project, time), stepUp(time), 1e-5)
  const heights = steps(0, 2, 40).map((time) => handAt(project, time)[1])
  expect(heights).toEqual(heights.toSorted((a, b) => a - b))
  expect(heights[21] - HOME[1]).toBeLessThan(0.03)
})

test('settings are for a take or one control, are saved, and give the same poses when they are set back', async () => {
  const still = () => noisy(HOME)
  const project = await editedPuppet([recording(still), recording(still, { control: FOOT }), cleanUp({ strength: 2 })])
  const expectAsBefore = remember(project, [0, 0.7, 2], 1e-12)
  project.run([cleanUp({ control: FOOT, softenSeconds: 0.1 })])
  expect(spansOf(project).map(({ cleanUp }) => [cleanUp.strength, cleanUp.softenSeconds])).toEqual([
    [2, 0],
    [2, 0.1],
  ])
  const reopened = await open('saved.bunraku', await project.export('bunraku'))
  reopened.run([cleanUp({ softenSeconds: 0 })])
  expectAsBefore(reopened)
  for (const strength of steps(0, 1, 5)) project.run([cleanUp({ strength })])
  for (let step = 0; step < 7; step++) project.undo()
  expectAsBefore()
})

test.each([[[1]], [[1, 1]], [[0, 0.01, 0.02]], [[...steps(0, 1, 72), 1, 1, 1.01]]])(
  'a take with the times %# is cleaned up to finite values',
  async (times) => {
    const project = await editedPuppet([recording(() => noisy(HOME), { times }), cleanUp({ softenSeconds: 0.05 })])
    expectNear(handAt(project, 1), HOME, 0.01)
  },
)

test('a wrong take, control or setting is refused', async () => {
  const project = await editedPuppet([recording(() => HOME)])
  expect(() => project.run([cleanUp({ take: 'Two' })])).toThrow('There is no take "Two"')
  expect(() => project.run([cleanUp({ control: FOOT })])).toThrow(`has nothing of ${FOOT}`)
  expect(() => project.run([cleanUp({ strength: -1 })])).toThrow('"strength" must be a number from 0 to 4')
})

test('only the last few results of cleaning up one track are kept, and the others are made again', () => {
  const assets = new Assets()
  assets.addSamples(new Float32Array(1), 'raw')
  const made = []
  const ids = steps(0, 9, 9).map((value) =>
    assets.addDerivedSamples('raw', `${value}`, function* () {
      yield made.push(value)
      return Float32Array.of(value)
    }),
  )
  for (const id of [...ids, ids[8], ids[9]]) assets.samples(id)
  expect(made).toHaveLength(10)
  expect([...assets.samples(ids[2])]).toEqual([2])
  expect(made).toHaveLength(11)
})
