// A looping walk, from an empty clip to a finished one, by either device alone.
import { apart } from './desk.js'
import { readSaved } from './headset-saved.js'
import { expect } from './studio.js'

export const WALK = 'a looping walk is performed in passes, smoothed, reduced, locked and edited on its path'
const SECONDS = 2
const STRIDE = 0.3
const SWINGS = { leftLeg: [0.35, 0.9], rightLeg: [1, 1.55] }

const eased = (share) => (1 - Math.cos(Math.PI * Math.min(Math.max(share, 0), 1))) / 2
const stepOf =
  ([from, to]) =>
  (time) => {
    const share = eased((time - from) / (to - from))
    return [0, 0.12 * Math.sin(Math.PI * share), STRIDE * share]
  }
const travel = (time) => (STRIDE * time) / SECONDS
const swingOf = (sign) => (time) => [0, 0, travel(time) + sign * 0.12 * Math.sin(Math.PI * time)]

/** How far each control is carried from where it is taken. */
const PASSES = {
  hips: (time) => [0, -0.015 * Math.sin(Math.PI * time) ** 2, travel(time)],
  'leftLeg.target': stepOf(SWINGS.leftLeg),
  'rightLeg.target': stepOf(SWINGS.rightLeg),
  'leftArm.target': swingOf(-1),
  'rightArm.target': swingOf(1),
}

const plus = (point, offset) => point.map((value, axis) => value + offset[axis])

/** `perform(start, placeAt, seconds)` takes hold at `start`, and follows `placeAt(time)` until the clip has run that long. */
export async function walkScene(ui, perform) {
  const placeOf = async (control, time = 0) => (await ui.poseAt(time)).controls[control].position
  await ui.open('Clips')
  await ui.press('newClip')
  const crouched = async (control, offset) => ui.carry(await placeOf(control), plus(await placeOf(control), offset))
  await crouched('hips', [0, -0.06, 0])
  for (const hand of ['leftArm.target', 'rightArm.target']) await crouched(hand, [0, -0.35, 0])

  for (const [control, offsetAt] of Object.entries(PASSES)) {
    const start = await placeOf(control)
    await ui.transport('record')
    await perform(start, (time) => plus(start, offsetAt(time)), SECONDS + 0.2)
    await ui.transport('record')
  }
  expect((await readSaved(ui.page)).spans.map(({ control }) => control)).toEqual(Object.keys(PASSES))

  await ui.open('Takes', 'Clean-up')
  await ui.press('cleanUpAllTakes')
  await ui.type('cleanUpSoften', '0.05')
  await ui.open('Takes', 'Reduce')
  await ui.press('turnIntoKeys')
  await expect.poll(async () => (await readSaved(ui.page)).spans).toEqual([])
  await ui.seek(SECONDS)
  await ui.open('Clips', 'Edit')
  await ui.press('trimEnd', 'closeLoop')
  await ui.open('Check')
  await ui.press('lockFeet')
  await expect.poll(async () => (await readSaved(ui.page)).layers.at(-1).role).toBe('lock')

  const { layers } = await readSaved(ui.page)
  const tracks = layers
    .filter(({ role }) => !role)
    .flatMap((layer) => layer.tracks)
    .filter(({ channel }) => channel === 'position')
  expect(Math.max(...tracks.map(({ keys }) => keys.length))).toBeLessThan(30)
  const { keys } = tracks.findLast(({ control, keys }) => control === 'leftArm.target' && keys.length > 2)
  const [{ time }] = keys.toSorted((a, b) => Math.abs(a.time - 1.5) - Math.abs(b.time - 1.5))
  await ui.seek(0)
  await ui.touch('leftArm.target')
  await ui.open('Keys', 'Paths')
  await ui.press('showPath')
  const keyed = await placeOf('leftArm.target', time)
  await ui.carry(keyed, plus(keyed, [0, 0.1, 0]))
  expect((await placeOf('leftArm.target', time))[1] - keyed[1]).toBeGreaterThan(0.07)
  await ui.picture('walk')
  await expectPlantedAndSeamless(ui)
}

async function expectPlantedAndSeamless(ui) {
  const FRAMES = 30 * SECONDS
  const poses = await ui.page.evaluate(
    (count) => Array.from({ length: count + 1 }, (_, frame) => window.bunraku.project.pose(frame / 30).joints),
    FRAMES,
  )
  const [{ chains, hips }] = (await ui.inspect()).actors
  for (const leg of Object.keys(SWINGS)) {
    const foot = chains.find(({ name }) => name === leg).joints.at(-1)
    const places = poses.map((pose) => pose[foot].position)
    expect(places[FRAMES][2] - places[0][2], `${leg} takes a step`).toBeGreaterThan(0.7 * STRIDE)
    // It stands at each end of the clip, for as long as it keeps its height. A performer's timing is never exact.
    for (const fromEnd of [places, places.toReversed()]) {
      const planted = fromEnd.slice(
        0,
        fromEnd.findIndex(([, y]) => Math.abs(y - fromEnd[0][1]) > 0.0005),
      )
      expect(planted.length, `${leg} stands`).toBeGreaterThan(3)
      expect(Math.max(...planted.map((place) => apart(place, planted[0]))), `${leg} slides`).toBeLessThan(0.002)
    }
  }
  // The walk travels, so the next lap begins where the hips have got to.
  const lap = poses[FRAMES][hips].position.map((value, axis) =>
    axis === 1 ? 0 : value - poses[0][hips].position[axis],
  )
  const joints = Object.keys(poses[0])
  for (const joint of joints.slice(joints.indexOf(hips))) {
    const places = poses.slice(0, FRAMES).map((pose) => pose[joint].position)
    const steps = places.slice(1).map((place, frame) => apart(place, places[frame]))
    expect(apart(places.at(-1), plus(places[0], lap)), `the seam of ${joint}`).toBeLessThanOrEqual(Math.max(...steps))
  }
}
