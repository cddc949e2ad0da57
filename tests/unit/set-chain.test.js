import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { bareRig } from '../../src/rig/rig.ts'
import { suggestChain } from '../../src/rig/suggest-chain.ts'
import { bendMode, expectNear, jointsOf, key, NO_TURN, remember, take } from '../support/puppets.js'
import { FOOT, follow, HAND, pin, placeOf, prop, puppetWith, setChain } from '../support/scenes.js'
import { ADDITIONS, human, modelOf, seededRandom } from '../support/skeletons.js'

const REACH = [0.4, 1.3, 0.2]

test('a renamed chain plays as before, in every clip and once saved', async () => {
  const layer = { format: 'bunraku-motion-layer', version: 1, name: 'Lift', bone: HAND }
  const project = await puppetWith([
    key(HAND, 0, { position: REACH }),
    take('Wave', HAND, [1, 2], (time) => [0.4, 1 + time / 4, 0.2]),
    pin(HAND, 1.5, 3),
    bendMode('leftArm', 'goal', 0.5),
    prop('Pole', [0.5, 2, 0]),
    follow('leftArm.goal', { actor: 'Pole' }),
    { do: 'linkLayer', time: 0, layer: { ...layer, translation: { y: [{ time: 0, value: 0.05 }] } } },
  ])
  const { clip } = project.inspect()
  const expectAsBefore = remember(project, [0, 1.2, 2.5])
  project.run([{ do: 'newClip', name: 'Other' }, setChain('leftArm', { name: 'Wing' }), { do: 'useClip', name: clip }])
  expectAsBefore(await open('saved.bunraku', await project.export('bunraku')))
  expect(() => project.run([setChain('Wing', { name: 'leftLeg' })])).toThrow('already a chain')
})

test('a chain keeps its keys through another type or other joints, and drops what no longer fits', async () => {
  const project = await puppetWith([key(HAND, 0, { position: REACH }), key('leftLeg.roll', 0, { value: 20 })])
  project.run([
    setChain('leftArm', { type: 'long', first: 'clavicle.L' }),
    setChain('leftLeg', { type: 'simple', last: 'toe.L' }),
  ])
  const { chains, controls } = project.inspect().actors[0]
  expect(chains[0]).toMatchObject({ joints: ['clavicle.L', 'upperarm.L', 'forearm.L', 'hand.L'], clavicle: null })
  expectNear(placeOf(project, 'hand.L'), REACH)
  expect(jointsOf(project, 'leftLeg')).toEqual(['thigh.L', 'shin.L', 'toe.L'])
  expect([controls.includes(FOOT), controls.includes('leftLeg.roll')]).toEqual([true, false])
  project.run([setChain('leftLeg', { middle: 'foot.L' })])
  expect(jointsOf(project, 'leftLeg')).toEqual(['thigh.L', 'foot.L', 'toe.L'])
  expect(() => project.run([setChain('leftLeg', { last: 'hand.R' })])).toThrow('hand.R does not lie under thigh.L')
  expect(() => project.run([setChain('leftLeg', { clavicle: 'hips' })])).toThrow('Only an arm')
})

test.each([
  ['upperarm.L', 'arm', 'hand.L'],
  ['thigh.R', 'leg', 'foot.R'],
  ['tail0', 'long', 'tail6'],
  ['digit1_0.L', 'simple', 'digit1_2.L'],
  ['neck', 'long', 'head'],
])('from %s, the chain that is offered is of type %s, to %s', (first, type, last) => {
  const figure = ADDITIONS['a tail'](ADDITIONS['twist joints beside the limb'](human()))
  const { skeleton } = modelOf(figure, seededRandom(1)).model
  const nodeOf = (name) => skeleton.names.indexOf(name)
  const pose = new PoseBuffer(skeleton, { position: [0, 0, 0], rotation: NO_TURN, scale: 1 })
  const hand = first.startsWith('digit') ? [{ joints: ['upperarm.L', 'forearm.L', 'hand.L'].map(nodeOf) }] : []
  const rig = { ...bareRig(), hips: nodeOf('hips'), chest: nodeOf('chest'), head: nodeOf('head'), chains: hand }
  expect(suggestChain(nodeOf(first), rig, pose)).toEqual({ type, last: nodeOf(last) })
})
