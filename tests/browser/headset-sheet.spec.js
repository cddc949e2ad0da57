import { vec3 } from 'gl-matrix'
import { expect, test } from './support/headset.js'
import { handDriver } from './support/rigging-drivers.js'

const ANGLE = 'leftArm.angle'
/** On a sheet of three seconds, in metres from its middle. */
const [START, PER_SECOND, FIRST_ROW] = [-0.146, 0.134, 0.069]

test('keys are picked with a finger and dragged with a ray and a pinch on the sheet, and their curve is shaped', async ({
  headset,
}) => {
  const driver = await handDriver(headset)
  await driver.run(...[0, 40, 0].map((value, time) => ({ do: 'key', control: ANGLE, time, value })))
  const angleAt = async (time) => (await driver.poseAt(time)).controls[ANGLE].value
  const { left } = await headset.hands()
  await driver.open('Keys')
  await driver.press('openSheet')

  const middle = await headset.button('sheet')
  const direction = (from, to) => vec3.normalize([], vec3.subtract([], to, from))
  const across = direction(await headset.button('sheet openSheet'), await headset.button('sheet close'))
  const up = vec3.normalize([], vec3.cross([], direction(middle, headset.head), across))
  const place = (time, height) =>
    vec3.scaleAndAdd([], vec3.scaleAndAdd([], middle, across, START + time * PER_SECOND), up, height)
  const drag = async (from, to) => {
    await left.reach(from)
    await left.press()
    await left.glideTo(to)
  }

  await left.pointAt(place(1, FIRST_ROW))
  await left.press()
  await left.pointAt(place(2, FIRST_ROW))
  await headset.frames(8, 0.1)
  expect(await angleAt(2)).toBe(40)
  await headset.setVisibility('hidden')
  await headset.setVisibility('visible')
  await left.release()
  expect([await angleAt(1), await angleAt(2)]).toEqual([40, 0])
  await drag(place(1, FIRST_ROW), place(1.5, FIRST_ROW))
  await left.release()
  expect(await angleAt(1.5)).toBe(40)

  await left.pokeAt(place(2, FIRST_ROW))
  await left.poke('sheet deleteKeys', 'sheet openCurves')
  expect(await angleAt(2)).toBe(40)
  await drag(place(1.5, 0.054), place(1.5, -0.0135))
  await left.release()
  expect(await angleAt(1.5)).toBeCloseTo(20, 0)
})
