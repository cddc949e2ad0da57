import { expect, test } from './support/headset.js'
import { add, degreesApart, expectNear, mix, mmApart, subtract, turnAbout, turned } from './support/headset-geometry.js'

const TARGET = 'leftArm.target'
const GOAL = 'leftArm.goal'
const ANGLE = 'leftArm.angle'
const UP_AND_IN = [-0.03, 0.04, 0.04]
const DEVICES = {
  pinch: 'a hand',
  squeeze: "a controller's grip",
  trigger: "a controller's trigger",
  gaze: 'gaze and pinch',
}

/** Where the angle ring's knob is once it has gone round the arm by some degrees. */
async function knobAfter(headset, degrees) {
  const { joints } = (await headset.inspect()).actors[0].chains.find(({ name }) => name === 'leftArm')
  const [shoulder, , wrist] = await Promise.all(joints.map((joint) => headset.locate({ joint })))
  const fromShoulder = subtract(await headset.handle(ANGLE), shoulder)
  return add(shoulder, turned(fromShoulder, turnAbout(subtract(wrist, shoulder), degrees)))
}

for (const [button, device] of Object.entries(DEVICES)) {
  for (const [aim, how] of Object.entries({ reach: 'from near', pointAt: 'from afar' })) {
    test(`${device} poses a target, an angle ring and a goal ${how}`, async ({ headset }) => {
      const { right } = await headset.hands(button)
      const carry = async (control, to) => {
        const from = await headset.handle(control)
        await right[aim](from)
        await right.press()
        await right.moveBy(subtract(to, from))
        await right.release()
        await right.rest()
        expectNear(await headset.handle(control), to, 2)
      }
      await carry(TARGET, add(await headset.handle(TARGET), UP_AND_IN))
      await carry(ANGLE, await knobAfter(headset, 40))
      expect((await headset.poseAt(0)).controls[ANGLE].value).toBeCloseTo(40, 0)

      await right.click('bendMode')
      const wrist = await headset.handle(TARGET)
      await carry(GOAL, add(await headset.handle(GOAL), [0.03, 0.03, 0]))
      expectNear(await headset.handle(TARGET), wrist)
      expect((await headset.saved()).keyed.toSorted()).toEqual([ANGLE, GOAL, TARGET])
    })
  }
}

test('a grab keeps its offset, and is one undo step', async ({ headset }) => {
  const { left } = await headset.hands()
  const start = await headset.handle(TARGET)
  await left.reach(add(start, [0.015, -0.01, 0.01]))
  await left.press()
  await headset.frames(5, 0.1)
  expectNear(await headset.handle(TARGET), start, 0.1)
  await left.moveBy(UP_AND_IN)
  await left.release()
  expectNear(await headset.handle(TARGET), add(start, UP_AND_IN))
  await left.click('undo')
  expectNear(await headset.handle(TARGET), start, 0.01)
  await left.click('redo')
  expectNear(await headset.handle(TARGET), add(start, UP_AND_IN))
})

test('of two handles within reach, only the nearer lights up and is taken', async ({ headset }) => {
  const { right } = await headset.hands()
  const feet = [await headset.handle('leftLeg.target'), await headset.handle('rightLeg.target')]
  await right.drag('leftLeg.target', subtract(add(feet[1], [0.03, 0, 0]), feet[0]))
  await right.rest()
  expect(await headset.litHandles()).toEqual([])

  await right.reach(add(feet[1], [0.02, 0, 0]))
  expect(await headset.litHandles()).toEqual(['leftLeg.target'])
  await right.reach(add(feet[1], [0.01, 0, 0]))
  expect(await headset.litHandles()).toEqual(['rightLeg.target'])
  await right.press()
  await right.moveBy([0, 0.03, 0])
  await right.release()
  expectNear(await headset.handle('rightLeg.target'), add(feet[1], [0, 0.03, 0]))
  expectNear(await headset.handle('leftLeg.target'), add(feet[1], [0.03, 0, 0]))
})

test('hover, grab and release each have a tone, and a pulse in that controller', async ({ headset }) => {
  const { left } = await headset.hands('squeeze')
  await headset.feedback()
  await left.reach(await headset.handle(TARGET))
  const hover = await headset.feedback()
  await left.press()
  const grab = await headset.feedback()
  await left.release()
  const release = await headset.feedback()

  const cues = [hover, grab, release]
  expect(cues.map(({ pulses }) => pulses.map(({ side }) => side))).toEqual([['left'], ['left'], ['left']])
  expect(grab.pulses[0].strength).toBeGreaterThan(hover.pulses[0].strength)
  expect(new Set(cues.flatMap(({ tones }) => tones)).size).toBe(3)
})

test('with autokey off, a moved control waits for Key', async ({ headset }) => {
  const { right } = await headset.hands()
  await right.click('autokey')
  await right.drag(TARGET, UP_AND_IN)
  const { position } = await headset.control(TARGET)
  expect(await headset.saved()).toMatchObject({ keyed: [], unkeyed: [TARGET] })
  expect(mmApart((await headset.poseAt(0)).controls[TARGET].position, position)).toBeGreaterThan(100)

  await right.click('key', 'autokey')
  expect(await headset.saved()).toMatchObject({ keyed: [TARGET], unkeyed: [] })
  expectNear((await headset.poseAt(0)).controls[TARGET].position, position)
})

for (const button of ['pinch', 'squeeze']) {
  test(`a control turns about its own centre by as much as ${DEVICES[button]}`, async ({ headset }) => {
    const { right } = await headset.hands(button)
    await right.grab(TARGET)
    await right.moveBy(UP_AND_IN)
    const [place, before] = [await headset.handle(TARGET), await headset.control(TARGET)]
    const turn = turnAbout([1, 2, 3], 50)
    await right.turnBy(turn)
    await right.release()
    const after = await headset.control(TARGET)
    expectNear(await headset.handle(TARGET), place)
    for (const axis of [
      [1, 0, 0],
      [0, 1, 0],
    ]) {
      expectNear(turned(axis, after.rotation), turned(turned(axis, before.rotation), turn), 10)
    }
    expect(degreesApart(before.rotation, after.rotation)).toBeCloseTo(50, 0)
  })
}

test('the switch beside the limb changes its bend mode and keeps the pose', async ({ headset }) => {
  const { right } = await headset.hands()
  expect(await headset.locate({ button: 'limbTag' })).toBeNull()
  await right.drag(TARGET, UP_AND_IN)
  const elbow = { joint: (await headset.inspect()).actors[0].chains.find(({ name }) => name === 'leftArm').joints[1] }
  const before = await headset.locate(elbow)
  expectNear(await headset.button('limbTag'), mix(before, await headset.handle(TARGET), 0.5), 200)

  await right.poke('limbTag')
  expect(await headset.handle(ANGLE)).toBeNull()
  expect(await headset.handle(GOAL)).not.toBeNull()
  expectNear(await headset.locate(elbow), before, 0.1)
  await right.click('limbTag')
  expect(await headset.handle(GOAL)).toBeNull()
  expectNear(await headset.locate(elbow), before, 0.1)
})
