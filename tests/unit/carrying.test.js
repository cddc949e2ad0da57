import { Box3, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { Exports } from '../../src/editor/exports.ts'
import { newPropOf } from '../../src/editor/new-prop.ts'
import { pickUp, putDown, reach, setDown } from '../../src/editor/prop-handling.ts'
import { carriesOf } from '../../src/editor/props.ts'
import { propUnder } from '../../src/interaction/prop-under.ts'
import { actorRows } from '../../src/panels/actor-rows.ts'
import { openFile } from '../../src/project/open.ts'
import { distance, loadInThree } from '../support/gltf-readers.js'
import { BUILDS, plus, puppetFile, steps } from '../support/puppets.js'
import { human, turnAbout } from '../support/skeletons.js'

const BOX = { actor: 'Box', control: 'root' }

async function atTable(options, ...commands) {
  const project = await openFile('puppet.glb', puppetFile({ figure: human(), ...options }).glb())
  project.run(commands)
  const editor = new Editor(project)
  for (const [name, shape] of Object.entries({ Table: 'table', Box: 'box' }))
    project.run([{ do: 'addProp', name, shape, ...newPropOf(editor, shape) }])
  const [right, left] = ['rightArm', 'leftArm'].map((arm) => ({ actor: 'puppet', control: `${arm}.target` }))
  const at = (time, ref = BOX) => {
    editor.transport.seek(time)
    return [...editor.control(ref).position.value]
  }
  return {
    ...{ project, editor, right, left, at },
    lift() {
      reach(editor, right, 'Box')
      pickUp(editor, right, 'Box')
    },
    moveHand: (time, offset, fields) =>
      project.run([{ do: 'key', ...right, time, position: plus(at(1, right), offset), ...fields }]),
    putDownAt(time) {
      editor.transport.seek(time)
      putDown(editor, right, carriesOf(editor, right).last)
    },
  }
}

/** The exported scene as three plays it. */
async function exported(project) {
  const glb = await project.export('glb', { contents: 'scene', fps: 10 })
  const { nodes, play, animations } = await loadInThree(glb)
  const named = (name) => nodes.find((node) => node.name === name)
  return {
    play: (time) => play(animations.at(-1).name, time),
    boundsOf: (name) => new Box3().setFromObject(named(name), true),
    named,
  }
}

describe('a box is lifted from a table and put down', () => {
  const turned = { do: 'key', control: 'root', time: 0, position: [2, 0, 1], rotation: turnAbout([0, 1, 0], 90) }
  test.each([
    ['by a T-pose', {}, []],
    ['by a hand with no fingers', BUILDS['an A-pose with soft elbows'], []],
    ['over an imported clip', { sway: true }, [{ do: 'trimClip', from: 0, to: 0.1 }]],
    ['by a short arm, elsewhere and turned', { figure: human({ arm: 0.3 }) }, [turned]],
  ])('%s', async (_, options, commands) => {
    const { project, editor, right, lift, moveHand, putDownAt } = await atTable(options, ...commands)
    lift()
    expect(editor.state.notice.tone).toBe('info')
    moveHand(4, [0, 0.15, 0])
    const tilted = editor.control(right).rotation.value.map((each, i) => each + (i === 0 ? 0.05 : 0))
    moveHand(5, [0.02, 0.03, 0.02], { rotation: tilted })
    putDownAt(5)
    moveHand(6, [0, 0.2, 0])

    const { play, boundsOf, named } = await exported(project)
    const gapAt = (time) => {
      play(time)
      return boundsOf('Box').min.y - boundsOf('Table').max.y
    }
    for (const time of [0, 0.9, 1, 5.3, 6]) expect(Math.abs(gapAt(time)), `at ${time} s`).toBeLessThan(1e-3)
    expect(boundsOf('Table').min.y).toBeCloseTo(0, 5)
    expect(gapAt(4)).toBeCloseTo(0.15, 2)
    const inHand = steps(1, 5, 20).map((time) => {
      play(time)
      return named('handR').worldToLocal(boundsOf('Box').getCenter(new Vector3()))
    })
    for (const place of inHand) expect(place.distanceTo(inHand[0])).toBeLessThan(4e-3)
    expect(inHand[0].length()).toBeLessThan(0.2)
  })
})

test('the hand comes down on the box from over the table, and its fingers close and open again', async () => {
  const { project, editor, right, at, lift, putDownAt } = await atTable()
  const [start, box] = [at(0, right), at(0)]
  lift()
  putDownAt(2)
  expect(distance(at(0, right), start)).toBeLessThan(1e-6)
  for (const time of steps(0.5, 1, 10)) expect(at(time, right)[1]).toBeGreaterThan(box[1])
  const curlAt = (time) => at(time) && editor.control({ ...right, control: 'rightArm.curl' }).value.value[0]
  expect([0.8, 2.2].map(curlAt)).toEqual([0, 0])
  expect(curlAt(1)).toBeGreaterThan(20)
  expect(curlAt(1.5)).toBe(curlAt(1))
  expect(project.inspect().actors.map(({ kind }) => kind)).toEqual(['character', 'prop', 'prop'])
})

test('putting down again is as if the first time had not been, and each act is one undo step', async () => {
  const [once, twice] = [await atTable(), await atTable()]
  for (const { lift, moveHand } of [once, twice]) {
    lift()
    moveHand(3, [0.1, 0.02, 0])
  }
  const carrying = twice.project.document
  twice.putDownAt(2)
  for (const { putDownAt } of [once, twice]) putDownAt(3)
  expect(twice.project.document.clips).toEqual(once.project.document.clips)
  for (const _ of [2, 3]) twice.editor.undo()
  expect(twice.project.document).toEqual(carrying)
})

test.each([0.5, 1, 1.5])(
  'picked up at %s s instead, after the hand was moved, the box leaves from where it stood',
  async (time) => {
    const { editor, right, at, lift, moveHand, putDownAt } = await atTable()
    const home = at(0)
    lift()
    moveHand(3, [0, 0.1, 0])
    putDownAt(3)
    moveHand(1, [0.03, 0, 0])
    editor.transport.seek(time)
    pickUp(editor, right, 'Box', carriesOf(editor, right).next.pin)
    expect(carriesOf(editor, right).next.pin).toMatchObject({ from: time, to: 3 })
    for (const each of [0, time - 0.1, time]) expect(distance(at(each), home)).toBeLessThan(1e-6)
    expect(distance(at(3), home)).toBeGreaterThan(0.01)
    const curlAt = (time) => at(time) && editor.control({ ...right, control: 'rightArm.curl' }).value.value[0]
    expect([0, time - 0.2, 3.2].map(curlAt)).toEqual([0, 0, 0])
    expect(curlAt(2.5)).toBeCloseTo(curlAt(time))
  },
)

test('what is not put down adds nothing to the clip, and is still in hand after a retime and a save', async () => {
  const { project, at, lift, moveHand } = await atTable()
  lift()
  moveHand(2, [0, 0.1, 0])
  const lifted = at(2)
  const durationOf = (project) => project.inspect().clips[0].duration
  expect(durationOf(project)).toBe(2)
  project.run([{ do: 'retimeClip', duration: 1 }])
  const opened = await openFile('saved.bunraku', await project.export('bunraku'))
  expect(durationOf(opened)).toBe(1)
  expect(opened.document.clips).toEqual(project.document.clips)
  project.run([
    { do: 'key', control: 'root', time: 0 },
    { do: 'key', control: 'root', time: 9, position: [1, 0, 0] },
  ])
  expect(distance(at(9), plus(lifted, [1, 0, 0]))).toBeLessThan(1e-4)
  project.run([{ do: 'reverseClip' }])
  expect(distance(at(0), plus(lifted, [1, 0, 0]))).toBeLessThan(1e-3)
})

test('what is not put down is moved and deleted in the dope sheet by its one mark', async () => {
  const { editor, project, right, lift } = await atTable()
  lift()
  project.run([{ do: 'moveKeys', keys: [BOX], by: 0.5 }])
  expect(project.inspect().clips[0].duration).toBe(1.5)
  editor.transport.seek(100)
  expect(carriesOf(editor, right).next.pin.from).toBe(1.5)
  project.run([{ do: 'deleteKeys', keys: [{ ...BOX, times: [1.5] }] }])
  expect(carriesOf(editor, right).last).toBeUndefined()
})

test('the other hand takes it over with no jump, and the first one opens', async () => {
  const { editor, project, left, at, lift, moveHand } = await atTable()
  lift()
  moveHand(2, [0.2, 0.1, 0])
  const before = at(2)
  pickUp(editor, left, 'Box')
  project.run([
    { do: 'key', ...left, time: 2 },
    { do: 'key', ...left, time: 3, position: plus(at(2, left), [-0.1, 0, 0]) },
  ])
  expect(distance(at(2), before)).toBeLessThan(1e-6)
  expect(distance(at(3), before)).toBeGreaterThan(0.05)
  const curlAt = (time) => project.pose(time).controls['rightArm.curl'].value
  expect(curlAt(1)).toBeGreaterThan(20)
  expect([2, 2.2].map(curlAt)).toEqual([curlAt(1), 0])
})

test('a hand that is long for its arm gets a larger box', async () => {
  const { editor } = await atTable({ figure: human({ arm: 0.3 }) })
  const [side] = newPropOf(editor, 'box').size
  expect(side).toBeGreaterThan(0.08)
  expect(side).toBeLessThan(0.1)
})

test('a box out of reach, far from the hand or left in the air is told of', async () => {
  const { editor, project, right, moveHand, putDownAt } = await atTable()
  project.run([{ do: 'setActor', actor: 'Box', home: [0, 1.5, 2] }])
  reach(editor, right, 'Box')
  expect(editor.state.notice.text).toMatch(/^Box is 1\d\d cm out of reach/)
  pickUp(editor, right, 'Box')
  expect(editor.state.notice.text).toMatch(/^Box is 1\d\d cm from the hand/)
  moveHand(2, [0, 0, 0])
  putDownAt(2)
  expect(editor.state.notice.text).toMatch(/^Box is left in the air, 14\d cm up/)
})

test('a prop that is tipped and sunk is set down flat, and a table that was moved keeps its feet down and its box on top as it is resized', async () => {
  const { editor, project, at } = await atTable()
  const home = at(0)
  project.run([
    { do: 'key', ...BOX, time: 0, position: plus(home, [0, -0.07, 0]), rotation: turnAbout([1, 0, 1], 100) },
  ])
  setDown(editor, 'Box')
  expect(distance(at(0), home)).toBeLessThan(1e-6)
  project.run([
    {
      do: 'key',
      actor: 'Table',
      control: 'root',
      time: 0,
      position: plus(at(0, { ...BOX, actor: 'Table' }), [0.1, 0, 0]),
    },
  ])
  const fields = actorRows(editor, project.document.actors[1]).flatMap(({ items }) => items)
  fields.find(({ id }) => id === 'sizeY').set(0.5)
  const { play, boundsOf } = await exported(project)
  play(0)
  expect(boundsOf('Table').min.y).toBeCloseTo(0, 5)
  for (const height of [boundsOf('Table').max.y, boundsOf('Box').min.y]) expect(height).toBeCloseTo(0.5, 5)
})

test('a ray finds the prop that it meets first, and passes between the legs of a table', async () => {
  const { editor, project, at } = await atTable()
  project.run([{ do: 'key', actor: 'Table', control: 'root', time: 0, rotation: turnAbout([0, 1, 0], 10) }])
  const under = (origin, direction) => propUnder(editor, { origin, direction })?.actor
  expect(under(plus(at(0), [0, 1, 0]), [0, -1, 0])).toBe('Box')
  expect(under(plus(at(0), [0, -0.5, 0]), [0, 1, 0])).toBe('Table')
  expect(under([0, 0.3, 3], [0, 0, -1])).toBeUndefined()
})

test('an export holds the scene once something is carried, unless another choice is made', async () => {
  const { editor, lift } = await atTable()
  const exports = new Exports(editor, {})
  expect(exports.options.contents).toBe('character')
  lift()
  expect(exports.options.contents).toBe('scene')
  exports.store.setState({ contents: 'animation' })
  expect(exports.options.contents).toBe('animation')
})

test('an export of the scene says that it lacks the unkeyed move of a prop', async () => {
  const { editor, project } = await atTable()
  project.run([{ do: 'move', ...BOX, time: 0, position: [1, 1, 1] }])
  const exports = new Exports(editor, {
    startExportWorker: () => ({ run: async () => ({ bytes: [], report: { clips: [], warnings: [] } }), stop() {} }),
    download: async () => ({ tone: 'info', text: 'Saved.' }),
  })
  for (const [contents, tone] of Object.entries({ character: 'info', scene: 'warning' })) {
    exports.store.setState({ contents })
    await exports.start()
    expect(editor.state.notice.tone).toBe(tone)
  }
  expect(editor.state.notice.text).toContain('not keyed')
})
