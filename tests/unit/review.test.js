import { expect, test } from 'vitest'
import { expectNear, key, openPuppet, plus, take } from '../support/puppets.js'
import { FOOT, HAND, placeOf, prop, solveMode } from '../support/scenes.js'
import { dog } from '../support/skeletons.js'
import { performedWalk, seamOf, worstSlide } from '../support/walks.js'

const faultsOf = (project) => project.check().faults
const LOCK = { do: 'lockFeet' }

test('a clean walk has no faults, whether it travels or is on the spot', async () => {
  expect((await performedWalk()).project.check()).toMatchObject({ faults: [], inPlace: [] })
  const { faults, inPlace } = (await performedWalk({ isOnTheSpot: true })).project.check()
  expect(faults).toEqual([])
  expect(inPlace[0].metresPerSecond).toBeCloseTo(0.6, 2)
})

test('a slide is reported by joint, time and size, and so are feet that are dragged along', async () => {
  const { project } = await performedWalk({ drift: 0.05 })
  const slide = faultsOf(project).find(({ from }) => Math.abs(from - 0.8) < 0.06)
  expect(slide).toMatchObject({ kind: 'slide', joint: 'foot.L', control: 'leftLeg.target' })
  expect(slide.size).toBeCloseTo(0.05, 2)

  const dragged = await openPuppet()
  dragged.run([key('root', 0, { position: [0, 0, 0], tween: 'linear' }), key('root', 1, { position: [0, 0, 1.5] })])
  expect(faultsOf(dragged).map(({ kind, size }) => [kind, size.toFixed(2)])).toEqual(Array(2).fill(['slide', '1.50']))
})

test('a jump is a pop and a quick reach is not; a gap and a sunken foot are listed', async () => {
  const project = await openPuppet()
  const [hand, foot] = [[0.3, 1.2, 0.2], placeOf(project, 'foot.R')]
  project.run([
    key(HAND, 0.5, { position: hand, tween: 'step' }),
    key(HAND, 1, { position: plus(hand, [0, 0.1, 0]) }),
    key(HAND, 1.5, { position: plus(hand, [0, 0.1, 0]) }),
    key(HAND, 1.75, { position: plus(hand, [0, 0.5, 0]) }),
    { ...take('Nod', 'head', [0, 3], () => [0, 0, 0, 1], 'rotation'), gaps: [{ from: 0.2, to: 0.45 }] },
    key('hips', 0, { position: plus(project.pose(0).controls.hips.position, [0, -0.1, 0]) }),
    ...[0, -0.05, 0].map((y, i) => key('rightLeg.target', 2 + i / 2, { position: plus(foot, [0, y, 0]) })),
  ])
  const faults = faultsOf(project)
  expect(faults.map(({ kind, control, time }) => [kind, control, time.toFixed(2)])).toEqual([
    ['gap', 'head', '0.20'],
    ['pop', HAND, '1.00'],
    ['penetration', 'rightLeg.target', '2.50'],
  ])
  for (const [i, size] of [0.25, 0.1, 0.05].entries()) expect(faults[i].size).toBeCloseTo(size, 2)
})

test.each([
  ['a biped', {}],
  ['legs that are overstretched', { crouch: 0, stride: 0.9 }],
  ['a quadruped', { figure: dog(), stride: 0.3, crouch: 0.02 }],
  ['a walk on a box', { floor: 0.3 }, [prop('Stage', [0, 0.15, 0], { size: [2, 0.3, 6], ground: true })]],
])('locking stills the feet of %s, with no pop, and keeps the loop', async (_, options, commands = []) => {
  const { project, feet } = await performedWalk({ drift: 0.03, ...options })
  project.run(commands)
  const before = worstSlide(project, feet)
  expect(before).toBeGreaterThan(0.02)
  project.run([LOCK])
  expect(faultsOf(project)).toEqual([])
  expect(worstSlide(project, feet)).toBeLessThan(0.002)
  const { gap, jolt, otherJolts } = seamOf(project)
  expect(gap).toBeLessThan(1e-3)
  expect(jolt).toBeLessThan(otherJolts)
  project.run([{ do: 'unlockFeet' }])
  expect(worstSlide(project, feet)).toBe(before)
})

