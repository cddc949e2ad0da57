import { describe, expect, it } from 'vitest'
import { open } from '../../src/index.ts'
import { expectNear, expectSamePose, key, openPuppet, plus, remember, steps, take } from '../support/puppets.js'
import { metresApart, placeOf, TAILED } from '../support/scenes.js'
import { ADDITIONS, human, seededRandom, turnAbout } from '../support/skeletons.js'

const FIGURE = ADDITIONS['a tail'](human({ fingers: 0 }))
const TIP = 'tail6'
const spring = (fields) => ({ do: 'addSpring', first: 'tail0', ...fields })
/** Root steps half a metre to the side, and stays. */
const STEP = [key('root', 0, { position: [0, 0, 0] }), key('root', 0.4, { position: [0.5, 0, 0] }), key('root', 8, {})]
const swaying = (seconds, hertz = 1) =>
  take('Sway', 'root', [0, seconds], (time) => [0.2 * Math.sin(2 * Math.PI * hertz * time), 0, 0])

/** The same clip with and without the spring. */
async function pairWith(commands, settings, options) {
  const [sprung, plain] = await Promise.all([0, 1].map(() => openPuppet({ figure: FIGURE, ...options })))
  sprung.run([...commands, spring(settings)])
  plain.run(commands)
  const lagAt = (time, joint = TIP) => placeOf(sprung, joint, time).map((x, i) => x - placeOf(plain, joint, time)[i])
  return { sprung, plain, lagAt }
}

