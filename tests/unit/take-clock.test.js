import { beforeEach, describe, expect, test } from 'vitest'
import { isHeard, spansOf } from '../../src/document/queries.ts'
import { Editor } from '../../src/editor/editor.ts'
import { readPose } from '../../src/evaluate/pose.ts'
import { openFile } from '../../src/project/open.ts'
import { expectNear, puppetFile, steps } from '../support/puppets.js'

const [LEFT, RIGHT] = ['leftArm.target', 'rightArm.target']
/** Straight, so that a sample made at a seam lies on it. By the seconds since Record was pressed. */
const path = (seconds) => [0.4, 1.1 + 0.05 * seconds, 0.25]
const swing = (time) => [0.4 - 0.05 * time, 1.2 + 0.1 * Math.sin(3 * time), 0.25]

let [project, editor, transport, seconds] = []
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
  editor = new Editor(project)
  transport = editor.transport
  editor.tick(0)
})

const part = () => editor.evaluators[0].part
const heard = (control) =>
  part()
    .layers.filter((layer) => isHeard(part(), layer, control) && layer.spans.some((span) => span.control === control))
    .map(({ name }) => name)
const extents = () => spansOf(part()).map(({ start, end }) => [+start.toFixed(6), +end.toFixed(6)])
const played = (time) => project.pose(time).controls[LEFT].position
const grab = (control = LEFT) => editor.grabs.begin({ actor: 'puppet', control }, ['position'])

function record(settings) {
  transport.configure(settings)
  transport.record()
  seconds = 0
  editor.tick(100)
}

/** Frames up to a moment, of a length that falls on no seam. */
function runTo(end, held, pathOf = path, frameSeconds = 0.07) {
  while (seconds < end - 1e-9) {
    seconds = Math.min(seconds + frameSeconds, end)
    if (held) held.shown.position = pathOf(seconds)
    editor.tick(100 + seconds)
  }
}

function perform(from, to, control, pathOf = path) {
  runTo(from - 0.01)
  const held = grab(control)
  runTo(from, held, pathOf)
  runTo(to, held, pathOf)
  editor.grabs.release(held)
}

function recordSwing() {
  const times = steps(0, 3, 300)
  project.run([{ do: 'record', control: LEFT, take: 'Swing', times, samples: { position: times.flatMap(swing) } }])
}

test('the clock is free with a count-in, a loop or a wish for it, unless another is chosen', () => {
  let hasSound = false
  transport.takeClock.askForFree(() => hasSound)
  const clockWith = (settings) => {
    transport.configure({ clock: null, countInSeconds: 0, loopRange: null, ...settings })
    return transport.clock
  }
  const settings = [{}, { countInSeconds: 2 }, { loopRange: { from: 0, to: 1 } }, { countInSeconds: 2, clock: 'grab' }]
  expect(settings.map(clockWith)).toEqual(['grab', 'free', 'free', 'grab'])
  hasSound = true
  expect(clockWith({})).toBe('free')
})

test('a count-in holds time still and records nothing, and slow recording plays back at full speed', () => {
  record({ countInSeconds: 2, recordSpeed: 0.25 })
  const held = grab()
  const counts = [0.5, 1.5, 2].map((end) => {
    runTo(end, held, path, 0.5)
    return [transport.state.count, transport.time]
  })
  expect(counts).toEqual([2, 1, 0].map((count) => [count, 0]))
  runTo(6, held)
  transport.stop()
  expect(extents()).toEqual([[0, 1]])
  expectNear(played(0.5), path(4), 1e-5)
})

describe('under the free clock', () => {
  beforeEach(() => record({ clock: 'free' }))

  test('time runs with nothing held, and keeps real time when frames drop', () => {
    runTo(1, null, path, 0.6)
    perform(1.5, 2)
    runTo(3)
    expect([transport.time, extents()]).toEqual([expect.closeTo(3), [[1.5, 2]]])
  })

  test('an interruption pauses it and loses nothing, until the next grab', () => {
    runTo(1, grab())
    editor.interrupt()
    runTo(9)
    expect(transport.time).toBeCloseTo(1)
    perform(10, 11)
    expect(extents()).toEqual([
      [0.07, 1],
      [1, 2],
    ])
  })

  test('a hand that is lost for good leaves the clock running', () => {
    const held = grab()
    runTo(1, held)
    held.isTracked = false
    runTo(2, held)
    editor.grabs.cancel(held)
    expect([transport.time, extents()]).toEqual([expect.closeTo(2), [[0.07, 1]]])
  })
})

test('a punch changes nothing outside its range', () => {
  recordSwing()
  record({ clock: 'free', punchRange: { from: 1, to: 2 } })
  perform(0.2, 2.6)
  expect(extents()[1]).toEqual([1, 2])
  for (const time of [0.9, 0.99, 1, 2, 2.01]) expectNear(played(time), swing(time), 1e-4)
  expectNear(played(1.5), path(1.5), 1e-5)
})