test('a leg in FK is locked too, and a clip in the air is refused', async () => {
  const { project, feet } = await performedWalk({ drift: 0.03 })
  project.run([{ do: 'convertChain', chain: 'leftLeg', mode: 'fk', from: 0.5, to: 1.5 }, LOCK, LOCK])
  expect(worstSlide(project, feet)).toBeLessThan(0.002)
  project.run([
    { do: 'newClip', name: 'Flight' },
    key('root', 1, { position: [0, 1, 0] }),
    solveMode('leftArm', 'fk', 0),
  ])
  expect(() => project.run([LOCK])).toThrow('nothing to lock')
})

test('keys that are set after locking outlast the locks', async () => {
  const { project } = await performedWalk({ drift: 0.03, crouch: 0 })
  project.run([LOCK])
  const lifted = plus(project.pose(1.6).controls[FOOT].position, [0, 0.05, 0])
  project.run([key(HAND, 0, { position: [0.3, 1.2, 0.2] }), key(FOOT, 1.6, { position: lifted })])
  expectNear(placeOf(project, 'foot.L', 1.6), lifted, 1e-5)
  project.run([{ do: 'unlockFeet' }])
  expect(placeOf(project, 'foot.L', 1.6)[1]).toBeCloseTo(lifted[1], 2)
  expectNear(placeOf(project, 'hand.L'), [0.3, 1.2, 0.2], 1e-5)
})

test('the locked feet of a walk on the spot go back at one even speed', async () => {
  const { project, feet } = await performedWalk({ isOnTheSpot: true })
  const shifted = (time, z) =>
    key(FOOT, time, { position: plus(project.pose(time).controls[FOOT].position, [0, 0, z]) })
  project.run([shifted(0.8, 0), shifted(1.1, 0.02), shifted(1.4, 0)])
  expect(worstSlide(project, feet, 0.6)).toBeGreaterThan(0.015)
  project.run([LOCK])
  expect(worstSlide(project, feet, 0.6)).toBeLessThan(0.002)
})

test('the step across the seam of a closed loop is moved at both ends', async () => {
  const { project } = await performedWalk({ drift: 0.03 })
  project.run([{ do: 'closeLoop' }, LOCK])
  const [first, last] = [0.1, 1.9].map((time) => placeOf(project, 'foot.L', time))
  project.run([key(FOOT, 0.1, { position: plus(first, [0.1, 0, 0]) })])
  expectNear(placeOf(project, 'foot.L', 1.9), plus(last, [0.1, 0, 0]), 1e-3)
  expect(seamOf(project).gap).toBeLessThan(1e-3)
  expect([...faultsOf(project), ...project.inspect().warnings]).toEqual([])
})

test('a running foot that comes down and goes up with no pause is stilled while it touches', async () => {
  const project = await openPuppet()
  const { controls } = project.pose(0)
  const moved = (control, offset) => plus(controls[control].position, offset)
  project.run([
    key('hips', 0, { position: moved('hips', [0, -0.1, 0]) }),
    key('rightLeg.target', 0, { position: moved('rightLeg.target', [0, 0.2, 0]) }),
    take('Touch', FOOT, [0, 0.6], (time) => moved(FOOT, [0, 0.7 * Math.abs(time - 0.3), 0.4 * time])),
  ])
  const slide = () => placeOf(project, 'foot.L', 0.35)[2] - placeOf(project, 'foot.L', 0.25)[2]
  expect(slide()).toBeCloseTo(0.04, 2)
  project.run([LOCK])
  expect(Math.abs(slide())).toBeLessThan(0.003)
})

test('a lock is shortened where bringing a hovering foot down would push its next step through the floor', async () => {
  const project = await openPuppet()
  const { hips, [FOOT]: foot } = project.pose(0).controls
  const share = (time, from, to) => (1 - Math.cos(Math.PI * Math.min(Math.max((time - from) / (to - from), 0), 1))) / 2
  const scuff = (time) => [
    0.04 * Math.min(time, 1),
    0.04 * (1 - share(time, 1, 1.12)) + 0.1 * share(time, 1.15, 1.5),
    0.3 * share(time, 0.95, 1.5),
  ]
  project.run([
    key('hips', 0, { position: plus(hips.position, [0, -0.1, 0]) }),
    take('Scuff', FOOT, [0, 1.5], (time) => plus(foot.position, scuff(time))),
  ])
  expect(faultsOf(project).map(({ kind }) => kind)).toEqual(['slide'])
  project.run([LOCK])
  expect(faultsOf(project)).toEqual([])
})
