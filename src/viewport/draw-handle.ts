import { quat, vec3 } from 'gl-matrix'
import type { Handle, Ring } from '../interaction/handle.ts'
import { newQuat, newVec3, turnFromAxes, X_AXIS, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { PALETTE } from '../panels/palette.ts'
import { colourOfHandle, knobShapeOf, knobSizeOf } from './handle-shapes.ts'
import type { Overlay } from './overlay.ts'

const LIT_GROWTH = 1.3
const SHORT_ARC_RADIANS = 0.9
/** From a knob to the head of the pin that is stuck in it, in knob radii. */
const PIN_HEAD: Readonly<Vec3> = [1.4, 2.6, 0]
const AXES = [X_AXIS, Y_AXIS, Z_AXIS]

const turn = newQuat()
const point = newVec3()
const otherPoint = newVec3()

export const isLit = ({ isHeld, hoverCount }: Handle): boolean => isHeld || hoverCount > 0

/** A knob, its ring if it has one, and the line to the joint that it pulls. */
export function drawHandle(overlay: Overlay, handle: Handle, targetRadius: number): void {
  const isMarked = handle.isSelected || isLit(handle)
  // The knobs of short bones shrink, or a hand's would merge into one lump.
  const radius =
    isMarked || handle.control.controller
      ? targetRadius
      : clamp(0.55 * handle.boneMetres, 0.5 * targetRadius, targetRadius)
  const { kind, position, anchor, ring } = handle
  const colour = colourOfHandle(handle)
  if (ring) drawRing(overlay, ring, colour, radius, isLit(handle))
  else quat.copy(turn, handle.rotation)
  // A target or a pull parts from its joint only when it is out of reach.
  const hasLine = kind === 'goal' || kind === 'look' || kind === 'target' || kind === 'pull'
  if (hasLine && vec3.distance(anchor, position) > radius) overlay.line(anchor, position, 0.1 * radius, colour, 0.6)
  if (kind === 'point') drawCross(overlay, handle, colour, radius)
  if (handle.fastening) drawPin(overlay, handle, radius)

  const knobs = overlay.knobs[knobShapeOf(handle)]
  const knobRadius = radius * knobSizeOf(handle) * (isLit(handle) && !handle.isHeld ? LIT_GROWTH : 1)
  // The dark rim keeps a knob readable against pale skin. A thick amber one says that it is not keyed.
  const rimColour = handle.isUnkeyed ? PALETTE.unkeyed : isMarked ? PALETTE.text : PALETTE.backdrop
  knobs.put(position, turn, knobRadius + radius * (handle.isUnkeyed ? 0.6 : 0.2), rimColour, 1).form(1)
  knobs.put(position, turn, knobRadius, colour, 1).form(isLit(handle) ? 1.1 : 0.55, 0.5)
}

/** Leaves the ring's turn in `turn`, for its knob. */
function drawRing(overlay: Overlay, ring: Ring, colour: string, knobRadius: number, isBright: boolean): void {
  const { centre, axis, spoke, radius, isWhole } = ring
  turnFromAxes(turn, spoke, vec3.cross(point, axis, spoke) as Vec3)
  overlay.rings
    .put(centre, turn, radius, colour, isBright ? 1 : 0.55)
    .form(isWhole || isBright ? 2 * Math.PI : SHORT_ARC_RADIANS, knobRadius * (isBright ? 0.2 : 0.12))
}

function drawCross(overlay: Overlay, { position, rotation }: Handle, colour: string, radius: number): void {
  for (const axis of AXES) {
    vec3.transformQuat(point, axis, rotation)
    vec3.scaleAndAdd(otherPoint, position, point, -2.2 * radius)
    vec3.scaleAndAdd(point, position, point, 2.2 * radius)
    overlay.line(otherPoint, point, 0.1 * radius, colour, 0.9)
  }
}

function drawPin(overlay: Overlay, { position, fastening }: Handle, radius: number): void {
  const isPin = fastening === 'pin'
  const colour = isPin ? PALETTE.text : PALETTE.accent
  vec3.scaleAndAdd(point, position, PIN_HEAD, radius)
  overlay.line(position, point, 0.13 * radius, colour, 1)
  const heads = isPin ? overlay.knobs.sphere : overlay.knobs.diamond
  heads.put(point, turn, 0.62 * radius, PALETTE.backdrop, 1).form(1)
  heads.put(point, turn, 0.45 * radius, colour, 1).form(1)
}
