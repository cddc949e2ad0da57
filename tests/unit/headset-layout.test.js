import { describe, expect, test } from 'vitest'
import { Cameras } from '../../src/editor/cameras.ts'
import { Editor } from '../../src/editor/editor.ts'
import { shotThrough } from '../../src/editor/shot.ts'
import { Stage } from '../../src/interaction/stage.ts'
import { Layout } from '../../src/xr/layout.ts'
import { editedPuppet } from '../support/edited-puppet.js'

/** In metres from each panel's place: half its width, and how far it reaches down and up at its tallest. */
const SIZES = {
  sheet: [0.28, 0.18, 0.18],
  viewfinderOverSheet: [0.13, 0.065, 0.27],
  message: [0.2, 0, 0.08],
  tools: [0.22, 0.46, 0],
  transport: [0.26, 0.07, 0.07],
}

function arranged(comfort, eyeMetres) {
  const layout = Object.assign(new Layout(), { comfort })
  layout.head[1] = eyeMetres
  layout.arrangePanels()
  return layout
}

/** The range of bearings and of elevations that a panel covers. */
function seenAs({ panels, head }, name) {
  const [x, y, z] = panels[name].position.map((value, axis) => value - head[axis])
  const [halfWidth, down, up] = SIZES[name]
  const [bearing, elevation] = [Math.atan2(x, -z), Math.atan2(y, Math.hypot(x, z))]
  const angleOf = (metres) => Math.atan(metres / Math.hypot(x, y, z))
  return [
    [bearing - angleOf(halfWidth), bearing + angleOf(halfWidth)],
    [elevation - angleOf(down), elevation + angleOf(up)],
  ]
}

test.each([false, true])('a new camera is not on the side of the tools, left-handed: %s', async (isLeftHanded) => {
  const editor = new Editor(await editedPuppet([]))
  Object.assign(new Cameras(editor), { isLeftHanded }).add()
  editor.tick(0)
  const [toolsX] = arranged({ isLeftHanded, isSeated: false }, 1.6).panels.tools.position
  expect(shotThrough(editor.evaluators, 'Camera').position[0] * toolsX).toBeLessThan(-0.1)
})

describe.each([false, true])('seated: %s', (isSeated) => {
  test('a left-handed room is the mirror of a right-handed one', () => {
    const [left, right] = [true, false].map((isLeftHanded) => arranged({ isLeftHanded, isSeated }, 1.4).panels)
    expect(right.tools.position[0]).toBeGreaterThan(0.3)
    for (const [name, { position }] of Object.entries(right))
      expect(left[name].position).toEqual(position.with(0, -position[0]).map((metres) => expect.closeTo(metres)))
  })

  test('no panel opens before another', () => {
    const layout = arranged({ isLeftHanded: false, isSeated }, 1.4)
    const names = Object.keys(SIZES)
    for (const [index, first] of names.entries())
      for (const second of names.slice(index + 1)) {
        const [a, b] = [seenAs(layout, first), seenAs(layout, second)]
        const overlaps = a.every(([from, to], axis) => from < b[axis][1] && b[axis][0] < to)
        expect(overlaps, `${first} and ${second}`).toBe(false)
      }
  })

  test('at life size the floor is the real one, or sinks for one who sits', () => {
    const [layout, stage] = [arranged({ isLeftHanded: false, isSeated }, 1.2), new Stage()]
    layout.size = 'lifeSize'
    layout.arrangeStage(stage, [0, 0, 0], { extent: 1.7, depth: 0.3 })
    expect(stage.position[1]).toBeCloseTo(isSeated ? -0.4 : 0)
    expect(layout.floorMetres).toBeCloseTo(stage.position[1])
  })
})
