import { vec3 } from 'gl-matrix'
import { beforeEach, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { Follow } from '../../src/interaction/follow.ts'
import { Stage } from '../../src/interaction/stage.ts'
import { openFile } from '../../src/project/open.ts'
import { puppetFile } from '../support/puppets.js'

const EXTENT = 1.8
const SCALE = 0.25
const PLINTH = [0, 1.3, -0.5]

let [editor, follow, stage, clock] = []
beforeEach(async () => {
  editor = new Editor(await openFile('puppet.glb', puppetFile().glb()))
  ;[follow, stage, clock] = [new Follow(editor), new Stage(), 0]
  stage.place(PLINTH, 0.7, SCALE)
  follow.onShift((shift) => stage.slide(shift))
  frame()
})

const keyRoot = (time, position) => editor.run([{ do: 'key', control: 'root', time, position, tween: 'linear' }])
function walk(metres) {
  keyRoot(0, [0, 0, 0])
  keyRoot(4, [0, 0, metres])
}
function frame(seconds = 1 / 72) {
  clock += seconds
  editor.tick(clock)
  follow.step(seconds, EXTENT, false)
  return [...stage.position]
}
/** In shares of the character's size. */
const offPlinth = () =>
  vec3.distance(stage.pointToRoom([], editor.evaluators[0].control('root').position.value), PLINTH) / SCALE / EXTENT

test.each([30, 90])('at %i Hz a walk stays on the plinth, lap after lap, and the stage gathers speed', (hertz) => {
  walk(5)
  editor.transport.play()
  const places = Array.from({ length: 9 * hertz }, () => {
    const place = frame(1 / hertz)
    expect(offPlinth()).toBeLessThan(0.21)
    return place
  })
  const speeds = places.slice(1, 3 * hertz).map((place, i) => (vec3.distance(place, places[i]) * hertz) / SCALE)
  expect(speeds.at(-1)).toBeCloseTo(1.25, 3)
  expect(Math.max(...speeds.slice(1).map((speed, i) => Math.abs(speed - speeds[i]) * hertz))).toBeLessThan(45)
})

test('a character that follows high ground stays on the plinth', () => {
  walk(1)
  editor.run([
    { do: 'addProp', name: 'Cliff', shape: 'box', ground: true, position: [0, 1.5, 0], size: [9, 3, 9] },
    { do: 'followGround' },
  ])
  frame()
  const [, height] = stage.pointToRoom([], editor.evaluators[0].control('leftLeg.target').position.value)
  expect((height - PLINTH[1]) / SCALE / EXTENT).toBeLessThan(0.1)
})

test('a seek brings the character along in the same frame, and then all is still', () => {
  walk(5)
  editor.transport.seek(3)
  const place = frame()
  expect(offPlinth()).toBeLessThan(0.21)
  expect(frame()).toEqual(place)
})

test('a sway on the spot, and an edit however large, move nothing', () => {
  walk(0.2)
  editor.transport.play()
  for (let i = 0; i < 50; i++) expect(frame(0.1)).toEqual(PLINTH)
  editor.transport.seek(0)
  frame()
  keyRoot(0, [2, 0, 0])
  expect(frame()).toEqual(PLINTH)
  editor.transport.seek(0.1)
  expect(frame()).toEqual(PLINTH)
})

test.each([
  ['a control is held', () => editor.grabs.begin({ actor: 'puppet', control: 'leftArm.target' }, ['position'])],
  ['it is switched off', () => follow.store.setState({ isOn: false })],
])('nothing moves while %s', (_, stop) => {
  walk(5)
  stop()
  for (let i = 0; i < 20; i++) {
    editor.transport.time += 0.1
    expect(frame(0.1)).toEqual(PLINTH)
  }
  expect(offPlinth()).toBeGreaterThan(1)
})

test('nothing moves in a take', () => {
  walk(5)
  editor.transport.configure({ clock: 'free' })
  editor.transport.record()
  for (let i = 0; i < 20; i++) expect(frame(0.1)).toEqual(PLINTH)
  expect(offPlinth()).toBeGreaterThan(1)
})
