import { quat, vec3 } from 'gl-matrix'
import { PointerInput } from '../interaction/room/pointer-input.ts'
import { directionBetween, newQuat, newVec3, turnFromAxes } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'

/** Between the middles of the fingertips. Big fingers touch sooner, as their radii tell. */
const PINCH_BEGINS_METRES = 0.015
const PINCH_SLACK_METRES = 0.013
/** The cosine of the widest angle between the palm and the way to the head that is the system's gesture. */
const PALM_TO_FACE = 0.8
const FORWARD: Vec3 = [0, 0, -1]
/** In WebXR's joint axes. */
const OUT_OF_PALM: Vec3 = [0, -1, 0]
/** A hand round a controller, in the axes of its grip: the handle runs aslant through the fist, thumb end at -Z. */
const WRIST_AXES = {
  left: turnFromAxes(newQuat(), [0, 0.42, -0.9075], [-1, 0, 0]),
  right: turnFromAxes(newQuat(), [0, -0.42, 0.9075], [1, 0, 0]),
}
/** In the wrist's axes. */
const GRIP_TO_WRIST: Vec3 = [0, 0.025, 0.07]

const thumbTip = newVec3()
const palmNormal = newVec3()
const toHead = newVec3()
const rayRotation = newQuat()

type Action = 'select' | 'squeeze'

export function kindOf({ targetRayMode, hand }: XRInputSource): PointerInput['kind'] {
  if (targetRayMode !== 'tracked-pointer') return 'gaze'
  return hand ? 'hand' : 'controller'
}

/** One hand, controller or gaze pointer. It outlives its WebXR source, which goes whenever tracking does. */
export class InputSource {
  readonly input: PointerInput
  source: XRInputSource | null = null
  private readonly underWay = new Set<Action>()
  private readonly confirmed = new Set<Action>()
  /** What has happened since the last frame, so that a press shorter than a frame is still seen. */
  private hasBegun = false
  private ending: 'none' | 'confirmed' | 'unconfirmed' = 'none'
  private isPinching = false
  private wasSeenAtStart = false
  /** A controller that only turns never has one, and its guessed place is all there is. */
  private hasHadPosition = false

  constructor(source: XRInputSource) {
    this.input = new PointerInput(kindOf(source), source.handedness)
  }

  /** WebXR sends `select` between `selectstart` and `selectend` only if the action was completed. Likewise `squeeze`. */
  hear(action: Action, phase: 'start' | 'end' | ''): void {
    if (phase === '') this.confirmed.add(action)
    else if (phase === 'start') {
      this.underWay.add(action)
      this.confirmed.delete(action)
      this.hasBegun = true
    } else if (this.underWay.delete(action)) this.ending = this.confirmed.has(action) ? 'confirmed' : 'unconfirmed'
  }

  /** A session that is not in view hears no input, so the end of a press may never come. */
  forgetPresses(): void {
    this.underWay.clear()
  }

  /** A gaze pointer may come and go between two frames, and then only its event's frame knows where it pointed. */
  glimpse(source: XRInputSource, frame: XRFrame, space: XRReferenceSpace): void {
    this.wasSeenAtStart = this.readPose(source, frame, space, this.input.ray.origin)
  }

  read(frame: XRFrame, space: XRReferenceSpace, headInRoom: Readonly<Vec3>): void {
    const { input, source, underWay, ending } = this
    const wasGuessed = input.isTracked && !this.hasHadPosition
    input.isTracked = (source !== null && this.readPose(source, frame, space, headInRoom)) || this.wasSeenAtStart
    this.wasSeenAtStart = false
    // Its first true place may be far from the guess, and must not fling what it holds.
    if (wasGuessed && this.hasHadPosition) underWay.clear()
    if (!source) underWay.clear()
    const isNewPress = this.hasBegun && !input.isPressed
    this.hasBegun = false
    if (isNewPress) {
      input.isPressed = true
      input.isCancelled = false
      return
    }
    this.ending = 'none'
    // A browser calls off a hand's press when it loses sight of it. That is a gap, and the hand may yet be back.
    const isInGap = !input.isTracked && input.kind !== 'gaze' && ending !== 'confirmed'
    input.isCancelled = ending === 'unconfirmed' && underWay.size === 0 && !isInGap
    if (!isInGap) input.isPressed = underWay.size > 0 || (input.isTracked && this.isPinching)
  }

