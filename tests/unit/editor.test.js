import { beforeEach, describe, expect, test } from 'vitest'
import { keyTracksOf, spansOf, takeNamesOf } from '../../src/document/queries.ts'
import { Editor } from '../../src/editor/editor.ts'
import { readPose } from '../../src/evaluate/pose.ts'
import { openFile } from '../../src/project/open.ts'
import { expectNear, expectSamePose, key, puppetFile, steps } from '../support/puppets.js'

const [LEFT, RIGHT] = ['leftArm.target', 'rightArm.target']
const REST = [0.72, 1.43, 0]
const leftPath = (time) => [0.4 - 0.1 * time, 1.2 + 0.1 * Math.sin(3 * time), 0.25]
const rightPath = (time) => [-0.3, 1.1 + 0.2 * time, 0.3]

let [project, editor, clock] = []
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
  editor = new Editor(project)
  clock = 500
  editor.tick(clock)
})

const grab = (control) => editor.grabs.begin({ actor: 'puppet', control })
const shown = () => readPose(editor.evaluators[0])
const shownHand = () => shown().joints['hand.L'].position
const playedHand = (time, joint = 'hand.L') => project.pose(time).joints[joint].position
const spans = () => spansOf(editor.evaluators[0].part)
const timesOf = ({ start, times }) => [...project.assets.samples(times)].map((time) => +(start + time).toFixed(5))

function frame(seconds = 0.1) {
  clock += seconds
  editor.tick(clock)
}

function place(control, position) {
  const held = grab(control)
  held.shown.position = position
  frame()
  editor.grabs.release(held)
}

/** One frame at each of the times, with each held control on its path. */
function perform(times, ...heldPaths) {
  for (const time of times) {
    for (const [held, path] of heldPaths) held.shown.position = path(time)
    frame(time - editor.transport.time || 0.1)
  }
}

function recordPass(control, path, times) {
  const held = grab(control)
  perform(times, [held, path])
  editor.grabs.release(held)
}

describe('with autokey on', () => {
  test('a held control shows at once, and letting go keys it at the playhead as one step', () => {
    editor.transport.seek(1)
    const held = grab(LEFT)
    held.shown.position = leftPath(0)
    frame()
    expectNear(shownHand(), leftPath(0))
    expectNear(playedHand(1), REST)
    const pose = shown()
    editor.grabs.release(held)
    expectSamePose(shown(), pose)
    expectSamePose(project.pose(1), pose)
    expect(editor.transport.duration).toBe(1)
    editor.undo()
    expectNear(shownHand(), REST)
    expect(project.history.canUndo).toBe(false)
  })

  test('an elbow that has an angle does not jump when its hand is first taken', () => {
    project.run([
      { do: 'key', control: LEFT, time: 0, position: leftPath(0) },
      { do: 'key', control: 'leftArm.angle', time: 0, value: 45 },
    ])
    const pose = shown()
    grab(LEFT)
    frame(0)
    expectSamePose(shown(), pose, 1e-4)
  })

  test('looking at another clip is no undo step, and leaves what was undone to be redone', () => {
    project.run([{ do: 'newClip', name: 'Other' }])
    project.run([{ do: 'key', control: LEFT, time: 1, position: leftPath(0) }])
    editor.undo()
    project.showClip('Clip')
    editor.redo()
    expectNear(playedHand(1), leftPath(0))
  })

  test('going to another time leaves recording armed, for a new take', () => {
    editor.transport.record()
    for (const control of [LEFT, 'rightArm.target']) {
      grab(control)
      for (let i = 0; i < 5; i++) frame()
      editor.transport.seek(0)
    }
    expect(editor.state.transport).toBe('recording')
    expect(project.document.clips[0].parts[0].layers.map(({ name }) => name)).toEqual(['Take 1', 'Take 2'])
  })

  test('a cancelled grab leaves nothing, and a control is in one hand at a time', () => {
    const held = grab(LEFT)
    expect(grab(LEFT)).toBeNull()
    perform([0], [held, leftPath])
    editor.grabs.cancel(held)
    frame()
    expectNear(shownHand(), REST)
    expect(project.history.canUndo).toBe(false)
  })

  test('a hand let go while root is held stays where it was, and both are one step', () => {
    const [root, hand] = [grab('root'), grab(LEFT)]
    perform([0], [root, () => [0.2, 0, 0]], [hand, leftPath])
    editor.grabs.release(hand)
    expectNear(shownHand(), leftPath(0))
    editor.grabs.release(root)
    expectNear(playedHand(0), leftPath(0))
    editor.undo()
    expect(project.history.canUndo).toBe(false)
  })

  test('a hand stays where it is let go, though root has a move that is not keyed', () => {
    editor.run([{ do: 'move', control: 'root', time: 0, position: [0.2, 0, 0] }])
    place(LEFT, leftPath(0))
    expectNear(shownHand(), leftPath(0))
  })

  test('a refused value becomes a notice', () => {
    place('root', [1e9, 0, 0])
    expect(editor.state.notice).toMatchObject({ tone: 'error', text: expect.stringMatching(/"position.0"/) })
    expect(project.history.canUndo).toBe(false)
  })
})

