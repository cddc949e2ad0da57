// One actor's steps can run in the middle of another's, and motion layers meet IK, FK and pins.
import { expect, test } from 'vitest'
import { SceneEvaluator } from '../../src/evaluate/scene-evaluator.ts'
import { open } from '../../src/index.ts'
import { openFile } from '../../src/project/open.ts'
import {
  degreesApart,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  limbIn,
  openPuppet,
  plus,
  puppetFile,
  quaternion,
  vector,
} from '../support/puppets.js'
import { follow, prop } from '../support/scenes.js'
import { human, turnAbout } from '../support/skeletons.js'

const HAND = 'leftArm.target'
const NEAR = [0.4, 1.2, 0.25]
const shove = (bone) => ({
  do: 'linkLayer',
  time: 0,
  layer: {
    format: 'bunraku-motion-layer',
    version: 1,
    name: 'Shove',
    bone,
    translation: { z: [{ time: 0, value: 0.1 }] },
  },
})
const handAt = (project, time) => project.pose(time).joints['hand.L'].position

test('a glance at another actor is not disturbed by where that one looks', async () => {
  const project = await openPuppet()
  const rest = project.pose(0).joints.head.rotation
  await project.add('other.glb', puppetFile().glb())
  project.run([
    key('root', 0, { actor: 'other', rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] }),
    key('lookWeight', 0, { actor: 'other', value: 1 }),
    key('lookWeight', 0, { value: 0.01 }),
    { do: 'follow', control: 'look', object: { actor: 'other', joint: 'head' } },
  ])
  expect(degreesApart(project.pose(0).joints.head.rotation, rest)).toBeLessThan(1)
})

test('a switch to FK does not add a motion layer twice', async () => {
  const project = await openPuppet()
  project.run([key(HAND, 0, { position: NEAR }), shove('hand.L')])
  project.run([{ do: 'solveMode', chain: 'leftArm', mode: 'fk', time: 1 }])
  for (const time of [0.5, 1]) expectNear(handAt(project, time), plus(NEAR, [0, 0, 0.1]))
})

test('a motion layer plays on a hand whose IK weight is zero', async () => {
  const project = await openPuppet()
  const rest = handAt(project, 0)
  project.run([key('leftArm.weight', 0, { value: 0 }), shove('hand.L')])
  expectNear(handAt(project, 0), plus(rest, [0, 0, 0.1]))
})

test('a layer on the head does not remember which mode its chain was last in', async () => {
  const project = await openPuppet()
  project.run([
    { do: 'addChain', name: 'neck', type: 'long', first: 'chest', last: 'head' },
    { do: 'solveMode', chain: 'neck', mode: 'fk', time: 1 },
    shove('head'),
  ])
  project.pose(0)
  expectSamePose(project.pose(2), project.pose(2))
})

test("an actor's keys go with it to a new home", async () => {
  const project = await openPuppet()
  project.run([key(HAND, 0, { position: NEAR }), { do: 'setActor', home: [2, 0, 0] }])
  expectNear(handAt(project, 0), plus(NEAR, [2, 0, 0]))
})

test('a pin takes a control where it is shown, keyed or not', async () => {
  const project = await openPuppet()
  project.run([
    { do: 'move', control: HAND, time: 0, position: NEAR },
    { do: 'pin', control: HAND, from: 0, to: 1 },
  ])
  expectNear(handAt(project, 0.5), NEAR)
})

test('a player forgets the layers that were linked through it', async () => {
  const project = await openPuppet()
  const player = project.player()
  player.hold(HAND, NEAR)
  player.linkLayer(shove('hand.L').layer, 0)
  player.unlinkLayers()
  player.evaluate(1)
  expectNear(player.jointPosition('hand.L', []), NEAR)
})

test('the bytes of a model may be reused as soon as open has been called', async () => {
  const bytes = puppetFile().glb()
  const opening = open('puppet.glb', bytes)
  bytes.fill(0)
  expect((await opening).inspect().actors[0].body).toBe('biped')
})

test.each([
  ['positive', -1],
  ['negative', 1],
])('a %s constraint names the same side after FK has bent the elbow backwards', async (bend, forward) => {
  const project = await openPuppet()
  project.run([
    { do: 'moveJoint', joint: 'forearm.L', time: 0, rotation: turnAbout([0, 1, 0], 80) },
    { do: 'setChain', chain: 'leftArm', bend },
    key(HAND, 0, { position: [0.55, 1.43, 0] }),
  ])
  const { bend: elbow } = limbIn(project.pose(0), jointsOf(project, 'leftArm'))
  expect(elbow.z * forward).toBeGreaterThan(0.3)
})

