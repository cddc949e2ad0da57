import { expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { LayerChoice } from '../../src/editor/layer-choice.ts'
import { LongCommands } from '../../src/editor/long-commands.ts'
import { open } from '../../src/index.ts'
import { clipEditRows } from '../../src/panels/clip-edit-rows.ts'
import { curveChoicesOf } from '../../src/panels/control-curves.ts'
import { layerRows } from '../../src/panels/layer-rows.ts'
import { openFile } from '../../src/project/open.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { degreesApart, expectNear, key, plus, remember, steps, take } from '../support/puppets.js'
import { FOOT, HAND, metresApart, pin } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'
import { durationOf, performedWalk, seamOf, worstSlide } from '../support/walks.js'

const PLACE = [0.3, 1.25, 0.3]
const rising = (time) => [0.35, 1.1 + 0.1 * time, 0.25]
const falling = (time) => [0.3 + 0.03 * time, 1.45 - 0.15 * time, 0.2]
const lap = (name, range, path) => ({ ...take(name, HAND, range, path), lapOf: 'Take' })
const choose = (name) => ({ do: 'chooseLap', name })
const set = (layer, settings) => ({ do: 'setLayer', layer, ...settings })
const handAt = (project, time) => project.pose(time).controls[HAND].position
const layersOf = ({ document }) => document.clips[0].parts[0].layers
const twoLaps = (...more) => editedPuppet([lap('A', [0, 2], rising), lap('B', [0, 1.6], falling), choose('A'), ...more])

function expectClosed(project, what) {
  const { gap, jolt } = seamOf(project)
  expect(gap, what).toBeLessThan(1e-3)
  expect(jolt, what).toBeLessThan(3e-3)
  expect(project.inspect().warnings, what).toEqual([])
}

test('a closed loop stays closed whatever is changed in it, once renamed and saved too, until it is opened', async () => {
  const closed = await twoLaps({ do: 'closeLoop' }, set('Loop', { name: 'Mine' }))
  const project = await open('saved.bunraku', await closed.export('bunraku'))
  for (const commands of [
    [choose('B')],
    [set('A', { weight: 0.5 })],
    [set('A', { isSolo: true })],
    [take('New', HAND, [0, 2.5], falling)],
    [take('New', 'hips', [0, 2], (time) => [0, 0.9 - 0.04 * time, 0])],
    [{ do: 'cleanUp', softenSeconds: 0.2 }],
    [{ do: 'reduceTake' }, { do: 'scaleKeys', keys: [{}], about: 0, factor: 0.7 }],
    [{ do: 'pushPath', control: HAND, time: 0.1, offset: [0, 0, 0.1] }],
    [{ do: 'trimClip', from: 0.3, to: 1.5 }, choose('B')],
    [{ do: 'retimeClip', duration: 3 }, { do: 'mirrorClip' }, choose('B')],
  ]) {
    project.run(commands)
    expectClosed(project, JSON.stringify(commands).slice(0, 80))
    project.undo()
  }
  const expectAsBefore = remember(project, [0, 0.2, 1, 2], 1e-9)
  project.run([choose('B')])
  expectNear(handAt(project, 0.8), falling(0.8), 1e-5)
  project.run([choose('A')])
  expectAsBefore()
  expect(() => project.run([set('Mine', { isMuted: true })])).toThrow('Delete it to open the loop')
  project.run([{ do: 'deleteLayer', layer: 'Mine' }, choose('B')])
  expectNear(handAt(project, 0), falling(0), 1e-5)
})

test.each([0, 0.2, 1, 1.9, 2, 2.4])('a key at %s s of a closed loop lands where it is put', async (time) => {
  const turns = [0, 2].map((at) => key(HAND, at, { rotation: turnAbout([1, 0, 0], 20 * at) }))
  const project = await twoLaps(...turns, { do: 'closeLoop' })
  const rotation = turnAbout([0, 1, 0], 30)
  project.run([key(HAND, time, { position: PLACE, rotation })])
  expectNear(handAt(project, time), PLACE, 1e-5)
  expect(degreesApart(project.pose(time).controls[HAND].rotation, rotation)).toBeLessThan(0.05)
  expectClosed(project)
})

test('another lap of a closed walk is locked afresh', async () => {
  const { project, feet } = await performedWalk({ drift: 0.03 })
  const hips = project.pose(0).controls.hips.position
  const hipsLap = (name, dip) => ({
    ...take(name, 'hips', [0, 2], (time) => plus(hips, [0, -dip * time, 0.6 * time])),
    lapOf: 'Take',
  })
  project.run([hipsLap('A', 0), hipsLap('B', 0.03), choose('A'), { do: 'lockFeet' }, { do: 'closeLoop' }, choose('B')])
  expect(seamOf(project).gap).toBeLessThan(1e-3)
  expect(worstSlide(project, feet)).toBeLessThan(0.002)
})

test('a seam that offsets cannot close is told, and one press closes it', async () => {
  const project = await twoLaps({ do: 'closeLoop' })
  const editor = new Editor(project)
  const studio = { editor, layers: new LayerChoice(editor), longCommands: new LongCommands(editor) }
  editor.run([pin(HAND, 0, 0.4), pin(HAND, 1.2, 2)])
  expect(editor.state.notice.text).toContain('do not meet')
  layerRows(studio)[1].items[0].run()
  await expect.poll(() => studio.longCommands.store.getState().job, { timeout: 20_000 }).toBeNull()
  expectClosed(project)
})

test('closing a loop whose feet are locked leaves the page its frames, and is one undo step', async () => {
  const { project: walk, feet } = await performedWalk({ drift: 0.03 })
  const project = await openFile('walk.bunraku', await walk.export('bunraku'))
  project.run([{ do: 'lockFeet' }])
  const [editor, before] = [new Editor(project), project.document]
  const longCommands = new LongCommands(editor)
  const items = clipEditRows({ editor, longCommands }).flatMap((row) => row.items)
  items.find(({ id }) => id === 'closeLoop').run()
  expect(project.document).toBe(before)
  await expect.poll(() => longCommands.store.getState().job, { timeout: 20_000 }).toBeNull()
  expect(seamOf(project).gap).toBeLessThan(1e-3)
  expect(worstSlide(project, feet)).toBeLessThan(0.002)
  project.undo()
  expect(project.document).toEqual(before)
})

test("a reverse's correction is told to be stale under another lap, and is remade for it", async () => {
  const project = await twoLaps(key('head', 2.5, { rotation: [0, 0, 0, 1] }), { do: 'reverseClip' })
  expectNear(handAt(project, 0), rising(2), 1e-3)
  project.run([choose('B')])
  expect(project.inspect().warnings).toEqual(['The layer "Reverse" was made for motion that has changed.'])
  project.run([choose('A')])
  expect(project.inspect().warnings).toEqual([])
  project.run([choose('B'), { do: 'remakeLayer', layer: 'Reverse' }])
  expect(project.inspect().warnings).toEqual([])
  for (const time of steps(0, 2.5, 10)) expectNear(handAt(project, time), falling(Math.min(2.5 - time, 1.6)), 1e-3)
})

test("a trim's correction is told to be stale, and can be dropped", async () => {
  const under = take('Under', HAND, [0, 2], rising)
  const project = await editedPuppet([under, take('Over', HAND, [1, 2], falling), { do: 'trimClip', to: 0.95 }])
  project.run([key(HAND, 0.9, { position: PLACE })])
  expect(project.inspect().warnings).toEqual([])
  project.undo()
  project.run([set('Under', { weight: 0.5 })])
  expect(project.inspect().warnings).toHaveLength(1)
  project.run([{ do: 'remakeLayer', layer: 'Trim' }])
  expect(layersOf(project).map(({ name }) => name)).toEqual(['Under'])
})

test('under a renamed lock layer of half weight, a key lands, its curves come first, and unlocking works', async () => {
  const rest = (await editedPuppet([])).pose(0).controls[FOOT].position
  const step = (time) => plus(rest, [0, 0.2 * Math.max(time - 1, 0), 0.04 * time])
  const project = await editedPuppet([take('One', FOOT, [0, 2], step), { do: 'reduceTake' }, { do: 'lockFeet' }])
  project.run([set('Foot lock', { name: 'Eases', weight: 0.5 })])
  const { keys } = layersOf(project)[1].tracks.find(
    ({ control, channel }) => control === FOOT && channel === 'position',
  )
  const time = project.document.clips[0].parts[0].pins.findLast(({ control }) => control === FOOT).to + 0.03
  project.run([{ do: 'unpin', control: FOOT, time: time - 0.1 }])
  expect(Math.max(...keys.map(({ value }) => Math.hypot(...value)))).toBeGreaterThan(0.005)
  const position = plus(rest, [0, 0.1, 0.1])
  project.run([key(FOOT, time, { position })])
  expectNear(project.pose(time).controls[FOOT].position, position, 1e-6)
  const editor = new Editor(project)
  editor.select({ actor: 'puppet', control: FOOT })
  expect(curveChoicesOf({ editor })[0].layer.name).toBe('One keys')
  project.run([{ do: 'unlockFeet' }])
  expect(layersOf(project).map(({ name }) => name)).toEqual(['One keys'])
})

test.each([{ isMuted: true }, { mask: [HAND] }, { weight: 0 }])(
  'no edit of keys reaches a layer with %o',
  async (silence) => {
    const keysAt = (...times) => times.map((time) => key(HAND, time, { position: rising(time) }))
    const project = await editedPuppet([...keysAt(0, 1, 3), set('Keys', silence), ...keysAt(0, 1)])
    const { tracks } = layersOf(project)[0]
    expect(durationOf(project)).toBe(1)
    for (const command of [
      { do: 'moveKeys', keys: [{}], by: 0.5 },
      { do: 'deleteKeys', keys: [{ control: HAND, times: [1] }] },
      { do: 'deleteKey', control: HAND, time: 1 },
      { do: 'setTween', control: HAND, time: 0, tween: 'step' },
      { do: 'copyKeys', keys: [{}], time: 0.5 },
      { do: 'setCurveKey', control: HAND, channel: 'position', time: 1, axis: 'y', value: 1 },
    ]) {
      project.run([command])
      expect(layersOf(project)[0].tracks, command.do).toEqual(tracks)
      expect(layersOf(project), command.do).toHaveLength(2)
      project.undo()
    }
    expect(() => project.run([{ do: 'deleteKey', control: HAND, time: 3 }])).toThrow('no key')
    project.run([{ do: 'retimeClip', duration: 2 }])
    expect(layersOf(project)[0].tracks[0].keys.map(({ time }) => +time.toFixed(6))).toEqual([0, 2, 6])
  },
)

test('a muted lap adds nothing to the length, and is whole when it is chosen again', async () => {
  const project = await twoLaps(choose('B'))
  expect(durationOf(project)).toBeCloseTo(1.6)
  project.run([{ do: 'trimClip', from: 0.5 }, choose('A')])
  expect(durationOf(project)).toBeCloseTo(1.5)
  expect(metresApart(handAt(project, 1.5), rising(2))).toBeLessThan(1e-5)
})

test('a muted layer that outlasts the clip keeps its tail through a trim and a reverse', async () => {
  const long = [take('Long', HAND, [0.5, 3], rising), set('Long', { isMuted: true })]
  const project = await editedPuppet([take('Short', HAND, [0, 2], falling), ...long])
  const [reverse, hear] = [{ do: 'reverseClip' }, set('Long', { isMuted: false })]
  for (const [edits, path] of [
    [[{ do: 'trimClip', to: 1.5 }], rising],
    [[reverse], (time) => rising(3.5 - time)],
    [[reverse, reverse], rising],
  ]) {
    project.run([...edits, hear])
    for (const time of steps(0.5, 3, 5)) expectNear(handAt(project, time), path(time), 1e-4)
    project.undo()
  }
  expect(durationOf(await twoLaps(choose('B'), { do: 'trimClip', to: 1 }, choose('A')))).toBeCloseTo(1)
})

test('locks are told to be stale when the feet or the reach of the legs change, and only then', async () => {
  const { project: walk, feet } = await performedWalk({ drift: 0.03 })
  walk.run([{ do: 'lockFeet' }])
  const moved = (name, control, offset) =>
    take(name, control, [0, 2], (time) => plus(walk.pose(time).controls[control].position, offset))
  const warningsAfter = (...commands) => {
    walk.run(commands)
    const { warnings } = walk.inspect()
    walk.undo()
    return warnings.filter((text) => text.includes('locked')).length
  }
  const wider = moved('Wider', FOOT, [0.1, 0, 0])
  const harmless = [
    [take('Wave', HAND, [0, 2], rising), set('Wave', { isSolo: true })],
    [moved('Lower', 'hips', [0, -0.03, 0])],
    [{ do: 'mirrorClip' }, { do: 'reverseClip' }, { do: 'trimClip', from: 0.2 }, { do: 'retimeClip', duration: 3 }],
    [wider, set('Wider', { isMuted: true })],
  ]
  expect(harmless.map((commands) => warningsAfter(...commands))).toEqual([0, 0, 0, 0])
  expect(warningsAfter(moved('Higher', 'hips', [0, 0.15, 0]))).toBe(1)
  expect(warningsAfter(key('root', 1, { position: [0.2, 0, 0] }))).toBe(1)
  const reduce = { do: 'reduceTake', tolerance: 0.002 }
  expect(warningsAfter(reduce, { do: 'scaleKeys', keys: [{}], about: 0, factor: 0.5 })).toBe(0)
  expect(warningsAfter(reduce, { do: 'moveKeys', keys: [{ control: 'hips' }], by: 0.7 })).toBe(1)
  walk.run([wider])
  const editor = new Editor(await openFile('saved.bunraku', await walk.export('bunraku')))
  layerRows({ editor, layers: new LayerChoice(editor), longCommands: new LongCommands(editor) })[1].items[0].run()
  const { project } = editor.state
  await expect.poll(() => project.inspect().warnings, { timeout: 20_000 }).toEqual([])
  expect(worstSlide(project, feet)).toBeLessThan(0.002)
  expectNear(project.pose(1).controls[FOOT].position, plus(walk.pose(1).controls[FOOT].position, [0.1, 0, 0]), 0.005)
})

test('a lap that has been turned into keys is listed with its length', async () => {
  const editor = new Editor(await twoLaps({ do: 'reduceTake', take: 'A' }))
  const layers = new LayerChoice(editor)
  layers.store.setState({ view: 'laps' })
  const { entries } = layerRows({ editor, layers }).at(-1).items[0]
  expect(entries.map(({ choose }) => choose.detail)).toEqual(['Left hand, 1.60 s', 'Left hand, 2.00 s'])
})
