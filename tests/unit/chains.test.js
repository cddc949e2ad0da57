import { describe, expect, test } from 'vitest'
import { openFile } from '../../src/project/open.ts'
import {
  BUILDS,
  bendMode,
  degreesApart,
  degreesBetween,
  expectNear,
  jointsOf,
  key,
  limbIn,
  openPuppet,
  puppetFile,
  quaternion,
  remember,
  steps,
  vector,
} from '../support/puppets.js'
import {
  addChain,
  expectSameTurn,
  FOOT,
  fkKey,
  HAND,
  metresApart,
  pin,
  placeOf,
  puppetWith,
  setChain,
  solveMode,
  TAILED,
  turnOf,
} from '../support/scenes.js'
import { ADDITIONS, human, rope, turnAbout } from '../support/skeletons.js'

const ARM = ['upperarm.L', 'forearm.L', 'hand.L']
const LEG = ['thigh.L', 'shin.L', 'foot.L']
const rest = await openPuppet()
const reach = key(HAND, 0, { position: [0.3, 1.25, 0.3] })
const lift = key(FOOT, 0, { position: [0.09, 0.35, 0] })
const humanLimits = { do: 'setLimits', preset: 'human' }
const localTurn = (project, parent, joint) =>
  quaternion(turnOf(project, parent))
    .invert()
    .multiply(quaternion(turnOf(project, joint)))
    .toArray()

describe('an added chain', () => {
  test.each([
    ['simple', 'link0', ['link0', 'link2', 'link4']],
    ['arm', 'link2', ['link2', 'link3', 'link4']],
    ['leg', 'link1', ['link1', 'link2', 'link3', 'link4']],
    ['long', 'link0', ['link0', 'link1', 'link2', 'link3', 'link4']],
  ])('of type %s starts at rest, and reaches its target', async (type, first, joints) => {
    const project = await openPuppet({ figure: rope(6) })
    const expectUnchanged = remember(project, [0])
    const found = project.inspect().actors[0].chains.map(({ name }) => ({ do: 'removeChain', name }))
    project.run([...found, addChain('new', type, first, 'link4'), key('new.target', 0)])
    expect(jointsOf(project, 'new')).toEqual(joints)
    expectUnchanged()
    project.run([key('new.target', 0, { position: [0.15, 0.6, 0.1] })])
    expectNear(placeOf(project, 'link4'), [0.15, 0.6, 0.1], 1e-5)
  })

  test('on a thumb is solved after the arm that carries it', async () => {
    const project = await puppetWith([addChain('thumb', 'simple', 'digit0_0.L', 'digit0_2.L'), reach], {
      figure: human(),
    })
    const position = vector(placeOf(project, 'digit0_0.L'))
      .add(vector([0, -0.03, 0.02]))
      .toArray()
    project.run([key('thumb.target', 0, { position })])
    expectNear(placeOf(project, 'digit0_2.L'), position)
  })

  test('takes its keys, switches and pins with it when it is removed', async () => {
    const project = await puppetWith([reach, bendMode('leftArm', 'goal', 1), pin(HAND, 1, 2)])
    project.run([{ do: 'removeChain', name: 'leftArm' }, addChain('leftArm', 'arm', 'upperarm.L', 'hand.L')])
    remember(rest, [0, 1.5])(project)
    expect(project.inspect().clips[0].duration).toBe(0)
  })
})

describe('a bend constraint', () => {
  const kneeZ = (project) => limbIn(project.pose(0), LEG).bend.z
  const goalAt = (z) => [bendMode('leftLeg', 'goal', 0), key('leftLeg.goal', 0, { position: [0.09, 0.6, z] })]

  test.each([
    ['free', 1, 1, false],
    ['free', -1, -1, false],
    ['positive', 1, 1, false],
    ['positive', -1, 1, true],
    ['negative', -1, -1, false],
    ['negative', 1, -1, true],
  ])(
    'that is %s, with the goal at z = %d, bends the knee toward z = %d (warning: %s)',
    async (bend, goal, side, warns) => {
      const project = await openFile('puppet.glb', puppetFile().glb())
      project.run([lift, setChain('leftLeg', { bend }), ...goalAt(goal)])
      expect(side * kneeZ(project)).toBeGreaterThan(0.9)
      expectNear(placeOf(project, 'foot.L'), lift.position)
      const scene = project.newScene()
      scene.evaluateWithControls(0)
      expect(scene.actors[0].chains.find(({ chain }) => chain.name === 'leftLeg').swivel.isAgainstConstraint).toBe(
        warns,
      )
    },
  )

  test('that is negative bends the knee back without turning the thigh round', async () => {
    const project = await puppetWith([lift, setChain('leftLeg', { bend: 'negative' })])
    expect(kneeZ(project)).toBeLessThan(-0.9)
    expect(degreesApart(turnOf(project, 'thigh.L'), turnOf(rest, 'thigh.L'))).toBeLessThan(60)
  })
})

