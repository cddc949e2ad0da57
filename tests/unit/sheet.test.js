import { beforeEach, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { LiveReport } from '../../src/editor/report.ts'
import { Sheet } from '../../src/editor/sheet.ts'
import { curvePlotOf } from '../../src/panels/curve-paint.ts'
import { pressCurves } from '../../src/panels/curve-plot.ts'
import { LANE_PIXELS, spacedOut } from '../../src/panels/lane-paint.ts'
import { pressRows, pressRuler } from '../../src/panels/sheet-gestures.ts'
import { TimeScale } from '../../src/panels/time-scale.ts'
import { rowsWorthShowing, timelineRows } from '../../src/panels/timeline.ts'
import { openFile } from '../../src/project/open.ts'
import { key, puppetFile, steps } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

const [LEFT, RIGHT] = ['leftArm.angle', 'rightArm.angle']
/** A hundred pixels a second. */
const scale = new TimeScale({ start: 0, seconds: 4 }, 400, 0)
const pointer = { scale, reach: 7, slack: 3 }

let [project, editor, sheet, studio] = []
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
  project.run([LEFT, RIGHT].flatMap((control) => [0, 1, 2].map((time) => key(control, time, { value: 10 * time }))))
  editor = new Editor(project)
  sheet = new Sheet(editor)
  studio = { editor, sheet, sound: { range: null }, report: new LiveReport(editor) }
})

const rows = () => rowsWorthShowing(editor, timelineRows(editor))
const keyTimes = () => rows().map(({ keys }) => keys.map(({ time }) => +time.toFixed(4)))
const picked = () => sheet.state.picked.map(({ times }) => times)
const yOf = (row) => (row + 0.5) * LANE_PIXELS

function pull([x, row], path = [], held = {}) {
  const drag = pressRows(studio, rows(), { x, y: yOf(row), ...pointer, ...held })
  for (const [toX, toRow] of path) drag.move(toX, yOf(toRow))
  return drag
}

test('a click that wanders picks a key and goes to it, and further clicks add and take away', () => {
  const before = project.document
  pull([104, 0], [[106, 0]]).finish()
  expect([picked(), editor.transport.time, editor.state.selection.control]).toEqual([[[1]], 1, LEFT])
  pull([200, 1], [], { isAdding: true }).finish()
  expect(picked()).toEqual([[1], [2]])
  pull([100, 0], [], { isAdding: true }).finish()
  expect(picked()).toEqual([[2]])
  expect(project.document).toBe(before)
})

test('a drag over another key loses nothing, lands on a frame, and is one step that brings back what was picked', () => {
  const before = project.document
  pull(
    [100, 0],
    [150, 200, 251].map((x) => [x, 0]),
  ).finish()
  expect([keyTimes()[0], picked()]).toEqual([[0, 2, 2.5], [[2.5]]])
  editor.undo()
  expect(project.document).toBe(before)
  expect(picked()).toEqual([[1]])
})

test('a cancelled drag leaves the document, and what could be redone', () => {
  project.run([key(LEFT, 3, { value: 0 })])
  editor.undo()
  const before = project.document
  const drag = pull([100, 0], [[200, 0]])
  expect(keyTimes()[0]).toEqual([0, 2])
  drag.cancel()
  expect(project.document).toBe(before)
  editor.redo()
  expect(keyTimes()[0]).toEqual([0, 1, 2, 3])
})

test('boxed keys scale from their far end, stop at the start of the clip, and are pasted into another clip', () => {
  pull([50, 0], [[250, 1]]).finish()
  pull([200, 1], [[300, 1]], { isScaling: true }).finish()
  expect(keyTimes()).toEqual(Array(2).fill([0, 1, 3]))
  pull([300, 1], [[0, 1]]).finish()
  expect(keyTimes()).toEqual(Array(2).fill([0, 2]))
  sheet.copy()
  project.run([{ do: 'newClip', name: 'Other' }])
  editor.transport.seek(0.5)
  sheet.paste()
  expect(picked()).toEqual(Array(2).fill([0.5, 2.5]))
  expect(project.pose(2.5).controls[RIGHT].value).toBe(20)
})

test('a click on the mark of a fault goes there', () => {
  studio.report.store.setState({ faults: [{ actor: 'puppet', control: 'hips', time: 1.234 }] })
  pressRuler(studio, { x: 120, y: 0, ...pointer }).finish()
  expect([editor.transport.time, editor.state.selection.control]).toEqual([1.234, 'hips'])
})

test('a spin is one rising curve, and a key dragged up keeps its time', () => {
  project.run([0, 1, 2, 3].map((time) => key('root', time, { rotation: turnAbout([0, 1, 0], 120 * time) })))
  editor.select({ actor: 'puppet', control: 'root' })
  const plot = curvePlotOf(studio, scale, 200)
  const turns = plot.samples.map(({ axes }) => axes[1])
  expect(turns.at(-1)).toBeCloseTo(360)
  expect(turns.every((degrees, i) => i === 0 || degrees > turns[i - 1] - 1e-6)).toBe(true)
  const drag = pressCurves(studio, plot, { x: 200, y: plot.yOf(240), ...pointer })
  drag.move(202, plot.yOf(270))
  drag.finish()
  expect(Math.abs(project.pose(2).controls.root.rotation[3])).toBeCloseTo(Math.SQRT1_2, 6)
  expect(keyTimes()[0]).toEqual([0, 1, 2, 3])
})

test('in the curve editor, going to a key picks it', () => {
  sheet.store.setState({ view: 'curves' })
  editor.select({ actor: 'puppet', control: LEFT })
  for (const time of [2, 1.5]) editor.transport.seek(time)
  expect(curvePlotOf(studio, scale, 200).chosen.value).toBe(20)
})

test('the keys of a muted layer are marked to be dimmed', () => {
  const heard = () => rows()[0].keys.map(({ isHeard }) => isHeard)
  expect(heard()).toEqual([true, true, true])
  project.run([{ do: 'setLayer', layer: 'Keys', isMuted: true }])
  expect(heard()).toEqual([false, false, false])
})

test('no more keys are drawn than there is room for', () => {
  const keys = steps(0, 600, 100_000).map((time) => ({ time }))
  expect(spacedOut(keys, scale).length).toBeLessThan(140)
  expect(spacedOut(keys, scale).at(-1).time).toBeGreaterThan(3.95)
})