describe('a spring', () => {
  it.each([{}, { scale: [100, 100, 100], turn: turnAbout([1, 0, 0], 90) }, { scale: [-1, 1, 1] }])(
    'trails, overshoots and settles, and keeps its lengths (%j)',
    async (armature) => {
      const { sprung, plain, lagAt } = await pairWith(STEP, {}, armature)
      expectSamePose(sprung.pose(0), plain.pose(0), 1e-7)
      expect(lagAt(0.15)[0]).toBeLessThan(-0.02)
      expect(lagAt(0.45)[0]).toBeGreaterThan(0.02)
      expectSamePose(sprung.pose(5), plain.pose(5), 1e-6)
      const lengthIn = (project) => metresApart(placeOf(project, 'tail3', 0.45), placeOf(project, 'tail4', 0.45))
      expect(lengthIn(sprung)).toBeCloseTo(lengthIn(plain), 6)
      expectNear(lagAt(0.45, 'hand.L'), [0, 0, 0], 1e-12)
    },
  )

  it('swings less when stiff or light, and for less long when damped', async () => {
    const most = async (settings, from, to) => {
      const { lagAt } = await pairWith(STEP, settings)
      return Math.max(...steps(from, to, 8).map((time) => Math.hypot(...lagAt(time))))
    }
    const usual = await most({}, 0, 1)
    expect(await most({ stiffness: 0.9 }, 0, 1)).toBeLessThan(usual / 4)
    expect(await most({ weight: 0.3 }, 0, 1)).toBeLessThan(usual / 2)
    expect(await most({ damping: 1 }, 1, 2)).toBeLessThan((await most({ damping: 0 }, 1, 2)) / 4)
  })

  it('leaves an unmoving character exactly at rest, and with gravity hangs still from the first frame', async () => {
    const { sprung, plain, lagAt } = await pairWith([key('root', 2, {})])
    for (const time of [0, 1.23, 50]) expect(sprung.pose(time).joints).toEqual(plain.pose(time).joints)
    sprung.run([{ do: 'setSpring', joint: 'tail3', gravity: 1 }])
    expect(lagAt(0)[1]).toBeLessThan(-0.01)
    expectNear(lagAt(1.23), lagAt(0), 1e-9)
  })

  it('gives the same pose whatever came before, and once saved, anywhere in ten minutes', async () => {
    const { sprung } = await pairWith([swaying(600, 0.7001)], { damping: 0 })
    const random = seededRandom(3)
    const times = [...steps(299.4, 300.6, 12), ...steps(0, 1, 7).map(() => 600 * random())]
    const poses = times.map((time) => sprung.pose(time).joints)
    const reopened = await open('again.bunraku', await sprung.export('bunraku'))
    for (const i of [...times.keys()].reverse()) expect(reopened.pose(times[i]).joints).toEqual(poses[i])
  })

  it('does not jump from one checkpoint to the next', async () => {
    const { lagAt } = await pairWith([swaying(20.3, 0.45)], { stiffness: 0, damping: 0 })
    for (const time of steps(8, 11, 6)) expectNear(lagAt(time - 1e-7), lagAt(time + 1e-7), 2e-4)
  })

  it.each([0, 1.5])('has no seam in a loop that travels %f m', async (metres) => {
    const lap = take('Lap', 'root', [0, 1.05], (time) => [
      0.2 * Math.sin((2 * Math.PI * time) / 1.05),
      0,
      (metres * time) / 1.05,
    ])
    const { lagAt } = await pairWith([lap])
    expect(Math.hypot(...lagAt(0))).toBeGreaterThan(0.02)
    expectNear(lagAt(0), lagAt(1.05), 2e-4)
  })

  it('keeps a flat puppet flat, and a joint within its limit', async () => {
    const diagonal = [key('root', 0, { position: [0, 0, 0] }), key('root', 0.4, { position: [0.5, 0, 0.5] })]
    const { sprung, lagAt } = await pairWith([{ do: 'setRig', flat: true }, ...diagonal])
    expect(Math.abs(lagAt(0.15)[0])).toBeGreaterThan(0.005)
    expect(lagAt(0.15)[2]).toBeCloseTo(0, 7)
    const limit = { kind: 'hinge', axis: [1, 0, 0], minDegrees: 0, maxDegrees: 0 }
    sprung.run([
      { do: 'setRig', flat: false },
      ...steps(0, 6, 6).map((i) => ({ do: 'setJoint', joint: `tail${i}`, limit })),
    ])
    expectNear(lagAt(0.15), [0, 0, 0], 1e-5)
  })

  it('goes along with a held root, swing and all', async () => {
    const { sprung } = await pairWith(STEP)
    const [x, y, z] = placeOf(sprung, TIP, 0.45)
    const player = sprung.player()
    player.hold('root', [3, 0, 0], turnAbout([0, 1, 0], 180))
    player.evaluate(0.45)
    expectNear(player.jointPosition(TIP, []), [3 - (x - 0.5), y, -z])
  })

  it('is in the export of an imported clip that is otherwise untouched', async () => {
    const { sprung, lagAt } = await pairWith([], { stiffness: 0.1 }, { sway: true })
    const exported = await open('out.glb', await sprung.export('glb'))
    expect(Math.hypot(...lagAt(0.25))).toBeGreaterThan(0.005)
    for (const time of [0.25, 1.2]) expectNear(placeOf(exported, TIP, time), placeOf(sprung, TIP, time), 0.0015)
  })

  it('stays on its joints when the skeleton changes', async () => {
    const { sprung, lagAt } = await pairWith(STEP)
    const before = lagAt(0.45)
    sprung.run([{ do: 'addBone', name: 'horn', parent: 'head', position: plus(placeOf(sprung, 'head'), [0, 0.3, 0]) }])
    expectNear(lagAt(0.45), before)
    sprung.run([{ do: 'deleteBone', joint: 'tail0' }])
    expect(lagAt(0.45)[0]).toBeGreaterThan(0.01)
  })

  it('is removed, undone, and refused where it makes no sense', async () => {
    const { sprung, plain } = await pairWith(STEP, { last: 'tail4' }, { figure: TAILED })
    const expectSprung = remember(sprung, [0.45])
    const refusals = [
      [spring({ first: 'tail4' }), /tail4 is on a spring already/],
      [spring({ first: 'tail6', last: 'head' }), /does not lie under/],
      [spring({ first: 'head', stiffness: 2 }), /from 0 to 1/],
      [spring({ chain: 'leftArm' }), /either/],
      [{ do: 'setSpring', joint: 'head', weight: 0 }, /on no spring/],
    ]
    for (const [command, message] of refusals) expect(() => sprung.run([command])).toThrow(message)
    sprung.run([{ do: 'removeSpring', joint: 'tail2' }])
    expectSamePose(sprung.pose(0.45), plain.pose(0.45))
    sprung.undo()
    expectSprung()
  })
})
