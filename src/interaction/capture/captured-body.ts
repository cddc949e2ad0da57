import { quat, vec3 } from 'gl-matrix'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { Capture, CapturePart } from '../../editor/capture.ts'
import type { Editor } from '../../editor/editor.ts'
import type { HeldValues } from '../../editor/grab.ts'
import { TRACKS } from '../../editor/grab.ts'
import type { SceneEvaluator } from '../../evaluate/scene-evaluator.ts'
import { RigidSpace } from '../../evaluate/space.ts'
import type { Quat } from '../../math/types.ts'
import { type ChannelName, controlName } from '../../rig/controls.ts'
import type { PointerInput } from '../room/pointer-input.ts'
import { BodyPose, newPlace } from './body-pose.ts'
import { CapturedControls } from './captured-controls.ts'
import { CapturedFingers } from './captured-fingers.ts'
import { type Figure, figureOf } from './figure.ts'
import { Performer, type Place } from './performer.ts'
import { TrackedPlace } from './tracked-place.ts'

const PLACED = ['position', 'rotation'] as const
const TURNED = ['rotation'] as const
const MOVED = ['position'] as const

const hand = newPlace()

export function handOn(side: PointerInput['side'], inputs: Iterable<PointerInput>): PointerInput | undefined {
  for (const input of inputs) if (input.side === side && input.kind !== 'gaze' && input.isTracked) return input
  return undefined
}

/** Writes a person's head, wrists and fingers into the controls of one character. */
export class CapturedBody {
  readonly actor: Actor
  readonly figure: Figure
  readonly performer: Performer
  readonly controls: CapturedControls
  readonly poses: Record<(typeof TRACKS)[number], BodyPose>
  /** Where `root` has the character in this frame. */
  readonly actorSpace = new RigidSpace()
  private readonly editor: Editor
  private readonly parts: Record<CapturePart, boolean>
  private readonly head = new TrackedPlace()
  private readonly hands
  private readonly carryingChest = newPlace()
  private unheld: { document: ProjectDocument; scene: SceneEvaluator } | null = null

  constructor(editor: Editor, capture: Capture) {
    const { actor } = capture
    this.editor = editor
    this.actor = actor
    this.figure = figureOf(actor, editor.state.project.assets.modelOf(actor))
    this.performer = new Performer(capture.state.view === 'mirror', capture.state.isSeated)
    this.controls = new CapturedControls(editor, actor.name)
    this.poses = { shown: new BodyPose(this.performer, this.figure), raw: new BodyPose(this.performer, this.figure) }
    this.parts = { ...capture.state.parts, head: capture.drives('head'), body: capture.drives('body') }
    this.hands = this.figure.arms.map((arm) => ({
      arm,
      side: (arm.chain.side === 'left') === this.performer.isMirror ? ('right' as const) : ('left' as const),
      target: controlName('target', arm.chain),
      wrist: new TrackedPlace(),
      fingers: new CapturedFingers(arm.chain),
    }))
  }

  /** `time` is the one that this frame will show. With no head, nothing is known of the rest either. */
  drive(headInRoom: Place | null, inputs: Iterable<PointerInput>, time: number, seconds: number): void {
    if (headInRoom) {
      this.findCarriers(time)
      this.driveTrunk(headInRoom, seconds)
      this.driveHands(inputs, seconds)
    }
    this.controls.endFrame(seconds)
  }

  private driveTrunk(headInRoom: Place, seconds: number): void {
    const { head, parts, poses } = this
    this.performer.readHead(head.raw, headInRoom)
    head.follow(seconds)
    for (const track of TRACKS) {
      const pose = poses[track]
      if (parts.body) pose.follow(head[track])
      else pose.ride(head[track], this.carryingChest)
      if (parts.body) this.write('hips', PLACED, track, pose.hips.rotation, pose.hips)
      if (parts.body && this.actor.rig.chest !== null) this.write('chest', TURNED, track, pose.chest.rotation)
      if (parts.head) this.write('head', TURNED, track, pose.headTurn)
    }
  }

  private driveHands(inputs: Iterable<PointerInput>, seconds: number): void {
    for (const { arm, side, target, wrist, fingers } of this.hands) {
      const input = handOn(side, inputs)
      if (!input) {
        wrist.lose()
        continue
      }
      if (this.parts.fingers) fingers.drive(this.controls, input, seconds)
      if (!this.parts.hands) continue
      this.performer.read(wrist.raw, input.wrist, input.wristRotation)
      wrist.follow(seconds)
      for (const track of TRACKS) {
        this.poses[track].placeHand(hand, arm, wrist[track])
        this.write(target, arm.chain.endFollows ? MOVED : PLACED, track, hand.rotation, hand)
      }
    }
  }

  private write(
    control: string,
    channels: readonly ChannelName[],
    track: 'shown' | 'raw',
    turn: Quat,
    at?: Place,
  ): void {
    const values: HeldValues | null | undefined = this.controls.drive(control, channels)?.[track]
    if (!values) return
    this.actorSpace.toScene('rotation', quat.normalize(values.rotation, turn) as Quat)
    if (at) this.actorSpace.toScene('position', vec3.copy(values.position, at.position) as number[])
  }

  /** The root and the chest as the clip has them. The last frame's would lag, and at a loop's seam be far off. */
  private findCarriers(time: number): void {
    const { document, project } = this.editor.state
    if (this.unheld?.document !== document) this.unheld = { document, scene: project.newScene() }
    const { actorSpace, carryingChest: chest } = this
    const { rig, name } = this.actor
    const evaluator = this.unheld.scene.actorNamed(name)
    evaluator.controls.showUnkeyed(true)
    this.unheld.scene.evaluateWithControls(time)
    vec3.copy(actorSpace.origin, evaluator.actorSpace.origin)
    quat.copy(actorSpace.rotation, evaluator.actorSpace.rotation)
    if (rig.chest === null && rig.hips === null) vec3.copy(chest.position, this.figure.chest)
    else {
      const { position, rotation } = evaluator.control(rig.chest === null ? 'hips' : 'chest')
      actorSpace.fromScene('position', vec3.copy(chest.position, position.value) as number[])
      actorSpace.fromScene('rotation', quat.copy(chest.rotation, rotation.value) as number[])
    }
  }
}