test('a notice that speaks of undo goes with the next change, and another stays', () => {
  const change = (name) => editor.run([{ do: 'newClip', name }])
  editor.tell('warning', 'It is saved without its sound.')
  change('Second')
  expect(editor.state.notice).not.toBeNull()
  editor.tell('warning', 'Undo brings it back.', { speaksOfUndo: true })
  frame()
  expect(editor.state.notice).not.toBeNull()
  change('Third')
  expect(editor.state.notice).toBeNull()
})

test('with autokey off a move shows, except in playback, until one command keys it', () => {
  editor.run([key('root', 2)])
  editor.session.setState({ isAutokeyOn: false })
  place(LEFT, leftPath(0))
  expectNear(shownHand(), leftPath(0))
  expect(keyTracksOf(editor.evaluators[0].part).map(({ control }) => control)).not.toContain(LEFT)
  editor.transport.play()
  frame()
  expectNear(shownHand(), REST)
  editor.transport.stop()
  expectNear(shownHand(), leftPath(0))
  editor.run([{ do: 'keyMoves', time: 1 }])
  expectNear(playedHand(1), leftPath(0))
})

test('playback keeps its speed, loops or stops at the end, and pauses for a grab', () => {
  editor.run([key('root', 2)])
  editor.session.setState({ speed: 0.5 })
  editor.transport.play()
  frame(60)
  expect(editor.transport.time).toBe(0)
  frame(4.5)
  expect(editor.transport.time).toBeCloseTo(0.25)
  editor.session.setState({ isLooping: false })
  frame(10)
  expect([editor.state.transport, editor.transport.time]).toEqual(['paused', 2])
  editor.transport.play()
  frame()
  frame(1.01)
  grab(LEFT)
  expect([editor.state.transport, editor.transport.time]).toEqual(['paused', 0.5])
})

