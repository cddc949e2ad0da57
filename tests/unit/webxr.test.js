// What the WebXR specifications allow a browser to do, and the emulator never does.
import { expect, test, vi } from 'vitest'
import { Pointers } from '../../src/interaction/room/pointers.ts'
import { chooseFrameRate } from '../../src/xr/frame-rate.ts'
import { InputSources } from '../../src/xr/input-sources.ts'

const poseAt = (x, more) => ({
  transform: { position: { x, y: 1, z: 0 }, orientation: { x: 0, y: 0, z: 0, w: 1 } },
  emulatedPosition: false,
  ...more,
})
/** Each space carries its own pose. */
const frame = { getPose: ({ pose }) => pose, getJointPose: ({ pose }) => pose }

function controller(handedness, x, more) {
  const space = { pose: poseAt(x) }
  return { handedness, targetRayMode: 'tracked-pointer', targetRaySpace: space, gripSpace: space, ...more }
}

function hand(tipsApart, radius) {
  const get = (name) => ({ pose: poseAt(name === 'thumb-tip' ? tipsApart : 0, { radius }) })
  return controller('right', 0, { hand: { get } })
}

function sessionWith(...inputSources) {
  const session = Object.assign(new EventTarget(), { inputSources })
  const sources = new InputSources(session, {}, new AbortController().signal)
  return {
    session,
    sources,
    tell(inputSource, ...types) {
      for (const type of types) session.dispatchEvent(Object.assign(new Event(type), { inputSource, frame }))
    },
    read() {
      sources.read(frame, {}, [0, 1.6, 0], false)
      return [...sources.inputs]
    },
  }
}

test('two sources of one handedness are two pointers, and one that comes back takes its old place', () => {
  const [first, second] = [controller('none', 1), controller('none', 2)]
  const { session, tell, read } = sessionWith(first, second)
  tell(second, 'selectstart')
  const inputs = read()
  expect(inputs.map(({ anchor, isPressed }) => [anchor[0], isPressed])).toEqual([
    [2, true],
    [1, false],
  ])
  session.inputSources = [second]
  read()
  session.inputSources = [controller('none', 3), second]
  expect(read()).toHaveLength(2)
  expect(inputs[1].anchor[0]).toBe(3)
})

test('a transient pointer that comes and goes between two frames is a whole click, where it pointed', () => {
  const { tell, read } = sessionWith()
  tell(controller('none', 5, { targetRayMode: 'transient-pointer' }), 'selectstart', 'select', 'selectend')
  expect(read()).toMatchObject([{ isTracked: true, isPressed: true, ray: { origin: [5, 1, 0] } }])
  expect(read()).toMatchObject([{ isPressed: false, isCancelled: false }])
  expect(read()).toEqual([])
})

test('a trigger that is let go while a system menu is up does not swallow the next press', () => {
  const source = controller('right', 0)
  const { session, tell, read } = sessionWith(source)
  tell(source, 'selectstart')
  expect(read()).toMatchObject([{ isPressed: true }])
  for (const visibilityState of ['visible-blurred', 'visible'])
    Object.assign(session, { visibilityState }).dispatchEvent(new Event('visibilitychange'))
  expect(read()).toMatchObject([{ isPressed: false }])
  tell(source, 'selectstart')
  expect(read()).toMatchObject([{ isPressed: true }])
})

test('a guessed position serves a controller that never has another, and is a loss for one that has', () => {
  const source = controller('right', 0)
  const { tell, read } = sessionWith(source)
  source.gripSpace.pose = poseAt(1, { emulatedPosition: true })
  tell(source, 'selectstart')
  expect(read()).toMatchObject([{ isTracked: true, isPressed: true }])
  source.gripSpace.pose = poseAt(2)
  expect(read()).toMatchObject([{ isTracked: true, isPressed: false }])
  source.gripSpace.pose = poseAt(3, { emulatedPosition: true })
  expect(read()).toMatchObject([{ isTracked: false, anchor: [2, 1, 0] }])
})

test.each([
  ['xr-standard', [0.25, 0.5]],
  ['', [1, 0]],
])('the trigger and the grip under the mapping "%s"', (mapping, wanted) => {
  const source = controller('right', 0, { gamepad: { mapping, buttons: [{ value: 0.25 }, { value: 0.5 }] } })
  const { tell, read } = sessionWith(source)
  tell(source, 'selectstart')
  const [{ trigger, grip }] = read()
  expect([trigger, grip]).toEqual(wanted)
})

test('a hand whose ray has no pose still reaches, and does not point with its last ray', () => {
  const [input] = sessionWith({ ...hand(0.05, 0.007), targetRaySpace: { pose: null } }).read()
  expect(input.isTracked).toBe(true)
  expect(Pointers.prototype.mayUseRay.call({ usesGaze: false }, input)).toBe(false)
})

test('fingertips pinch when they touch, however big they are', () => {
  const isPinching = (radius) => sessionWith(hand(0.019, radius)).read()[0].isPressed
  expect([isPinching(0.007), isPinching(0.01)]).toEqual([false, true])
})

test('a controller vibrates through whichever actuator it has, and may refuse', async () => {
  const playEffect = vi.fn(async () => {})
  const gamepads = [
    { hapticActuators: [{ playEffect }], vibrationActuator: { playEffect } },
    { hapticActuators: [{ pulse: () => Promise.reject(new Error('Not now.')) }] },
    { vibrationActuator: null },
  ]
  const { sources, read } = sessionWith(...gamepads.map((gamepad) => controller('none', 0, { gamepad })))
  for (const input of read()) sources.pulse(input, 0.5, 30)
  expect(playEffect.mock.calls).toEqual([['dual-rumble', { duration: 30, strongMagnitude: 0.5, weakMagnitude: 0.5 }]])
})

test('the frame rate is the fastest up to 90, in whatever order they are listed', () => {
  const lists = [[120, 90, 72], [72, 90.0001, 80], [120]]
  expect(lists.map(chooseFrameRate)).toEqual([90, 90.0001, false])
})
