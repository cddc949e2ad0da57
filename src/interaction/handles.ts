// The things that can be taken hold of, as plain geometry in scene space. Both places draw and pick these.
import { vec3 } from 'gl-matrix'
import type { Editor } from '../editor/editor.ts'
import { type ControlRef, isSameControl } from '../editor/session.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { across, newVec3, rotateAbout, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { nodeOf } from '../rig/controls.ts'
import { statureOf } from '../rig/stature.ts'

/** How far an angle ring stands off the elbow or knee, in limb lengths. */
const RING_CLEARANCE = { arm: 0.2, leg: 0.16, simple: 0.3, long: 0.1 }
const ROOT_RING_SHARE_OF_HEIGHT = 0.24

export interface Ring {
  readonly centre: Vec3
  readonly axis: Vec3
  /** From the centre toward the handle's knob. */
  readonly spoke: Vec3
  radius: number
  /** Whether all of it is drawn and can be taken, or only its knob. */
  isWhole: boolean
}

export class Handle {
  readonly ref: ControlRef
  /** Of the knob. */
  readonly position = newVec3()
  /** The joint that a target or a goal pulls on, to which a line is drawn. */
  readonly anchor = newVec3()
  readonly ring: Ring | null
  control: LiveControl
  isShown = true
  isSelected = false
  isHeld = false
  isUnkeyed = false
  /** How many pointers would take it if they pressed now. Each input device keeps its own count. */
  hoverCount = 0

  constructor(ref: ControlRef, control: LiveControl) {
    this.ref = ref
    this.control = control
    const hasRing = control.role === 'angle' || control.role === 'root'
    this.ring = hasRing ? { centre: newVec3(), axis: newVec3(), spoke: newVec3(), radius: 0, isWhole: true } : null
  }
}

export class Handles {
  /** A handle stays the same object for as long as its actor is on the stage. */
  all: readonly Handle[] = []
  private readonly editor: Editor
  private evaluators: readonly ActorEvaluator[] = []

  constructor(editor: Editor) {
    this.editor = editor
    this.update()
  }

  find(ref: ControlRef): Handle | undefined {
    return this.all.find((handle) => isSameControl(handle.ref, ref))
  }

  /** Follows the editor's last evaluation. */
  update(): void {
    const { editor } = this
    if (this.evaluators !== editor.evaluators) this.rebuild()
    const { selection, limb: activeLimb, project } = editor.state
    for (const handle of this.all) {
      const { ref, control, ring } = handle
      const evaluator = editor.evaluatorOf(ref.actor)
      const limb = evaluator.chainOf(control)
      handle.isSelected = isSameControl(ref, selection)
      handle.isHeld = editor.grabs.isHeld(ref)
      handle.isUnkeyed = control.channels.some((channel) => control[channel].unkeyed !== null)
      handle.isShown =
        ['root', 'hips', 'chest', 'head', 'target', limb?.swivel.mode].includes(control.role) || handle.isHeld
      vec3.copy(handle.position, control.position.value)
      evaluator.pose.positionOf(nodeOf(control, evaluator.actor.rig) ?? 0, handle.anchor)
      if (!ring) continue
      if (limb) {
        placeAngleRing(ring, limb, handle.anchor)
        ring.isWhole = activeLimb?.actor === ref.actor && activeLimb.chain === limb.chain.name
      } else {
        const { actor } = evaluator
        placeRootRing(ring, control, statureOf(project.assets.model(actor.model), actor.fileToScene).height)
      }
      vec3.scaleAndAdd(handle.position, ring.centre, ring.spoke, ring.radius)
    }
  }

  private rebuild(): void {
    this.evaluators = this.editor.evaluators
    const handles = this.evaluators.flatMap(({ actor, controls }) =>
      controls.listed.map((control) => {
        const ref = { actor: actor.name, control: control.name }
        const handle = this.find(ref) ?? new Handle(ref, control)
        handle.control = control
        return handle
      }),
    )
    const isSame = handles.length === this.all.length && handles.every((handle, i) => handle === this.all[i])
    if (!isSame) this.all = handles
  }
}

/** The circle on which the elbow or knee is free to swing, widened to clear the skin. */
function placeAngleRing(ring: Ring, { chain, reach, swivel }: ChainStep, middleInScene: Readonly<Vec3>): void {
  const { root, axis, proceduralBend, radians } = swivel
  const offAxis = across(ring.spoke, vec3.subtract(ring.spoke, middleInScene, root) as Vec3, axis)
  vec3.subtract(ring.centre, middleInScene, offAxis)
  ring.radius = vec3.length(offAxis) + RING_CLEARANCE[chain.type] * reach
  vec3.copy(ring.axis, axis)
  rotateAbout(ring.spoke, proceduralBend, axis, radians)
}

function placeRootRing(ring: Ring, { position, rotation }: LiveControl, actorHeight: number): void {
  vec3.copy(ring.centre, position.value)
  vec3.transformQuat(ring.axis, Y_AXIS, rotation.value)
  vec3.transformQuat(ring.spoke, Z_AXIS, rotation.value)
  ring.radius = ROOT_RING_SHARE_OF_HEIGHT * actorHeight
}
