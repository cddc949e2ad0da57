import { type Camera, Group, Object3D, Quaternion } from 'three'
import { TransformControls } from 'three/addons/controls/TransformControls.js'
import { isCamera } from '../../document/queries.ts'
import type { Ray } from '../../interaction/ray.ts'
import { NO_TURN, turnBetween } from '../../math/geometry.ts'
import { PALETTE } from '../../panels/palette.ts'
import type { View } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import type { Drag } from './drags.ts'

/** The library sizes a gizmo by the viewport. Dividing this by the viewport's height keeps it one size on screen. */
const SIZE_PIXELS = 480

/** Move and turn gizmos on the selected control. They act on a stand-in, and hear of the mouse only through rays. */
export class Gizmo extends Group {
  private readonly view: View
  private readonly controls: TransformControls
  private readonly standIn = new Object3D()
  private readonly homeTurn = new Quaternion()

  constructor(view: View, camera: Camera) {
    super()
    this.view = view
    this.controls = new TransformControls(camera)
    this.controls.setColors(PALETTE.record, PALETTE.centre, PALETTE.accent, PALETTE.text)
    this.add(this.standIn, this.controls.getHelper())
  }

  /** Stands on the selected control, unless it is being dragged itself. */
  follow(viewportHeightPixels: number): void {
    const { controls, standIn } = this
    if (controls.dragging) return
    const { selection, transport, question, mode, tool: riggingTool } = this.view.editor.state
    const { tool } = desk.getState()
    const handle = selection && this.view.handles.find(selection)
    const isFree = handle?.isShown && !handle.isHeld && handle.control.channels.includes('position')
    if (
      !isFree ||
      question ||
      this.view.editor.aids.state.isAdding ||
      mode === 'rest' ||
      riggingTool !== 'select' ||
      tool === 'select' ||
      transport === 'playing'
    ) {
      controls.detach()
      return
    }
    const { position, rotation, channels } = handle.control
    const isTurning = tool === 'turn' && channels.includes('rotation')
    standIn.position.fromArray(position.value)
    // A camera pans, tilts and rolls about its own axes, and root's turn counts from its home.
    const { actor } = this.view.editor.evaluatorOf(handle.ref.actor)
    this.homeTurn.fromArray(isCamera(actor) ? actor.fileToScene.rotation : NO_TURN)
    standIn.quaternion.fromArray(rotation.value).multiply(this.homeTurn)
    controls.attach(standIn)
    controls.mode = isTurning ? 'rotate' : 'translate'
    controls.space = isTurning ? 'local' : 'world'
    controls.size = SIZE_PIXELS / viewportHeightPixels
  }

  /** Lights the part that a ray meets, and says whether there is one. */
  hover(ray: Ray | null): boolean {
    if (ray) {
      this.aim(ray)
      this.controls.pointerHover(null)
    } else this.controls.axis = null
    return this.controls.axis !== null
  }

  /** Takes hold of the part that is lit. */
  drag(pressed: Ray): Drag | null {
    const { controls, standIn } = this
    const { grabs, state } = this.view.editor
    const steering =
      state.selection && grabs.steer(state.selection, [controls.mode === 'rotate' ? 'rotation' : 'position'])
    if (!steering) return null
    this.aim(pressed)
    controls.pointerDown(null)
    return {
      steering,
      moveTo: (ray) => {
        this.aim(ray)
        controls.pointerMove(null)
        standIn.position.toArray(steering.asked.position)
        turnBetween(steering.asked.rotation, this.homeTurn.toArray(), standIn.quaternion.toArray())
      },
    }
  }

  endDrag(): void {
    this.controls.pointerUp(null)
  }

  override dispose(): void {
    this.controls.getHelper().dispose()
  }

  private aim({ origin, direction }: Ray): void {
    const { ray } = this.controls.getRaycaster()
    ray.origin.fromArray(origin)
    ray.direction.fromArray(direction)
    this.updateMatrixWorld()
  }
}
