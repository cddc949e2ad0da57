// Rest mode's plain tool: joints and parts are selected and moved, and a part that is dropped on a joint rides on it.

import { vec3 } from 'gl-matrix'
import { statureIn } from '../../editor/actor-size.ts'
import type { Studio } from '../../editor/studio.ts'
import type { Vec3 } from '../../math/types.ts'
import { partsOf } from '../../rig/parts.ts'
import { radiansOff } from '../ray.ts'
import { isRightOnKnob, jointOffer } from './joint-drag.ts'
import { carryPart, drawCorners, turnPart } from './part-drag.ts'
import { skinAt } from './skin-probe.ts'
import type { Offer, Pen, Reach, Tool, ToolDrag } from './tool.ts'

/** How far above its part the knob that turns it is, in the actor's sizes. */
const KNOB_GAP = 0.06
/** In reaches. It may lie over another part, which must still be easy to take. */
const ON_KNOB = 0.6

export function selectTool(studio: Studio): Tool {
  const { editor, rigging } = studio
  return {
    offerAt(reach) {
      const turning = turnOffer(studio, reach)
      if (turning) return turning
      const hit = isRightOnKnob(reach) ? null : skinAt(editor, reach)
      if (reach.handle && !hit?.isNear) return jointOffer(editor, reach.handle, reach)
      if (!hit) return null
      const { point, isNear, part, probe } = hit
      const { actor } = probe.evaluator
      const select = (): void => rigging.selectPart({ actor: actor.name, part: part.name })
      // A press on a character's own body is far more often meant for the camera than for moving the body.
      const isOneOfMany = partsOf(probe.model).length > 1
      const isLoose = part.isSkinned
        ? isOneOfMany && actor.rig.isFlat
        : isOneOfMany || probe.model.skeleton.joints.length > 1
      const drag = (): ToolDrag => {
        select()
        return carryPart(studio, rigging.inHand(actor, part), point)
      }
      return { point, isNear, click: select, ...(isLoose && { drag }) }
    },
    draw(pen) {
      drawSelectedPart(pen, studio)
      const knob = turnKnobOf(studio)
      if (!knob) return
      pen.line(knob.foot, knob.at, 'text')
      pen.dot(knob.at, 0.8, 'text')
    },
  }
}

/** The corners of the box round it, and a line to the joint that it rides on. */
export function drawSelectedPart(pen: Pen, { rigging: { selectedPart } }: Studio): void {
  if (!selectedPart) return
  drawCorners(pen, selectedPart.bounds, 'text')
  if (selectedPart.carrierPosition) pen.line(selectedPart.bounds.centre, selectedPart.carrierPosition, 'quietText')
}

/** Over the selected part of a flat puppet. */
function turnKnobOf({ editor, rigging: { actor, selectedPart: part } }: Studio) {
  if (!part || !actor.rig.isFlat) return null
  const { extent } = statureIn(editor.state, actor)
  const foot = part.bounds.centre.with(1, part.bounds.high[1]) as Vec3
  return { part, foot, at: foot.with(1, foot[1] + KNOB_GAP * extent) as Vec3 }
}

function turnOffer(studio: Studio, reach: Reach): Offer | null {
  const knob = turnKnobOf(studio)
  if (!knob || isRightOnKnob(reach)) return null
  const { point, ray, metres, radians } = reach
  const isNear = point !== null && vec3.distance(point, knob.at) <= ON_KNOB * metres
  const isPointedAt = ray && radiansOff(ray, knob.at) < ON_KNOB * radians
  if (!isNear && !isPointedAt) return null
  return {
    point: knob.at,
    isNear,
    drag: () => turnPart(studio, knob.part, knob.at),
    draw: (pen) => pen.dot(knob.at, 1.2, 'accent'),
  }
}