describe('while recording', () => {
  beforeEach(() => editor.transport.record())

  test('time runs only while a control is held, and goes back to the start afterwards', () => {
    frame(5)
    expect(editor.transport.time).toBe(0)
    recordPass(LEFT, leftPath, steps(0, 1, 10))
    frame(5)
    expect(editor.transport.time).toBeCloseTo(1)
    const end = editor.transport.time
    recordPass(LEFT, leftPath, steps(end, 2, 10))
    editor.transport.stop()
    expect([editor.transport.time, editor.transport.duration]).toEqual([0, expect.closeTo(2)])
    for (const time of steps(0, 2, 20)) expectNear(playedHand(time), leftPath(time), 1e-5)
  })

  test("samples carry their frames' own times when frames drop", () => {
    const times = [0, 0.011, 0.022, 0.3, 0.314, 1.2]
    recordPass(LEFT, leftPath, times)
    expect(timesOf(spans()[0])).toEqual(times)
    for (const time of times) expectNear(playedHand(time), leftPath(time), 1e-5)
  })

  test('two hands perform at once, and the whole take is one undo step', () => {
    const left = grab(LEFT)
    perform([0, 0.2], [left, leftPath])
    const right = grab(RIGHT)
    perform([0.4, 0.6], [left, leftPath], [right, rightPath])
    editor.grabs.release(left)
    perform([0.8, 1], [right, rightPath])
    editor.transport.stop()
    expect(spans().map(timesOf)).toEqual([
      [0, 0.2, 0.4, 0.6],
      [0.4, 0.6, 0.8, 1],
    ])
    editor.undo()
    expect([spans(), project.history.canUndo]).toEqual([[], false])
    editor.redo()
    expectNear(playedHand(0.4), leftPath(0.4))
    expectNear(playedHand(1, 'hand.R'), rightPath(1))
  })

  test('a second pass sees the first play back, and is a step of its own', () => {
    recordPass(LEFT, leftPath, steps(0, 1, 10))
    editor.transport.record()
    const right = grab(RIGHT)
    for (const time of steps(0, 1, 5)) {
      perform([time], [right, rightPath])
      expectNear(shownHand(), leftPath(time), 1e-5)
    }
    editor.transport.stop()
    expect(takeNamesOf(project.document.clips[0])).toEqual(['Take 1', 'Take 2'])
    editor.undo()
    expect(spans().map(({ control }) => control)).toEqual([LEFT])
  })

  test('a hand performed along with root plays back where it was seen', () => {
    perform(steps(0, 1, 5), [grab(LEFT), leftPath], [grab('root'), (time) => [0.2 * time, 0, 0]])
    editor.transport.stop()
    for (const time of steps(0, 1, 5)) expectNear(playedHand(time), leftPath(time), 1e-5)
  })

  test('a loss of tracking is bridged and marked, and one that never ends is left out', () => {
    const held = grab(LEFT)
    for (const [isTracked, times] of [
      [true, [0, 0.1]],
      [false, [0.2, 0.3]],
      [true, [0.4, 0.5]],
      [false, [0.6, 0.9]],
    ]) {
      held.isTracked = isTracked
      perform(times, [held, leftPath])
    }
    editor.grabs.cancel(held)
    expect(timesOf(spans()[0])).toEqual([0, 0.1, 0.4, 0.5])
    expect(spans()[0].gaps).toEqual([{ from: expect.closeTo(0.1), to: expect.closeTo(0.4) }])
    expect(editor.transport.time).toBeCloseTo(0.5)
  })

  test('the raw samples are kept, and are played cleaned up in place of the steadied ones', () => {
    const held = grab(LEFT)
    held.raw = { ...held.start, position: [1, 2, 3] }
    perform([0, 0.1], [held, () => [0.25, 1.25, 0.25]])
    editor.grabs.release(held)
    const { raw, played } = spans()[0].tracks.find(({ channel }) => channel === 'position')
    expect([...project.assets.samples(raw)]).toEqual([1, 2, 3, 1, 2, 3])
    expect([...project.assets.samples(played)]).toEqual([1, 2, 3, 1, 2, 3])
    expect(spans()[0].cleanUp).toBeDefined()
  })

  test('an interruption keeps what was performed, and the take goes on from there', () => {
    const held = grab(LEFT)
    perform([0, 0.5], [held, leftPath])
    editor.interrupt()
    expect([held.isOver, editor.state.transport]).toEqual([true, 'recording'])
    frame(60)
    recordPass(RIGHT, rightPath, [0.5, 1])
    expect(spans().map(timesOf)).toEqual([
      [0, 0.5],
      [0.5, 1],
    ])
    editor.undo()
    expect([spans(), editor.state.transport]).toEqual([[], 'paused'])
  })

  test('a take in which nothing is held for long leaves nothing', () => {
    recordPass(LEFT, leftPath, [0])
    editor.transport.stop()
    expect(project.history.canUndo).toBe(false)
  })
})

test('a second actor plays its joint keys, and its other joints are read afresh once it stops or is selected', async () => {
  await project.add('other.glb', puppetFile({ sway: true }).glb(), {}, { as: 'actor' })
  const turn = { do: 'key', actor: 'other', joint: 'neck', time: 1, rotation: [0.6, 0, 0, 0.8] }
  project.run([{ do: 'useClip', name: 'Sway' }, turn])
  const [, other] = editor.evaluators
  const elbow = other.controls.joints.find(({ space }) => other.pose.skeleton.names[space.node] === 'forearm.L').control
  const afresh = () => {
    const scene = project.newScene()
    const control = scene.actors[1].control(elbow.name)
    scene.evaluateWithControls(editor.transport.time)
    return { pose: readPose(scene.actors[1]), elbowAt: control.position.value }
  }
  for (const act of [() => editor.transport.stop(), () => editor.select({ actor: 'other', control: elbow.name })]) {
    editor.transport.play()
    for (let i = 0; i < 5; i++) frame()
    expect(other.controls.joints).toHaveLength(1)
    expectSamePose(readPose(other), afresh().pose)
    act()
    expectNear(elbow.position.value, afresh().elbowAt)
  }
})