test('an added overdub rides on the motion below, live as in playback', () => {
  recordSwing()
  record({ clock: 'free', blend: 'add' })
  runTo(0.5)
  const held = grab()
  const lift = (at) => held.start.position.with(2, held.start.position[2] + 0.1 * (at - 0.5))
  const wanted = (time) => swing(time).with(2, 0.25 + 0.1 * (time - 0.5))
  for (const time of [1, 1.5]) {
    runTo(time, held, lift)
    expectNear(readPose(editor.evaluators[0]).joints['hand.L'].position, wanted(time), 1e-4)
  }
  transport.stop()
  for (const time of [1, 1.25, 1.5]) expectNear(played(time), wanted(time), 1e-4)
  expectNear(played(2), swing(2), 1e-4)
})

test('only a real grab or release is stored as one: no seam, punch, lost hand or stop is', () => {
  const endsAfter = (settings, performance) => {
    transport.seek(0)
    record(settings)
    performance()
    transport.stop()
    const ends = spansOf(part()).map(({ startsWith, endsWith }) => `${startsWith} ${endsWith}`)
    editor.undo()
    return ends
  }
  const range = { from: 1, to: 2 }
  expect(endsAfter({ loopRange: range }, () => perform(0.5, 2.4))).toEqual(['grab cut', 'cut cut', 'cut release'])
  expect(endsAfter({ loopRange: null, clock: 'free', punchRange: range }, () => perform(0.2, 1.6))).toEqual([
    'cut release',
  ])
  expect(endsAfter({ punchRange: null }, () => runTo(1, grab()))).toEqual(['grab cut'])
  const lose = (held = grab()) => {
    runTo(1, held)
    held.isTracked = false
    runTo(2, held)
    editor.grabs.cancel(held)
  }
  expect(endsAfter({}, lose)).toEqual(['grab cut'])
})

describe('round a loop', () => {
  const loopRange = { from: 1, to: 2 }

  test('a control held over the seams gives a take for each lap, of which the last whole one is heard', () => {
    record({ loopRange })
    perform(0.5, 3.4)
    runTo(4.5)
    transport.stop()
    expect(extents()).toEqual([
      [1.5, 2],
      [1, 2],
      [1, 2],
      [1, 1.4],
    ])
    expect(heard(LEFT)).toEqual(['Take 1 lap 3'])
    for (const time of [1, 1.5, 2]) expectNear(played(time), path(time + 1), 1e-5)
    editor.run([{ do: 'chooseLap', name: 'Take 1 lap 2' }])
    expectNear(played(1.5), path(1.5), 1e-5)
    editor.undo()
    editor.undo()
    expect([part().layers, project.history.canUndo]).toEqual([[], false])
  })

  test('a lap that was turned into keys gives way to another', () => {
    record({ loopRange })
    perform(0.1, 2.9)
    transport.stop()
    project.run([{ do: 'reduceTake' }, { do: 'chooseLap', name: 'Take 1 lap 1' }])
    expectNear(played(1.5), path(0.5), 1e-5)
  })

  test('a lap of one control leaves the lap of another heard', () => {
    record({ loopRange })
    perform(0.1, 0.9, LEFT)
    perform(1.1, 1.9, LEFT)
    perform(2.1, 2.9, RIGHT)
    runTo(3.1)
    expect([heard(LEFT), heard(RIGHT)]).toEqual([['Take 1 lap 2'], ['Take 1 lap 3']])
    editor.run([{ do: 'chooseLap', name: 'Take 1 lap 1' }])
    expect([heard(LEFT), heard(RIGHT)]).toEqual([['Take 1 lap 1'], ['Take 1 lap 3']])
  })

  test.each([
    [1.1, 'Take 1 lap 2'],
    [1.9, 'Take 1 lap 1'],
  ])('after one pass, a second from %f s that strays over the seam leaves %s heard', (from, lap) => {
    record({ loopRange })
    perform(0.1, 0.9)
    perform(from, 2.1)
    runTo(3.1)
    expect(heard(LEFT)).toEqual([lap])
  })

  test('a hand lost over the seam leaves a marked gap in both laps', () => {
    record({ loopRange })
    const held = grab()
    for (const [end, isTracked] of [
      [0.9, true],
      [1.1, false],
      [1.5, true],
    ]) {
      held.isTracked = isTracked
      runTo(end, held)
    }
    transport.stop()
    expect(spansOf(part()).map(({ gaps }) => gaps)).toEqual([
      [{ from: expect.closeTo(1.9), to: 2 }],
      [{ from: 1, to: expect.closeTo(1.17) }],
    ])
  })

  test('added laps do not pile up', () => {
    recordSwing()
    record({ loopRange, blend: 'add' })
    const held = grab()
    runTo(2.5, held, () => held.start.position.with(2, 0.3))
    expectNear(readPose(editor.evaluators[0]).joints['hand.L'].position, swing(1.5).with(2, 0.3), 1e-4)
    transport.stop()
    expectNear(played(1.75), swing(1.75).with(2, 0.3), 1e-4)
  })

  test('playing goes round it too, and a range that runs backwards is refused', () => {
    recordSwing()
    transport.configure({ loopRange })
    transport.configure({ loopRange: { from: 2, to: 1 } })
    expect(editor.state.notice.tone).toBe('error')
    transport.play()
    editor.tick(50)
    editor.tick(52.25)
    expect(transport.time).toBeCloseTo(1.25)
  })
})
