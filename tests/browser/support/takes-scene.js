// Laps of a loop, recorded and then chosen and weighed, by either device.
import { readSaved } from './headset-saved.js'
import { expect } from './studio.js'

const HAND = 'leftArm.target'

export async function lapsScene(ui, { holdOverTwoSeams, countIn }) {
  const layers = async () => (await readSaved(ui.page)).layers
  const heard = async () => (await layers()).filter(({ isMuted }) => !isMuted).map(({ name }) => name)
  const height = async () => (await ui.poseAt(0.25)).controls[HAND].position[1]
  await ui.run({ do: 'newClip', name: 'Laps' })
  await ui.open('Takes', 'Record')
  await ui.press('loopRange', 'countIn1')
  await ui.type('loopTo', '1')
  await ui.picture('record')
  await ui.transport('record')
  await countIn()
  await holdOverTwoSeams(HAND)
  await ui.transport('record')

  const laps = await layers()
  expect(laps.length).toBeGreaterThan(2)
  expect(laps[1].spans[0]).toMatchObject({ control: HAND, start: 0, end: 1 })
  expect(await heard()).toEqual([laps.at(-2).name])
  await ui.open('Takes', 'Layers')
  await ui.picture('layers')
  await ui.press('show laps', 'lap0')
  expect(await heard()).toEqual([laps.at(-1).name])
  await ui.picture('laps')

  const performed = await height()
  await ui.press('show layers', 'clipLayer0')
  await ui.picture('layer')
  await ui.press('maskLayer', `mask ${HAND}`)
  await ui.picture('mask')
  expect(performed - (await height())).toBeGreaterThan(0.01)
}
