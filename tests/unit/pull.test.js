import { expect, test } from 'vitest'
import { degreesApart, expectNear, key, openPuppet, quaternion, remember, steps, take } from '../support/puppets.js'
import { expectSameTurn, metresApart, pin, placeOf, puppetWith, turnOf } from '../support/scenes.js'
import { rope, turnAbout } from '../support/skeletons.js'

const figure = rope(6)
const rest = await openPuppet({ figure })
const unchained = rest.inspect().actors[0].chains.map(({ name }) => ({ do: 'removeChain', name }))
const setIk = (link, ik) => ({ do: 'setJoint', joint: `link${link}`, ik })
const moveJoint = (link, time, fields) => ({ do: 'moveJoint', joint: `link${link}`, time, ...fields })
const ropeWith = (links, ...commands) =>
  puppetWith([...unchained, ...links.map((link) => setIk(link, true)), ...commands], { figure })
const degreesTurned = (project, link) => degreesApart(turnOf(project, `link${link}`), turnOf(rest, `link${link}`))
const [ASIDE, ACROSS] = [
  [0.25, 0.65, 0.1],
  [-0.2, 0.6, 0.2],
]

test('with IK off, a joint takes only its children along', async () => {
  const project = await ropeWith([], moveJoint(3, 0, { position: [0.1, 0.6, 0], rotation: turnAbout([0, 0, 1], -90) }))
  expectNear(placeOf(project, 'link2'), placeOf(rest, 'link2'))
  expectSameTurn(turnOf(project, 'link2'), turnOf(rest, 'link2'))
  expectNear(placeOf(project, 'link5'), [0.5, 0.6, 0])
})

test('moving a joint draws its parents along, up to one with IK off', async () => {
  const project = await ropeWith([1, 2, 3, 4], moveJoint(4, 0, { position: ASIDE }))
  expectNear(placeOf(project, 'link4'), ASIDE, 1e-5)
  expectNear(placeOf(project, 'link1'), placeOf(rest, 'link1'))
  expect(degreesTurned(project, 0)).toBeLessThan(1e-4)
  for (const link of [1, 2, 3, 4])
    expect(metresApart(placeOf(project, `link${link}`), placeOf(project, `link${link + 1}`))).toBeCloseTo(0.2, 6)
})

test('turning a joint shares the turn with its parents', async () => {
  const project = await ropeWith([0, 2, 3, 4], moveJoint(4, 0, { rotation: turnAbout([1, 0, 1], 60) }))
  for (const [link, degrees] of [0, 0, 20, 40, 60, 60].entries())
    expect(degreesTurned(project, link)).toBeCloseTo(degrees, 3)
})

test('a joint lands as it is both moved and turned', async () => {
  const rotation = turnAbout([0, 1, 1], 50)
  const project = await ropeWith([1, 2, 3, 4], moveJoint(4, 0, { position: ASIDE, rotation }))
  expectNear(placeOf(project, 'link4'), ASIDE, 1e-5)
  expectSameTurn(
    turnOf(project, 'link4'),
    quaternion(rotation)
      .multiply(quaternion(turnOf(rest, 'link4')))
      .toArray(),
  )
})

test('a parent that is keyed itself stays put', async () => {
  const project = await ropeWith(
    [0, 1, 2, 3, 4, 5],
    moveJoint(2, 0, { position: [0.1, 0.35, 0] }),
    moveJoint(5, 0, { position: ASIDE }),
  )
  expectNear(placeOf(project, 'link2'), [0.1, 0.35, 0], 1e-5)
  expectNear(placeOf(project, 'link5'), ASIDE, 1e-5)
})

const swinging = [moveJoint(4, 0, { position: ASIDE }), moveJoint(4, 1, { position: ACROSS })]
test.each([
  ['keys', swinging],
  ['a take', [take('One', 'pull:link4', [0, 1], (time) => [0.25 - 0.4 * time, 0.65, 0.1])]],
  ['a pin', [key('root', 0), key('root', 1, { position: [0.1, 0.1, 0] }), pin('pull:link4', 0, 1)]],
])('switching IK on any joint of the run keeps what was animated by %s, in every clip', async (_, commands) => {
  for (const change of [setIk(4, false), setIk(2, false), setIk(0, true)]) {
    const project = await ropeWith([1, 2, 3, 4], ...commands)
    const expectUnchanged = remember(project, [...steps(0, 1, 4), 1.2, 2], 2e-3)
    project.run([{ do: 'newClip', name: 'Other' }, change, { do: 'useClip', name: 'Clip' }])
    expectUnchanged()
  }
})
