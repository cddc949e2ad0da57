import { vec3 } from 'gl-matrix'
import type { Editor } from '../../editor/editor.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { Mirror } from '../../rig/mirror.ts'
import { jointAbove } from '../../rig/skeleton.ts'
import type { Handle } from '../handle.ts'
import type { Offer, Pen, Reach, ToolDrag } from './tool.ts'

/** Over a mesh, a hand means a joint only within this share of its reach, or no other place could be touched. */
const ON_KNOB_SHARE = 0.45

export function isRightOnKnob({ point, metres, handle }: Reach): boolean {
  return handle !== null && (!point || vec3.distance(point, handle.position) <= ON_KNOB_SHARE * metres)
}

/** To select the joint of a handle, or to move it at rest. */
export function jointOffer(editor: Editor, handle: Handle, { point, metres }: Reach): Offer {
  return {
    handle,
    point: [...handle.position],
    isNear: point !== null && vec3.distance(point, handle.position) <= 2 * metres,
    click: () => editor.select(handle.ref),
    drag: () => dragJoint(editor, handle),
  }
}

function dragJoint(editor: Editor, { ref, control }: Handle): ToolDrag {
  editor.select(ref)
  const { actor, rest } = editor.evaluatorOf(ref.actor)
  const { skeleton } = rest.pose
  const { project, isMirrored } = editor.state
  const node = control.node ?? 0
  const mirror = Mirror.of(project.assets.modelOf(actor), actor)
  const twin = isMirrored ? mirror.twinOf(node) : null
  const start = rest.pose.positionOf(node, newVec3())
  const position: Vec3 = [...start]
  const drawAt = (pen: Pen, joint: number, at: Vec3): void => {
    const children = skeleton.joints.filter((other) => jointAbove(skeleton, other) === joint)
    for (const other of [jointAbove(skeleton, joint) ?? [], children].flat())
      pen.line(rest.pose.positionOf(other, newVec3()), at, 'accent')
    pen.dot(at, 1, 'accent')
  }
  return {
    move(point) {
      vec3.copy(position, point)
      if (twin === node) position[0] = start[0]
      if (actor.rig.isFlat) position[2] = start[2]
    },
    draw(pen) {
      drawAt(pen, node, position)
      if (twin !== null && twin !== node) drawAt(pen, twin, mirror.reflect(position))
    },
    commit: () =>
      editor.run([{ do: 'moveBone', actor: actor.name, joint: skeleton.names[node], position, mirror: isMirrored }]),
  }
}
