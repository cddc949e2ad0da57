// A part in Rest mode: carrying it, dropping it on a joint, and turning a flat one by its knob.
import { quat, vec3 } from 'gl-matrix'
import type { SelectedPart } from '../../editor/rigging.ts'
import type { Studio } from '../../editor/studio.ts'
import { newQuat, newVec3, Z_AXIS } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Bounds } from '../../rig/parts.ts'
import type { Handle } from '../handle.ts'
import { isRightOnKnob } from './joint-drag.ts'
import type { Pen, Tone, ToolDrag } from './tool.ts'

/** A hand that only carries a part still turns a little. */
const LEAST_TURN_RADIANS = 12 * RADIANS_PER_DEGREE

export function carryPart(studio: Studio, part: SelectedPart, taken: Vec3): ToolDrag {
  const { editor, rigging } = studio
  const { isFlat } = rigging.actor.rig
  const { to, turn, ...moving } = movePart(studio, part, taken)
  let joint: Handle | null = null
  return {
    move(point, handTurn, reach) {
      vec3.copy(to, point)
      quat.copy(turn, handTurn)
      if (isFlat) {
        to[2] = taken[2]
        quat.setAxisAngle(turn, Z_AXIS, 2 * Math.atan2(turn[2], turn[3]))
      }
      if (2 * Math.acos(Math.min(Math.abs(turn[3]), 1)) < LEAST_TURN_RADIANS) quat.identity(turn)
      const { handle } = reach
      const isOthers = handle?.ref.actor === part.ref.actor && handle.control.node !== part.node
      joint = isOthers && isRightOnKnob(reach) ? handle : null
    },
    preview: () => joint || moving.preview(),
    draw(pen) {
      if (!joint) return moving.draw(pen)
      pen.line(taken, joint.position, 'accent')
      pen.dot(joint.position, 1.6, 'accent')
    },
    commit: () => (joint ? rigging.attach(part.ref, editor.objectOf(joint.ref).joint ?? null) : moving.commit()),
  }
}

/** About its middle, so that the knob points at the pointer. */
export function turnPart(studio: Studio, part: SelectedPart, knob: Vec3): ToolDrag {
  const { centre } = part.bounds
  const { turn, ...moving } = movePart(studio, part, centre)
  const held: Vec3 = [...knob]
  return {
    ...moving,
    move([x, y]) {
      vec3.set(held, x, y, knob[2])
      quat.setAxisAngle(turn, Z_AXIS, Math.atan2(centre[0] - x, y - centre[1]))
    },
    draw(pen) {
      moving.draw(pen)
      pen.line(centre, held, 'accent')
      pen.dot(held, 1, 'accent')
    },
  }
}

/** Shows and commits whatever is written into `to`, where `taken` goes, and `turn`, which is about that. */
function movePart({ editor }: Studio, { ref, node, bounds, isSkinned }: SelectedPart, taken: Vec3) {
  const { pose, rest } = editor.evaluatorOf(ref.actor)
  const [to, turn] = [[...taken] as Vec3, newQuat()]
  const carried = (point: Vec3): Vec3 =>
    vec3.add(newVec3(), vec3.transformQuat(newVec3(), vec3.subtract(newVec3(), point, taken), turn), to) as Vec3
  return {
    to,
    turn,
    preview(): void {
      pose.turnBy(node, turn)
      pose.moveTo(node, carried(rest.pose.positionOf(node, newVec3())))
    },
    draw(pen: Pen): void {
      // A skin follows only its joints, so its box stands in for it.
      if (isSkinned) drawCorners(pen, bounds, 'accent', carried)
    },
    commit: (): void => void editor.run([{ do: 'setPart', ...ref, position: carried(bounds.centre), turn }]),
  }
}

export function drawCorners(pen: Pen, { low, high, centre }: Bounds, tone: Tone, moved = (point: Vec3) => point): void {
  for (let bits = 0; bits < 8; bits++) {
    const corner = low.map((end, axis) => ((bits >> axis) & 1 ? high[axis] : end)) as Vec3
    for (let axis = 0; axis < 3; axis++) {
      const inward = corner.with(axis, corner[axis] + 0.35 * (centre[axis] - corner[axis])) as Vec3
      pen.line(moved(corner), moved(inward), tone)
    }
  }
}
