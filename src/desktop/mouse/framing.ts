// What the camera must have in view, and where it must stand for that.

import { vec3 } from 'gl-matrix'
import { Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three'
import { isCamera, isProp } from '../../document/queries.ts'
import { leadStature } from '../../editor/actor-size.ts'
import type { Editor } from '../../editor/editor.ts'
import { newVec3 } from '../../math/geometry.ts'
import { boundsInScene } from '../../rig/parts.ts'
import { endOf } from '../../rig/rig.ts'
import { statureOf } from '../../rig/stature.ts'

const FRAMING_MARGIN = 1.24
/** In lengths of the first character. */
const CLOSE_UP_SIDE = 0.22
const WIDEST_FRAMED = 3
/** Of its height. A flat puppet can reach only across the view, so it needs room overhead. */
const FLAT_HEADROOM = 0.16
/** Any other head has its knob over it, which must stay clear of the hints. */
const KNOB_HEADROOM = 0.07

/** Round every actor but cameras and landscapes, as it is posed now. */
export function sceneBoundsOf({ evaluators, state }: Editor): Box3 {
  const [box, point, position] = [new Box3(), new Vector3(), newVec3()]
  for (const evaluator of evaluators) {
    const { actor, pose } = evaluator
    const model = state.project.assets.modelOf(actor)
    const { height, extent } = statureOf(model, actor.fileToScene)
    const isLandscape = extent > WIDEST_FRAMED * leadStature(state).extent
    if (isCamera(actor) || (isProp(actor) && isLandscape)) continue
    const root = evaluator.control('root').position.value
    for (const joint of pose.skeleton.joints) box.expandByPoint(point.fromArray(pose.positionOf(joint, position)))
    // Joints stop short of the top of a head, and say little of other shapes.
    const hasShape = model.patches.length > 0 || actor.prop !== null
    if (hasShape && (state.mode === 'rest' || actor.rig.body === 'other')) {
      const { low, high } = boundsInScene(model, actor.fileToScene)
      const move = state.mode === 'rest' ? newVec3() : vec3.subtract(newVec3(), root, actor.home)
      for (const corner of [low, high]) box.expandByPoint(point.fromArray(vec3.add(position, corner, move)))
    } else {
      box.expandByPoint(point.setY(root[1]))
      box.expandByPoint(point.setY(root[1] + height))
    }
    if (actor.rig.isFlat) box.max.y += FLAT_HEADROOM * height
    else if (actor.rig.head !== null) box.max.y = Math.max(box.max.y, root[1] + (1 + KNOB_HEADROOM) * height)
  }
  return box
}

export function closeBoundsOf(editor: Editor): Box3 | undefined {
  const { selection, mode } = editor.state
  if (!selection) return undefined
  const { pose } = editor.evaluatorOf(selection.actor)
  const control = editor.control(selection)
  const hasPlace = mode === 'pose' && control.channels.includes('position')
  const node =
    control.node ?? (control.chain ? endOf(control.chain) : editor.evaluatorOf(selection.actor).actor.rig.head)
  const centre = hasPlace || node === null ? control.position.value : pose.positionOf(node, newVec3())
  const size = new Vector3().setScalar(CLOSE_UP_SIDE * leadStature(editor.state).extent)
  return new Box3().setFromCenterAndSize(new Vector3(...centre), size)
}

export function frameBox(camera: PerspectiveCamera, target: Vector3, box: Box3, towardCamera: Vector3): void {
  const { x, y, z } = box.getSize(new Vector3())
  const halfHeight = Math.max(y, Math.hypot(x, z) / camera.aspect) / 2
  const distance = (FRAMING_MARGIN * halfHeight) / Math.tan(MathUtils.degToRad(camera.fov / 2)) + z / 2
  camera.position.copy(towardCamera).setLength(distance).add(box.getCenter(target))
}