  private readPose(
    source: XRInputSource,
    frame: XRFrame,
    space: XRReferenceSpace,
    headInRoom: Readonly<Vec3>,
  ): boolean {
    const { input } = this
    const ray = frame.getPose(source.targetRaySpace, space)
    input.hasRay = Boolean(ray)
    if (ray) {
      copyPose(ray, input.ray.origin, rayRotation)
      vec3.transformQuat(input.ray.direction, FORWARD, rayRotation)
    }
    if (source.hand && input.kind === 'hand') return this.readJoints(source.hand, frame, space, headInRoom)
    const grip = source.gripSpace ? frame.getPose(source.gripSpace, space) : ray
    if (!ray || !grip || (grip.emulatedPosition && this.hasHadPosition)) return false
    this.hasHadPosition ||= input.kind === 'controller' && !grip.emulatedPosition
    copyPose(grip, input.anchor, input.rotation)
    vec3.copy(input.pinchPoint, input.anchor)
    quat.multiply(input.wristRotation, input.rotation, WRIST_AXES[input.side === 'left' ? 'left' : 'right'])
    vec3.add(input.wrist, input.anchor, vec3.transformQuat(input.wrist, GRIP_TO_WRIST, input.wristRotation))
    // Under any other mapping, the buttons may be in any order.
    const buttons = source.gamepad?.mapping === 'xr-standard' ? source.gamepad.buttons : undefined
    input.trigger = buttons?.[0]?.value ?? Number(this.underWay.has('select'))
    input.grip = buttons?.[1]?.value ?? Number(this.underWay.has('squeeze'))
    return true
  }

  private readJoints(hand: XRHand, frame: XRFrame, space: XRReferenceSpace, headInRoom: Readonly<Vec3>): boolean {
    const poseOf = (name: XRHandJoint): XRJointPose | undefined => {
      const joint = hand.get(name)
      const pose = joint && frame.getJointPose?.(joint, space)
      return pose?.emulatedPosition ? undefined : pose
    }
    const [wrist, knuckle] = [poseOf('wrist'), poseOf('index-finger-phalanx-proximal')]
    const [thumb, index] = [poseOf('thumb-tip'), poseOf('index-finger-tip')]
    if (!wrist || !knuckle || !thumb || !index) return false
    const { input } = this
    copyPose(wrist, input.wrist, input.rotation)
    quat.copy(input.wristRotation, input.rotation)
    copyPose(knuckle, input.anchor)
    copyPose(thumb, thumbTip)
    copyPose(index, input.fingertip)
    vec3.lerp(input.pinchPoint, thumbTip, input.fingertip, 0.5)
    const touching = Math.max((thumb.radius ?? 0) + (index.radius ?? 0), PINCH_BEGINS_METRES)
    this.isPinching = vec3.distance(thumbTip, input.fingertip) < touching + (this.isPinching ? PINCH_SLACK_METRES : 0)
    directionBetween(toHead, input.anchor, headInRoom)
    input.isPalmToFace = vec3.dot(vec3.transformQuat(palmNormal, OUT_OF_PALM, input.rotation), toHead) > PALM_TO_FACE
    return true
  }
}

export function copyPose(
  { transform: { position, orientation } }: XRPose,
  outPosition: Vec3,
  outRotation?: Quat,
): void {
  vec3.set(outPosition, position.x, position.y, position.z)
  if (outRotation) quat.set(outRotation, orientation.x, orientation.y, orientation.z, orientation.w)
}
