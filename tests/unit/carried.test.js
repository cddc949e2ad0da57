import { Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import {
  expectNear,
  expectSamePose,
  key,
  NO_TURN,
  nodeNamed,
  plus,
  puppetFile,
  quaternion,
  remember,
  vector,
} from '../support/puppets.js'
import { expectSameTurn, FOOT, fkKey, follow, pin, placeOf, setChain, solveMode, turnOf } from '../support/scenes.js'
import { human, reparented, turnAbout } from '../support/skeletons.js'

const plain = human({ fingers: 0 })
const ankle = { name: 'ankle.L', parent: 'shin.L', at: plain.find(({ name }) => name === 'foot.L').at }
const LEG = { do: 'addChain', name: 'leftLeg', type: 'leg', first: 'thigh.L', last: 'ankle.L', carried: ['foot.L'] }

/** The left foot hangs from `parent`, and its leg ends in a bare joint. */
async function openDetached({ parent = 'root', ...options } = {}, change = () => {}) {
  const file = puppetFile({ figure: [...(parent ? reparented(plain, { foot: parent }) : plain), ankle], ...options })
  change(file)
  const project = await open('puppet.glb', file.glb())
  const removals = project.inspect().actors[0].chains.map(({ name }) => ({ do: 'removeChain', name }))
  project.run([...removals, { do: 'setTrunk', hips: 'hips' }])
  return project
}

const matrixOf = ({ position, rotation }) =>
  new Matrix4().compose(vector(position), quaternion(rotation), new Vector3(1, 1, 1))
const toeOnAnkle = ({ joints }) => vector(joints['toe.L'].position).applyMatrix4(matrixOf(joints['ankle.L']).invert())

const MOVES = {
  IK: [key(FOOT, 0, { position: [0.2, 0.4, 0.2], rotation: turnAbout([1, 1, 0], 40) })],
  FK: [solveMode('leftLeg', 'fk', 0), fkKey('thigh.L', 0, turnAbout([1, 2, 3], 50))],
  'hips out of reach': [key('hips', 0, { position: [0.3, 1.6, 0], rotation: turnAbout([0, 1, 0], 30) })],
  'root and a pin': [
    pin(FOOT, 0, 2),
    key('root', 0, {}),
    key('root', 1, { position: [0.2, -0.1, 0], rotation: turnAbout([0, 1, 0], 40) }),
  ],
  'a motion layer': [
    {
      do: 'linkLayer',
      time: 0,
      layer: {
        format: 'bunraku-motion-layer',
        version: 1,
        name: 'Kick',
        bone: 'shin.L',
        rotation: { x: [{ time: 0, value: 50 }] },
      },
    },
  ],
}

test.each(Object.keys(MOVES).flatMap((name) => ['root', 'hips'].map((parent) => [name, parent])))(
  'moved by %s, a foot under the %s stays on its leg',
  async (name, parent) => {
    const project = await openDetached({ parent, scale: [-100, 100, 100] })
    project.run([LEG])
    const rest = project.pose(0)
    project.run(MOVES[name])
    expectNear(toeOnAnkle(project.pose(1)), toeOnAnkle(rest), 1e-5)
    expectNear(placeOf(project, 'foot.L', 1), placeOf(project, 'ankle.L', 1), 1e-5)
  },
)

test('an untouched clip is shown as it is, though it parts the foot from the leg', async () => {
  const project = await openDetached({ sway: true })
  const expectAsBefore = remember(project, [0, 0.7, 2], 1e-9)
  project.run([LEG])
  expectAsBefore()
})

test('over a clip, the target speaks of the turn of the foot and not of the shin', async () => {
  const project = await openDetached({}, (file) => {
    const node = nodeNamed(file.json.nodes, 'shin.L')
    const turned = quaternion(file.json.nodes[node].rotation).multiply(quaternion(turnAbout([1, 1, 1], 30)))
    file.animate('Bend', [{ node, path: 'rotation', times: [0, 1], values: [turned.toArray(), turned.toArray()] }])
  })
  const flat = turnOf(project, 'foot.L')
  project.run([LEG])
  expectSameTurn(project.pose(0).controls[FOOT].rotation, NO_TURN)
  project.run([key(FOOT, 0, { position: [0.1, 0.3, 0.1], rotation: NO_TURN })])
  expectSameTurn(turnOf(project, 'foot.L'), flat)
})

test('a carried foot rolls and meets the ground as one that is parented to its leg does', async () => {
  const commands = [
    setChain('leftLeg', { ground: true }),
    key('hips', 0, { position: [0, 0.8, 0] }),
    key(FOOT, 0, { position: [0.1, -0.1, 0.1], rotation: turnAbout([0, 1, 0], 50) }),
    key('leftLeg.roll', 0, { value: 30 }),
  ]
  const [detached, usual] = [await openDetached(), await openDetached({ parent: null })]
  const toeTurns = [detached, usual].map((project, i) => {
    const rest = quaternion(turnOf(project, 'toe.L'))
    project.run([i === 0 ? LEG : { ...LEG, last: 'foot.L', carried: [] }, ...commands])
    return quaternion(turnOf(project, 'toe.L')).multiply(rest.invert()).toArray()
  })
  expectNear(placeOf(detached, 'toe.L'), placeOf(usual, 'toe.L'), 1e-5)
  expectSameTurn(toeTurns[0], toeTurns[1])
  expectSameTurn(toeTurns[0], turnAbout([0, 1, 0], 50))
})

test('a carried joint can itself be moved, followed and exported, but its own leg cannot follow it', async () => {
  const project = await openDetached()
  project.run([LEG, ...MOVES.IK])
  const wanted = { position: plus(placeOf(project, 'foot.L'), [0.02, 0, 0]), rotation: turnAbout([0, 0, 1], 20) }
  project.run([{ do: 'moveJoint', joint: 'foot.L', time: 0, ...wanted }])
  expectNear(placeOf(project, 'foot.L'), wanted.position)
  expect(() => project.run([follow(FOOT, { joint: 'toe.L' })])).toThrow('cycle')
  expect(() => project.run([setChain('leftLeg', { carried: ['hips'] })])).toThrow('cannot carry hips')
  const exported = await open('again.glb', await project.export('glb'))
  expectSamePose(exported.pose(0), project.pose(0), 1e-3)
})
