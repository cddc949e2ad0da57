import { mat4, quat, vec3 } from 'gl-matrix'
import { add, mix, NO_TURN, subtract, turned, UP } from './headset-geometry.js'
import { openInHeadset } from './open-panel.js'

/** Long enough for the steadied hand to catch up with the real one. */
const SETTLING = [8, 0.1]
const RAY_METRES = 0.3

const turnToward = (from, to) => {
  const [x, y, z] = subtract(to, from)
  return [
    ...quat.fromEuler([], (Math.atan2(y, Math.hypot(x, z)) * 180) / Math.PI, (Math.atan2(-x, -z) * 180) / Math.PI, 0),
  ]
}

/** One of the person's hands: bare, with a controller in it, or pinching at what the eyes look at. All is in room space. */
export class Hand {
  /** `button` is 'pinch', 'squeeze', 'trigger' or 'gaze'. */
  constructor(headset, side, button, parts) {
    Object.assign(this, { headset, side, button, parts, origin: [0, 0, 0], rotation: NO_TURN })
  }

  /** The pinch point, or a controller's grip. */
  get position() {
    return add(this.origin, turned(this.parts.hold, this.rotation))
  }

  /** Takes effect in the next frame. */
  place(position, rotation = this.rotation, part = 'hold') {
    this.rotation = rotation
    this.origin = subtract(position, part === 'ray' ? [0, 0, 0] : turned(this.parts[part], rotation))
    return this.headset.inputs('setRay', this.side, this.origin, rotation)
  }

  /** Hangs by the person's side, pointing at the floor. */
  async rest() {
    await this.place(add(this.headset.head, [this.side === 'left' ? -0.3 : 0.3, -0.8, 0.3]), [-0.6, 0, 0, 0.8])
    await this.headset.frames(2)
  }

  async reach(position) {
    this.lookAt(add(this.headset.head, UP))
    await this.place(position, this.headset.facing)
    await this.headset.frames(2)
  }

  /** Aims from the line of sight, well short of the position. Eyes aim while the hand stays in the lap. */
  async pointAt(position) {
    const { head } = this.headset
    if (this.button === 'gaze') await this.reach(add(head, [this.side === 'left' ? -0.2 : 0.2, -0.6, -0.1]))
    else
      await this.place(
        mix(position, head, RAY_METRES / vec3.distance(position, head)),
        turnToward(head, position),
        'ray',
      )
    this.lookAt(position)
    await this.headset.frames(2)
  }

  /** Turns the ray to the position, keeping the pinch point where it is. */
  async aimFromHere(position) {
    // Turning moves the ray's origin, so the aim is corrected a few times.
    for (let pass = 0; pass < 5; pass++) await this.place(this.position, turnToward(this.origin, position))
    await this.headset.frames(2)
  }

  lookAt(position) {
    this.gazeAt = position
  }

  // Fingers meet a frame before a select starts, and part a frame after it ends.
  async press() {
    const { headset, side, button } = this
    await headset.inputs('setFingers', side, 'pinch')
    await headset.frames(1)
    if (button === 'gaze') {
      const ray = mat4.fromRotationTranslation([], turnToward(headset.head, this.gazeAt), headset.head)
      await headset.inputs('beginGaze', side, ray, mat4.fromTranslation([], this.parts.hold))
    } else await headset.inputs('setButton', side, button, 1)
    await headset.frames(2)
  }

  async release() {
    const { headset, side, button } = this
    await (button === 'gaze' ? headset.inputs('endGaze', side) : headset.inputs('setButton', side, button, 0))
    await headset.frames(1)
    await headset.inputs('setFingers', side, 'default')
    await headset.frames(2)
  }

  async grab(control) {
    await this.reach(await this.headset.handle(control))
    await this.press()
  }

  async glideTo(position, rotation = this.rotation) {
    const [from, fromRotation] = [this.position, this.rotation]
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await this.place(mix(from, position, share), quat.slerp([], fromRotation, rotation, share))
      await this.headset.frames(1, 0.05)
    }
    await this.headset.frames(...SETTLING)
  }

  moveBy(offset) {
    return this.glideTo(add(this.position, offset))
  }

  turnBy(turn) {
    return this.glideTo(this.position, quat.multiply([], turn, this.rotation))
  }

  async drag(control, offset) {
    await this.grab(control)
    await this.moveBy(offset)
    await this.release()
  }

  async click(...buttons) {
    for (const button of buttons) {
      await this.pointAt(await this.headset.button(button))
      await this.press()
      await this.release()
    }
  }

  /** Opens a panel of the tools board, from wherever the board is. */
  open(panel, subPage) {
    return openInHeadset(this.headset, (...ids) => this.click(...ids), panel, subPage)
  }

  /** Takes the fingertip through these heights over a point on a panel, in metres. */
  async pokeAt(position, heights = [0.1, 0.035, 0.015, -0.005, 0.035, 0.1]) {
    const { head } = this.headset
    for (const height of heights) {
      const point = mix(position, head, height / vec3.distance(position, head))
      await this.place(point, turnToward(head, position), 'fingertip')
      await this.headset.frames(1)
    }
    await this.headset.frames(2)
  }

  async poke(...buttons) {
    for (const button of buttons) await this.pokeAt(await this.headset.button(button))
  }

  async setConnected(isConnected) {
    await this.headset.inputs('setConnected', this.side, isConnected)
    await this.headset.frames(2)
  }

  /** 'tracked'; 'lost', with no pose; or 'guessed', with an emulated position. */
  async setTracking(tracking) {
    await this.headset.inputs('set', { [this.side]: tracking })
    await this.headset.frames(2)
  }
}