test('a soft limb is exact when bent, and eases toward straight', async () => {
  const project = await puppetWith([setChain('leftLeg', { softness: 0.2 })])
  const spans = steps(0.5, 1.2, 14).map((distance) => {
    project.run([key(FOOT, 0, { position: [0.09, 0.93 - distance, 0] })])
    return 0.93 - placeOf(project, 'foot.L')[1]
  })
  expect(spans[3]).toBeCloseTo(0.65, 6)
  expect(spans[7]).toBeLessThan(0.82)
  for (const [i, span] of spans.slice(1).entries()) expect(span).toBeGreaterThan(spans[i])
  expect(spans.at(-1)).toBeLessThan(0.85)
})

test.each([
  ['leftArm', reach, ARM],
  ['leftLeg', lift, LEG],
])('the end of %s can follow its bone, whatever the turn of the target', async (chain, keyed, [, lower, end]) => {
  const project = await puppetWith([
    { ...keyed, rotation: turnAbout([1, 1, 0], 50) },
    setChain(chain, { endFollows: true }),
  ])
  expectSameTurn(localTurn(project, lower, end), localTurn(rest, lower, end))
})

test('the clavicle lifts for a high hand, by its strength', async () => {
  const project = await puppetWith([key(HAND, 0, { position: [0.25, 1.9, 0.05] })])
  const [none, half, whole] = [0, 0.5, 1].map((clavicleStrength) => {
    project.run([setChain('leftArm', { clavicleStrength })])
    return placeOf(project, 'upperarm.L')[1] - placeOf(rest, 'upperarm.L')[1]
  })
  expect(none).toBeCloseTo(0, 6)
  expect(whole).toBeGreaterThan(0.03)
  expect(half / whole).toBeCloseTo(0.5, 1)
})

test.each([
  ['in line', TAILED, 'forearm.L.001', 0.5],
  ['beside the limb', ADDITIONS['twist joints beside the limb'](human({ fingers: 0 })), 'forearm.L_twist', 0.6],
])('a twist joint %s takes its share of a hand turned 170°', async (_, figure, twist, share) => {
  const project = await openPuppet({ figure })
  const relative = () => [twist, 'hand.L'].map((joint) => localTurn(project, 'forearm.L', joint))
  const before = relative()
  project.run([key(HAND, 0, { rotation: turnAbout([1, 0, 0], 170) })])
  const [twistDegrees, handDegrees] = relative().map((turn, i) => degreesApart(turn, before[i]))
  expect(handDegrees).toBeGreaterThan(120)
  expect(twistDegrees / handDegrees).toBeCloseTo(share, 2)
  expectNear(placeOf(project, 'hand.L'), [0.72, 1.43, 0])
})

describe('joint limits', () => {
  test.each(Object.keys(BUILDS))('of a human leave %s at rest, and comfortable places in reach', async (build) => {
    const project = await openPuppet(BUILDS[build])
    const expectUnchanged = remember(project, [0])
    project.run([humanLimits])
    expectUnchanged()
    const { chains } = project.inspect().actors[0]
    const places = {
      leftArm: [
        [0.1, -0.2, 0.3],
        [0, 0.3, 0.2],
        [0.1, -0.45, 0],
        [-0.15, -0.1, 0.3],
      ],
      leftLeg: [
        [0, -0.6, 0.3],
        [0.2, -0.7, 0],
        [0, -0.65, -0.3],
      ],
    }
    for (const [chain, offsets] of Object.entries(places)) {
      const [first, , end] = chains.find(({ name }) => name === chain).joints
      const start = placeOf(project, first)
      for (const offset of offsets) {
        const position = vector(start).add(vector(offset)).toArray()
        project.run([key(`${chain}.target`, 0, { position })])
        expectNear(placeOf(project, end), position, 1e-3)
      }
    }
  })

  test('stop an elbow short of a target that it could reach without them', async () => {
    const project = await puppetWith([key(HAND, 0, { position: [0.2, 1.43, 0.06] }), humanLimits])
    const { root, middle, end } = limbIn(project.pose(0), ARM)
    expect(degreesBetween(middle.clone().sub(root), end.clone().sub(middle))).toBeLessThan(150.01)
    project.run([{ do: 'setLimits', preset: 'none' }])
    expect(metresApart(placeOf(project, 'hand.L'), [0.2, 1.43, 0.06])).toBeLessThan(1e-6)
  })

  test('hold near 180°, with no flip', async () => {
    const limit = { kind: 'hinge', axis: [0, 1, 0], minDegrees: 0, maxDegrees: 175 }
    const project = await puppetWith([{ do: 'setJoint', joint: 'head', limit }])
    for (const degrees of [90, 174, 179, 181, 200]) {
      project.run([key('joint:head', 0, { rotation: turnAbout([0, 1, 0], degrees) })])
      const wanted = quaternion(turnAbout([0, 1, 0], Math.min(degrees, 175))).multiply(quaternion(turnOf(rest, 'head')))
      expectSameTurn(turnOf(project, 'head'), wanted.toArray())
    }
  })

  test('hold in FK too', async () => {
    const project = await puppetWith([
      humanLimits,
      solveMode('leftLeg', 'fk', 0),
      fkKey('foot.L', 0, turnAbout([1, 1, 1], 150)),
    ])
    expect(degreesApart(turnOf(project, 'foot.L'), turnOf(rest, 'foot.L'))).toBeLessThan(61)
  })
})