test('a leg that rests straight keeps bending backwards where its clips do', async () => {
  const file = puppetFile()
  const rest = await open('puppet.glb', file.glb())
  rest.run(
    [20, 35, 20].map((degrees, time) => ({
      do: 'moveJoint',
      joint: 'shin.L',
      time,
      rotation: turnAbout([1, 0, 0], -degrees),
    })),
  )
  const project = await open('bird.glb', await rest.export('glb'))
  const before = project.pose(0)
  project.run([key('leftLeg.target', 0, { position: plus(before.joints['foot.L'].position, [0, 0.05, 0]) })])
  expect(limbIn(project.pose(0), jointsOf(project, 'leftLeg')).bend.z).toBeLessThan(-0.9)
})

/** The editor's pose, which has every actor and control, is the one that a game or an export gets. */
async function expectPlayedAsShown(project, name) {
  const { document, assets } = await openFile('saved.bunraku', await project.export('bunraku'))
  const scene = new SceneEvaluator(document, document.clips[0], assets)
  const actor = scene.actorNamed(name ?? document.actors[0].name)
  const places = () => actor.pose.skeleton.joints.map((joint) => actor.pose.positionOf(joint, []))
  scene.evaluateWithControls(0)
  const shown = places()
  scene.evaluateActor(actor, 0)
  for (const [i, place] of places().entries()) expectNear(place, shown[i])
}

test.each(['hand.L', 'foot.L'])(
  'a trunk is posed in its own order, though its %s is asked for first',
  async (joint) => {
    const project = await openPuppet()
    await project.add('other.glb', puppetFile().glb())
    const actor = 'other'
    project.run([
      key('head', 0, { actor, position: [0.1, 1.6, 0.1] }),
      { ...shove('hips'), actor },
      { do: 'follow', control: HAND, object: { actor, joint } },
    ])
    await expectPlayedAsShown(project, actor)
  },
)

const following = (control, object, actor) => [
  ...(control === 'look' ? [key('lookWeight', 0, { actor, value: 1 })] : []),
  follow(control, object, { actor }),
]

test.each(
  ['look', 'hips', 'chest', 'head'].flatMap((control) => ['hand.L', 'foot.L'].map((joint) => [control, joint])),
)('a trunk whose %s follows an object is posed alike, though its %s is asked for first', async (control, joint) => {
  const project = await openPuppet()
  await project.add('other.glb', puppetFile().glb())
  const actor = 'other'
  project.run([
    prop('Ball', [1, 1.4, 0.6]),
    key('head', 0, { actor, position: [0.1, 1.6, 0.1] }),
    key('chest', 0, { actor, rotation: turnAbout([0, 1, 0], 20) }),
    ...following(control, { actor: 'Ball' }, actor),
    ...['hips', 'chest', 'head'].map((bone) => ({ ...shove(bone), actor })),
    { do: 'setChain', actor, chain: 'rightArm', pullsBody: true },
    key('rightArm.target', 0, { actor, position: [-0.6, 1, 1] }),
    { do: 'follow', control: HAND, object: { actor, joint } },
  ])
  await expectPlayedAsShown(project, actor)
})

test('a head faces what it watches, after a motion layer has turned the hips under it', async () => {
  const project = await openPuppet()
  const rest = quaternion(project.pose(0).joints.head.rotation)
  const ball = [0.5, 1.4, 1]
  const { layer } = shove('hips')
  project.run([
    prop('Ball', ball),
    ...following('look', { actor: 'Ball' }),
    { do: 'linkLayer', time: 0, layer: { ...layer, rotation: { y: [{ time: 0, value: 25 }] } } },
  ])
  const { joints, controls } = project.pose(0)
  const facing = vector([0, 0, 1]).applyQuaternion(quaternion(joints.head.rotation).multiply(rest.invert()))
  const sight = vector(controls.look.position).sub(vector(joints.head.position))
  expect(facing.angleTo(sight)).toBeLessThan(0.01)
})

test.each([0, 0.5])('twist joints that hang beside an arm stay on it at an IK weight of %s', async (value) => {
  const figure = human({ fingers: 0 })
  const [shoulder, elbow] = ['upperarm.L', 'forearm.L'].map((name) => figure.find((joint) => joint.name === name).at)
  const at = vector(shoulder).lerp(vector(elbow), 0.3).toArray()
  const project = await openPuppet({ figure: [...figure, { name: 'twist.L', parent: 'clavicle.L', at, skinAt: at }] })
  project.run([key(HAND, 0, { position: NEAR }), key('leftArm.weight', 0, { value })])
  const { root, middle } = limbIn(project.pose(0), jointsOf(project, 'leftArm'))
  expectNear(project.pose(0).joints['twist.L'].position, root.lerp(middle, 0.3))
  await expectPlayedAsShown(project)
})

test('a goal that was held with a rotation, which it has no use for, is let go altogether', async () => {
  const project = await openPuppet()
  project.run([{ do: 'setChain', chain: 'leftArm', softness: 0.2 }])
  const player = project.player()
  player.hold('leftArm.goal', NEAR, [0, 0, 0, 1])
  player.release('leftArm.goal')
  player.evaluate(0)
  expectNear(player.jointPosition('hand.L', []), handAt(project, 0))
})
