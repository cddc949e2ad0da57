// Rest mode's plain tool: joints and parts are selected and moved, and a part that is dropped on a joint rides on it.
import { quat, vec3 } from 'gl-matrix'
import type { Studio } from '../../editor/studio.ts'
import { newQuat, newVec3, Z_AXIS } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { type Bounds, boundsInScene, partsOf } from '../../rig/parts.ts'
import type { Handle } from '../handle.ts'
import { isRightOnKnob, jointOffer } from './joint-drag.ts'
import { type SkinHit, skinAt } from './skin-probe.ts'
import type { Pen, Tool, ToolDrag } from './tool.ts'

/** A hand that only carries a part still turns a little. */
const LEAST_TURN_RADIANS = 12 * RADIANS_PER_DEGREE

export function selectTool(studio: Studio): Tool {
  const { editor, rigging } = studio
  return {
    offerAt(reach) {
      const hit = isRightOnKnob(reach) ? null : skinAt(editor, reach)
      if (reach.handle && !hit?.isNear) return jointOffer(editor, reach.handle, reach)
      if (!hit) return null
      const { point, isNear, part, probe } = hit
      const select = (): void => rigging.selectPart({ actor: probe.evaluator.actor.name, part: part.name })
      // A press on a character's own body is far more often meant for the camera than for moving the body.
      const isOneOfMany = partsOf(probe.model).length > 1
      const isLoose = part.isSkinned
        ? isOneOfMany && probe.evaluator.actor.rig.isFlat
        : isOneOfMany || probe.model.skeleton.joints.length > 1
      const drag = (): ToolDrag => {
        select()
        return dragPart(studio, hit)
      }
      return { point, isNear, click: select, ...(isLoose && { drag }) }
    },
    draw: (pen) => drawSelectedPart(pen, studio),
  }
}

function dragPart({ editor, rigging }: Studio, { part, probe, point: taken }: SkinHit): ToolDrag {
  const { actor, pose, rest } = probe.evaluator
  const bounds = boundsInScene(probe.model, actor.fileToScene, part)
  const [to, turn] = [[...taken] as Vec3, newQuat()]
  let joint: Handle | null = null
  const carried = (point: Vec3): Vec3 =>
    vec3.add(newVec3(), vec3.transformQuat(newVec3(), vec3.subtract(newVec3(), point, taken), turn), to) as Vec3
  const ref = { actor: actor.name, part: part.name }
  return {
    move(point, handTurn, reach) {
      vec3.copy(to, point)
      quat.copy(turn, handTurn)
      if (actor.rig.isFlat) {
        to[2] = taken[2]
        quat.setAxisAngle(turn, Z_AXIS, 2 * Math.atan2(turn[2], turn[3]))
      }
      if (2 * Math.acos(Math.min(Math.abs(turn[3]), 1)) < LEAST_TURN_RADIANS) quat.identity(turn)
      const { handle } = reach
      joint =
        isRightOnKnob(reach) && handle?.ref.actor === actor.name && handle.control.node !== part.node ? handle : null
    },
    preview() {
      if (joint) return
      pose.turnBy(part.node, turn)
      pose.moveTo(part.node, carried(rest.pose.positionOf(part.node, newVec3())))
    },
    draw(pen) {
      // A skin follows only its joints, so its box stands in for it.
      if (!joint && part.isSkinned) drawCorners(pen, bounds, 'accent', carried)
      if (!joint) return
      pen.line(taken, joint.position, 'accent')
      pen.dot(joint.position, 1.6, 'accent')
    },
    commit() {
      if (joint) rigging.attach(ref, editor.objectOf(joint.ref).joint ?? null)
      else editor.run([{ do: 'setPart', ...ref, position: carried(bounds.centre), turn }])
    },
  }
}

/** The corners of the box round it, and a line to the joint that it rides on. */
export function drawSelectedPart(pen: Pen, { rigging }: Studio): void {
  const selected = rigging.selectedPart
  if (!selected) return
  drawCorners(pen, selected.bounds, 'text')
  if (selected.carrierPosition) pen.line(selected.bounds.centre, selected.carrierPosition, 'quietText')
}

function drawCorners(
  pen: Pen,
  { low, high, centre }: Bounds,
  colour: Parameters<Pen['line']>[2],
  moved = (point: Vec3): Vec3 => point,
): void {
  for (let bits = 0; bits < 8; bits++) {
    const corner = low.map((end, axis) => ((bits >> axis) & 1 ? high[axis] : end)) as Vec3
    for (let axis = 0; axis < 3; axis++) {
      const inward = corner.with(axis, corner[axis] + 0.35 * (centre[axis] - corner[axis])) as Vec3
      pen.line(moved(corner), moved(inward), colour)
    }
  }
}
