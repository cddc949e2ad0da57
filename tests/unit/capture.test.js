import { Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { spansOf } from '../../src/document/queries.ts'
import { Capture } from '../../src/editor/capture.ts'
import { Editor } from '../../src/editor/editor.ts'
import { readPose } from '../../src/evaluate/pose.ts'
import { primitiveGlb } from '../../src/formats/primitives.ts'
import { CaptureDrive } from '../../src/interaction/capture/capture-drive.ts'
import { PointerInput } from '../../src/interaction/room/pointer-input.ts'
import { Stage } from '../../src/interaction/stage.ts'
import { openFile } from '../../src/project/open.ts'
import { BUILDS, degreesApart, degreesBetween, expectNear, key, plus, puppetFile, vector } from '../support/puppets.js'
import { metresApart, setChain } from '../support/scenes.js'
import { human } from '../support/skeletons.js'
import { rmsAboutMean, trembling } from '../support/trembling.js'

const NAMES = ['thumb', 'index', 'middle', 'ring', 'little']
const turn = (axis, degrees) => new Quaternion().setFromAxisAngle(vector(axis), (degrees * Math.PI) / 180).toArray()
/** A person of 1.7 m at the room's origin, facing -Z. */
const [EYES, RIGHT_SHOULDER, REACH] = [[0, 1.59, 0], [0.1785, 1.37, 0.08], 0.527]
const AHEAD = plus(RIGHT_SHOULDER, [0, 0, -0.7 * REACH])

async function studio(state = {}, options = {}, commands = []) {
  const project = await openFile('puppet.glb', puppetFile(options).glb())
  project.run(commands)
  const editor = new Editor(project)
  const [capture, stage] = [new Capture(editor), new Stage()]
  const drive = new CaptureDrive(editor, capture, stage)
  const head = { position: EYES, rotation: [0, 0, 0, 1] }
  const [left, right] = ['left', 'right'].map((side) => new PointerInput('hand', side))
  Object.assign(right, { isTracked: true, wrist: AHEAD })
  capture.store.setState({ isAvailable: true, ...state })
  let clock = 0
  const wait = (seconds, each = 0.125) => {
    for (let i = 0; i < Math.round(seconds / each); i++) {
      drive.step(head, [right, left], each)
      clock += each
      editor.tick(clock)
    }
  }
  const shown = () => readPose(editor.evaluators[0])
  const at = (joint, pose = shown()) => vector(pose.joints[joint].position)
  const spans = (control) => spansOf(editor.evaluators[0].part).filter((span) => span.control === control)
  const begin = (how) => {
    capture[how]()
    wait(3.25)
  }
  return { project, editor, capture, stage, drive, head, left, right, wait, shown, at, spans, begin }
}

const only = (...names) => ({
  parts: Object.fromEntries(['head', 'hands', 'body', 'fingers'].map((part) => [part, names.includes(part)])),
})

test.each([
  ['mirror', 'L', 1, 'a T-pose'],
  ['inside', 'R', -1, 'an A-pose with soft elbows'],
  ['mirror', 'L', 1, 'centimetres with Z up'],
])('a right hand, %s, takes the hand %s the same share of its reach', async (view, side, outward, build) => {
  const { right, wait, at, shown, begin } = await studio({ view }, BUILDS[build])
  const [shoulder, elbow, hand] = ['upperarm', 'forearm', 'hand'].map((joint) => at(`${joint}.${side}`))
  const reach = shoulder.distanceTo(elbow) + elbow.distanceTo(hand)
  begin('start')
  right.wrist = plus(RIGHT_SHOULDER, [0.4 * REACH, -0.3 * REACH, -0.6 * REACH])
  wait(1)
  expectNear(
    shown().joints[`hand.${side}`].position,
    plus(shoulder, [0.4 * outward * reach, -0.3 * reach, 0.6 * reach]),
    0.005,
  )
})

test('arms that are held out at the start are measured, seated too', async () => {
  const { left, right, head, wait, at, begin } = await studio()
  const rest = at('hand.L')
  head.position = [0, 1.15, 0]
  Object.assign(left, { isTracked: true, wrist: [-0.6, 0.93, 0.08] })
  right.wrist = [0.6, 0.93, 0.08]
  begin('start')
  wait(1)
  expect(at('hand.L').distanceTo(rest)).toBeLessThan(0.005)
})

test('the trunk follows the head in order, the feet stay, and a nod moves nothing else', async () => {
  const { head, wait, at, shown, begin } = await studio()
  const rest = shown()
  const turned = (control) => degreesApart(shown().controls[control].rotation, [0, 0, 0, 1])
  begin('start')
  head.rotation = turn([1, 0, 0], -30)
  const neck = vector(EYES).add(vector([0, -0.075, 0.08]))
  const aboutNeck = () =>
    neck
      .clone()
      .add(vector([0, 0.075, -0.08]).applyQuaternion(new Quaternion(...head.rotation)))
      .toArray()
  head.position = aboutNeck()
  wait(2)
  expectNear(shown().controls.hips.position, rest.controls.hips.position, 1e-4)
  // Looking down is a turn about +X for a character that faces +Z.
  expect(degreesApart(shown().controls.head.rotation, turn([1, 0, 0], 30))).toBeLessThan(0.1)
  head.rotation = turn([0, 1, 0], 80)
  head.position = aboutNeck()
  wait(2)
  expect(degreesApart(shown().controls.head.rotation, turn([0, 1, 0], -80))).toBeLessThan(0.1)
  expect(turned('head') > turned('chest') + 20 && turned('chest') > turned('hips') + 10 && turned('hips') > 5).toBe(
    true,
  )
  Object.assign(head, { rotation: [0, 0, 0, 1], position: plus(EYES, [0.2, -0.3, 0]) })
  wait(2)
  const moved = at('head').sub(at('head', rest))
  expect(moved.distanceTo(vector([0.2, -0.3, 0]))).toBeLessThan(0.05)
  expectNear(shown().joints['foot.L'].position, rest.joints['foot.L'].position, 1e-4)
})

test('from inside, the character stands where the person does, and the stage goes back afterwards', async () => {
  const { stage, capture, wait, shown, begin } = await studio({ view: 'inside' })
  stage.place([0, 1, -0.5], 0.3, 0.2)
  begin('start')
  expect(metresApart(stage.pointToRoom([], shown().joints['hand.R'].position), AHEAD)).toBeLessThan(0.15)
  capture.stop()
  wait(0.125)
  expect([stage.position, stage.yawRadians, stage.scale]).toEqual([[0, 1, -0.5], 0.3, 0.2])
})

test('a take is one step, counted in, steady to see, raw as it came, and of the chosen parts alone', async () => {
  const { project, editor, capture, right, wait, at, spans } = await studio(only('hands'))
  editor.transport.configure({ blend: 'add' })
  capture.record()
  wait(3.125)
  expect(editor.transport.time).toBe(0)
  const seen = trembling(72).map(({ offset }) => {
    right.wrist = plus(AHEAD, offset)
    wait(1 / 72, 1 / 72)
    return at('hand.L').toArray()
  })
  capture.stop()
  const [{ tracks }] = spans('leftArm.target')
  const raw = project.assets.samples(tracks[0].raw)
  expect(rmsAboutMean(seen)).toBeLessThan(0.0007)
  expect(rmsAboutMean(seen.map((_, i) => [...raw.subarray(3 * i, 3 * i + 3)]))).toBeGreaterThan(0.0012)
  expect(spansOf(editor.evaluators[0].part)).toHaveLength(1)
  expect(at('hand.L', project.pose(0.5)).distanceTo(vector(seen[36]))).toBeLessThan(0.002)
  expect(editor.evaluators[0].part.layers.map(({ blend }) => blend)).toEqual(['replace'])
  expect(editor.transport).toMatchObject({ clock: 'grab', state: { countInSeconds: 0, blend: 'add' } })
  project.undo()
  expect(project.history.canUndo).toBe(false)
})

test('a late hand joins, a short loss is a marked gap, a long one ends the span, and time goes on', async () => {
  const { editor, capture, left, right, wait, spans, begin } = await studio(only('hands'))
  begin('record')
  for (const [isTracked, seconds] of [
    [true, 0.5],
    [false, 0.25],
    [true, 0.5],
    [false, 1.5],
    [true, 0.5],
  ]) {
    Object.assign(right, { isTracked })
    wait(seconds)
    Object.assign(left, { isTracked: true, wrist: [-0.2, 1.2, -0.2] })
  }
  editor.transport.stop()
  wait(0.125)
  expect(spans('leftArm.target').map(({ start, end, gaps }) => [start, end, gaps])).toEqual([
    [0, 1.375, [{ from: 0.625, to: 1 }]],
    [3, 3.375, []],
  ])
  expect(spans('rightArm.target').map(({ start, end }) => [start, end])).toEqual([[0.75, 3.375]])
  expect([capture.isOn, editor.grabs.all]).toEqual([false, []])
})

test('recentring makes no jump, and an interruption pauses the take until it is resumed', async () => {
  const { editor, drive, head, right, wait, at, spans, begin } = await studio()
  begin('record')
  const before = at('hand.L')
  const recentred = (point) => plus(vector(point).applyAxisAngle(new Vector3(0, 1, 0), 2), [1, 0, 3])
  Object.assign(head, { position: recentred(EYES), rotation: turn([0, 1, 0], 360 / Math.PI) })
  Object.assign(right, { wrist: recentred(AHEAD), wristRotation: head.rotation })
  drive.recentre()
  wait(0.5)
  expect(at('hand.L').distanceTo(before)).toBeLessThan(1e-6)
  drive.interrupt()
  editor.interrupt()
  wait(1)
  expect([editor.transport.time, spans('hips').length]).toEqual([0.625, 1])
  editor.transport.resume()
  wait(0.5)
  editor.transport.stop()
  expect(spans('hips').at(-1).end).toBeGreaterThan(0.9)
})

test('the hands ride on a root that travels, with no lag, and across the seam of a loop', async () => {
  const travel = [0, 1].map((time) => key('root', time, { position: [0, 0, 3 * time], tween: 'linear' }))
  const { editor, wait, at, begin } = await studio(only('hands'), {}, travel)
  editor.transport.configure({ loopRange: { from: 0, to: 1 } })
  begin('record')
  const ahead = Array.from({ length: 12 }, () => {
    wait(0.125)
    return at('hand.L').z - 3 * editor.transport.time
  })
  expect(Math.max(...ahead) - Math.min(...ahead)).toBeLessThan(1e-4)
})

test('only Key pose keys: a seek and Stop leave nothing', async () => {
  const { project, editor, capture, head, wait, at, begin } = await studio()
  begin('start')
  editor.transport.seek(1)
  wait(0.25)
  capture.stop()
  wait(0.125)
  expect([project.history.canUndo, editor.grabs.all]).toEqual([false, []])
  begin('start')
  head.position = plus(EYES, [0.1, -0.2, -0.1])
  capture.keyAndStop()
  wait(2.5)
  const held = [at('hand.L'), at('head')]
  wait(0.75)
  expect(capture.isOn).toBe(false)
  for (const [i, joint] of ['hand.L', 'head'].entries())
    expect(at(joint, project.pose(1)).distanceTo(held[i])).toBeLessThan(1e-3)
  project.undo()
  expect(project.history.canUndo).toBe(false)
})

test('each finger bends as the tracked one does, the palm faces the same way, and a controller curls them', async () => {
  const fingers = NAMES.map((name, i) => ({ name, joints: [0, 1, 2].map((n) => `digit${i}_${n}.L`) }))
  const { right, wait, at, begin } = await studio(only('hands', 'fingers'), { figure: human() }, [
    setChain('leftArm', { fingers }),
  ])
  const bone = (digit, n) =>
    at(`digit${digit}_${n + 1}.L`)
      .sub(at(`digit${digit}_${n}.L`))
      .normalize()
  const bends = () => [1, 2, 3, 4].map((digit) => Math.round(degreesBetween(bone(digit, 0), bone(digit, 1))))
  // Fingers up, with the palm toward the character.
  right.wristRotation = turn([1, 0, 0], 90)
  right.hasFingers = true
  for (const [i, degrees] of [0, 0, 25, 50, 85].entries()) {
    const joint = vector([0.02 * (i - 2), 0.09, 0]).add(vector(AHEAD))
    right.fingers[NAMES[i]] = [0, 1, 2, 3].map((n) =>
      joint
        .add(new Vector3(0, n && 0.03, 0).applyAxisAngle(new Vector3(-1, 0, 0), (n * degrees * Math.PI) / 180))
        .toArray(),
    )
  }
  begin('start')
  expect(bends()).toEqual([0, 25, 50, 85])
  expect([bone(1, 0).y > 0.98, bone(4, 0).z > 0.98]).toEqual([true, true])
  Object.assign(right, { kind: 'controller', trigger: 0.25, grip: 1 })
  wait(1)
  expect(bends()).toEqual([20, 80, 80, 80])
})

test('with an imported prop selected, it is still the character that is captured', async () => {
  const project = await openFile('puppet.glb', puppetFile().glb())
  await project.add('Cup.glb', primitiveGlb('cylinder', [0.1, 0.1, 0.1]))
  project.run([{ do: 'setTrunk', actor: 'Cup', hips: null }])
  const editor = new Editor(project)
  const capture = new Capture(editor)
  capture.store.setState({ isAvailable: true })
  editor.select({ actor: 'Cup', control: 'root' })
  expect([capture.actor.name, capture.canStart]).toEqual(['puppet', true])
})
