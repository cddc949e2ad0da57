import { expect, test } from './support/headset.js'
import { add, expectNear, mmApart, subtract } from './support/headset-geometry.js'

const HAND = 'leftArm.target'

async function wristOf(headset) {
  const { joints } = (await headset.inspect()).actors[0].chains.find(({ name }) => name === 'leftArm')
  return async (time) =>
    (await (time === undefined ? headset.shown() : headset.poseAt(time))).joints[joints[2]].position
}

test('a layer is made, previewed, saved and linked by hand', async ({ headset }) => {
  const { left, right } = await headset.hands()
  const wristAt = await wristOf(headset)
  const rest = await wristAt(0)
  const drawnIn = add(rest, [-0.08, 0, 0])
  await right.open('Motion')
  await right.click('newLayer', 'holdLayerKey', 'layerSetup', 'pointAtBone')
  await left.grab(HAND)
  await left.release()
  await left.rest()
  await right.click('layerCurves', 'addLayerKey', 'layerKeyValue', 'key -', 'key 8', 'finishTyping')
  expectNear(await wristAt(), drawnIn)

  // The middle of the graph is nearest to the key that was just set.
  const graph = await headset.button('layerCurve')
  const [leftEnd, rightEnd] = [await headset.button('curveTX'), await headset.button('curveRZ')]
  await right.pointAt(graph)
  await right.press()
  await right.moveBy(subtract(leftEnd, rightEnd).map((metres) => metres / 10))
  await right.release()
  const [slid] = await Promise.all([saved(headset), right.click('layerDone', 'saveLayer')])
  expect(slid.translation.x[1].time).toBeLessThan(0.19)
  await right.click('editLayer', 'undoLayer', 'endPreview', 'layerDone')
  expectNear(await wristAt(), rest)
  expect(await headset.duration()).toBe(0)

  await right.click('linkLayer')
  expectNear(await wristAt(0.2), drawnIn)
  await right.click('showLinks', 'link0', 'linkTime', 'key 2', 'finishTyping')
  expectNear(await wristAt(2.2), drawnIn)
  await right.click('unlink')
  expect(await headset.duration()).toBe(0)
})

test('the free hand links a layer into a take, and the take becomes a layer', async ({ headset }) => {
  const { left, right } = await headset.hands()
  const wristAt = await wristOf(headset)
  const rest = await wristAt(0)
  const { head } = (await headset.inspect()).actors[0]
  const headAt = async (time) => (await headset.poseAt(time)).joints[head].rotation
  await right.open('Motion')
  await right.click('chooseLayer')
  while (!(await headset.locate({ button: 'layer Nod' }))) await right.click('layersNext')
  await right.click('layer Nod', 'record')
  await right.grab(HAND)
  await right.moveBy([-0.02, 0, 0])
  await left.poke('linkNow')
  await right.moveBy([-0.02, 0.01, 0.02])
  await right.release()
  await right.click('record')
  expect((await headset.saved()).spans).toHaveLength(1)
  expect(await headAt(0.9)).toEqual(await headAt(0))
  expect(await headAt(1.4)).not.toEqual(await headAt(0))
  const performed = await wristAt(1.6)
  expect(mmApart(performed, rest)).toBeGreaterThan(50)

  await right.click('layerFromTake', 'gesture0', 'undo')
  expect(await headset.duration()).toBe(0)
  await right.click('linkLayer')
  expectNear(await wristAt(1.6), performed, 3)
})

async function saved({ page }) {
  const stream = await (await page.waitForEvent('download')).createReadStream()
  return JSON.parse(Buffer.concat(await stream.toArray()))
}
