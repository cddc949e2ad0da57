import { test as base, expect } from './support/headset.js'
import { add, degreesApart, expectNear, mmApart, turnAbout, UP } from './support/headset-geometry.js'
import { ADD_BOX, ADD_TAIL, openTailedPuppet, PULL_TAIL, rootKeysOf, TAIL } from './support/tailed-puppet.js'

const FORWARD = [0, 0, 1]

const test = base.extend({
  puppet: async ({ headset }, use) => {
    await openTailedPuppet(headset.page)
    await headset.frames(3)
    await use({ joint: async (name, time = 0) => (await headset.poseAt(time)).joints[name] })
  },
})

async function turn(hand, control, axis, degrees) {
  await hand.grab(control)
  await hand.turnBy(turnAbout(axis, degrees))
  await hand.release()
}

test('a hand takes the chest, head, look, shoulder and a tail, and carries a prop', async ({ headset, puppet }) => {
  const { right } = await headset.hands()
  const expectMoved = async (joint, control, by) => {
    const before = await puppet.joint(joint)
    await right.drag(control, by)
    expect(mmApart((await puppet.joint(joint)).position, before.position), control).toBeGreaterThan(15)
  }
  const head = await puppet.joint('head')
  await turn(right, 'head', UP, 30)
  const turnedHead = await puppet.joint('head')
  expect(degreesApart(turnedHead.rotation, head.rotation)).toBeCloseTo(30, 0)
  await headset.run({ do: 'key', control: 'lookWeight', time: 0, value: 1 }, ADD_TAIL)
  await right.drag('look', [0, 0.08, 0])
  expect(degreesApart((await puppet.joint('head')).rotation, turnedHead.rotation)).toBeGreaterThan(10)
  await expectMoved('chest', 'chest', [0.02, 0, 0])
  await right.drag('leftArm.target', [-0.02, 0, 0])
  await expectMoved('upperarm.L', 'leftArm.shoulder', [0, 0.02, 0])
  await expectMoved(TAIL[4], 'Tail.target', [-0.04, -0.03, 0])

  await headset.run(ADD_BOX)
  const knob = () => headset.locate({ actor: 'Box', control: 'root' })
  const start = await knob()
  await right.reach(start)
  await right.press()
  await right.glideTo(add(start, [0, 0.02, 0]), turnAbout(FORWARD, 40))
  await right.release()
  expectNear(await knob(), add(start, [0, 0.02, 0]))
  expect(degreesApart((await rootKeysOf(headset.page, 'Box')).rotation, [0, 0, 0, 1])).toBeCloseTo(40, 0)
})

test('in FK a joint turns with the hand, stays in its socket, and records', async ({ headset, puppet }) => {
  const { right } = await headset.hands()
  await headset.run({ do: 'solveMode', chain: 'leftArm', mode: 'fk', time: 0 })
  expect(await headset.handle('leftArm.target')).toBeNull()
  const before = await puppet.joint('forearm.L')
  await right.grab('joint:forearm.L')
  await right.glideTo(add(right.position, [0, 0.02, 0]), turnAbout(FORWARD, 40))
  await right.release()
  const after = await puppet.joint('forearm.L')
  expect(degreesApart(after.rotation, before.rotation)).toBeCloseTo(40, 0)
  expectNear(after.position, before.position, 0.01)

  await right.click('record')
  await turn(right, 'joint:upperarm.L', FORWARD, -30)
  await right.click('record')
  const { spans, samples } = await headset.saved()
  expect(spans.map(({ control }) => control)).toEqual(['joint:upperarm.L'])
  const raw = samples(spans[0].tracks[0].raw)
  expect(degreesApart(raw.slice(0, 4), raw.slice(-4))).toBeCloseTo(30, 0)
  const [first, last] = [await puppet.joint('upperarm.L'), await puppet.joint('upperarm.L', spans[0].end)]
  expect(degreesApart(first.rotation, last.rotation)).toBeCloseTo(30, 0)
})

test('a joint with IK on draws its parents along, moved or turned', async ({ headset, puppet }) => {
  const { right } = await headset.hands()
  const control = `pull:${TAIL[4]}`
  await headset.run(...PULL_TAIL)
  await right.open('Rig')
  await right.click('showJoints', 'more')
  const before = await puppet.joint(TAIL[2])
  await right.drag(control, [-0.04, -0.04, 0])
  expect(mmApart((await puppet.joint(TAIL[2])).position, before.position)).toBeGreaterThan(20)
  await right.click('undo')
  await turn(right, control, [1, 0, 0], 60)
  expect(degreesApart((await puppet.joint(TAIL[2])).rotation, before.rotation)).toBeGreaterThan(10)
  await right.open('Rig')
  await right.click('showJoints')
})

test('a pinch answers a question once and drags nothing, and one on nothing calls it off', async ({
  headset,
  puppet,
}) => {
  const { right } = await headset.hands()
  const first = `joint:${TAIL[0]}`
  await right.open('Rig')
  await right.click('page Add chain', 'addChain')
  expect(await headset.handle(first)).not.toBeNull()
  await right.rest()
  await right.press()
  await right.release()
  expect(await headset.handle(first)).toBeNull()

  const before = await puppet.joint(TAIL[4])
  await right.click('addChain')
  await right.drag(first, [0, 0.03, 0])
  await right.drag(`joint:${TAIL[2]}`, [0, 0.03, 0])
  expect((await headset.inspect()).actors[0].chains.at(-1).joints).toEqual(TAIL.slice(0, 3))
  expect(await puppet.joint(TAIL[4])).toEqual(before)
})

test('two characters with their joints and limits shown take under 80 draw calls an eye', async ({ headset }) => {
  const { right } = await headset.hands('trigger')
  await headset.page.evaluate(async () => {
    const { project } = window.bunraku
    await project.add('twin.glb', await project.export('glb'))
    project.run(project.inspect().actors.map(({ name }) => ({ do: 'setLimits', actor: name, preset: 'human' })))
  })
  await right.open('Rig')
  await right.click('showJoints')
  const { head } = headset
  // From well back, nothing is out of view.
  await headset.placeHead(add(head, [0, 0, 3]))
  const { drawCallsAnEye } = await headset.paint()
  await headset.placeHead(head)
  console.log(`Draw calls an eye, two characters with joints shown: ${drawCallsAnEye}`)
  expect(drawCallsAnEye).toBeLessThan(80)
  await right.click('showJoints')
})
