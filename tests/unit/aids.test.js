import { beforeEach, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { openFile } from '../../src/project/open.ts'
import { expectNear, expectSamePose, key, NO_TURN, plus, puppetFile } from '../support/puppets.js'
import { expectSameTurn, FOOT, HAND } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const START = [0.41, 1.22, 0.23]
const ref = (control) => ({ actor: 'puppet', control })

let [project, editor, clock] = []
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
  project.run([key(HAND, 0, { position: START, rotation: NO_TURN })])
  editor = new Editor(project)
  clock = 0
  editor.tick(clock)
})

const set = (aids) => editor.aids.store.setState(aids)
const played = (control, time = 0) => project.pose(time).controls[control]

function move(steering, offset, rotation = NO_TURN) {
  Object.assign(steering.asked, { position: plus(steering.grab.start.position, offset), rotation })
  steering.apply()
  clock += 0.1
  editor.tick(clock)
}

function drag(control, offset, rotation) {
  const steering = editor.grabs.steer(ref(control))
  move(steering, offset, rotation)
  editor.grabs.release(steering.grab)
}

test('precision takes a share of the motion, and switching it in mid-grab makes no jump', () => {
  const steering = editor.grabs.steer(ref(HAND))
  move(steering, [0, 0.1, 0], turnAbout([0, 0, 1], 10))
  set({ isPrecise: true })
  move(steering, [0, 0.1, 0], turnAbout([0, 0, 1], 10))
  expectNear(steering.grab.shown.position, plus(START, [0, 0.1, 0]))
  move(steering, [0, 0.2, 0], turnAbout([0, 0, 1], 60))
  set({ isPrecise: false })
  move(steering, [0, 0.21, 0], turnAbout([0, 0, 1], 60))
  editor.grabs.release(steering.grab)
  expectNear(played(HAND).position, plus(START, [0, 0.13, 0]))
  expectSameTurn(played(HAND).rotation, turnAbout([0, 0, 1], 20))
})

test.each([
  [{ axes: [1] }, [0.41, 1.3, 0.23], turnAbout([0, 1, 0], 37)],
  [{ axes: [0, 1] }, [0.3, 1.3, 0.23], NO_TURN],
  [{ only: 'rotation' }, START, turnAbout([0, 1, 0], 37)],
  [{ isSnapping: true, gridMetres: 0.125 }, [0.25, 1.25, 0.23], turnAbout([0, 1, 0], 30)],
  [{ isSnapping: true, axes: [1], stepDegrees: 45 }, [0.41, 1.3, 0.23], turnAbout([0, 1, 0], 45)],
])('a drag with %j', (aids, position, rotation) => {
  set(aids)
  drag(HAND, [-0.11, 0.08, 0.02], turnAbout([0, 1, 0], 37))
  expectNear(played(HAND).position, position)
  expectSameTurn(played(HAND).rotation, rotation)
})

test('dragging one of a selection moves all, as one step', () => {
  const before = project.pose(0)
  set({ isAdding: true })
  for (const control of [FOOT, 'chest', HAND, 'hips', 'chest']) expect(editor.grabs.steer(ref(control))).toBeNull()
  set({ isAdding: false })
  drag(HAND, [0, -0.1, 0.05])
  for (const control of [FOOT, HAND, 'hips'])
    expectNear(played(control).position, plus(before.controls[control].position, [0, -0.1, 0.05]))
  expect(editor.grabs.all).toEqual([])
  editor.undo()
  expectSamePose(project.pose(0), before)
  editor.select(ref('head'))
  expect(editor.aids.selected).toEqual([ref('head')])
})

test("with symmetry a take has the twin too, mirrored across the actor's own middle", () => {
  project.run([key('root', 0, { rotation: turnAbout([0, 1, 0], 90) })])
  const before = project.pose(0)
  set({ isSymmetric: true })
  editor.transport.record()
  const steering = editor.grabs.steer(ref(HAND))
  for (let frame = 0; frame < 6; frame++) move(steering, [0, 0.04 * frame, 0], steering.grab.start.rotation)
  editor.grabs.release(steering.grab)
  editor.transport.stop()
  for (const time of [0.2, 0.4]) {
    const [x, y, z] = played(HAND, time).position
    expect(y).toBeGreaterThan(START[1] + 0.02)
    expectNear(played('rightArm.target', time).position, [x, y, -z], 1e-4)
  }
  editor.undo()
  expectSamePose(project.pose(0), before)
})

test('in a take that adds, symmetry mirrors the movement and not the place', () => {
  const before = played('rightArm.target').position
  set({ isSymmetric: true })
  editor.transport.configure({ blend: 'add' })
  editor.transport.record()
  const steering = editor.grabs.steer(ref(HAND))
  for (let frame = 0; frame < 6; frame++) move(steering, [-0.1, 0.05, 0])
  editor.grabs.release(steering.grab)
  editor.transport.stop()
  expectNear(played('rightArm.target', 0.3).position, plus(before, [0.1, 0.05, 0]), 1e-4)
})
