// What moving the mouse does to a held handle. Rays are in scene space, which on the desktop is the room.

import { quat, vec3 } from 'gl-matrix'
import type { Grabs } from '../../editor/grabs.ts'
import type { Steering } from '../../editor/steering.ts'
import type { Handle, Ring } from '../../interaction/handle.ts'
import type { Ray } from '../../interaction/ray.ts'
import { meetPlane } from '../../interaction/ray.ts'
import { dialPlaneNormal, RingDial } from '../../interaction/ring-dial.ts'
import { newQuat, newVec3, shortestTurn, X_AXIS, Y_AXIS, Z_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'

export interface Drag {
  steering: Steering
  /** Writes what the mouse asks for. */
  moveTo(ray: Ray): void
}

/** A ray that falls less steeply than this meets the floor too far off to steer by. */
const LEAST_DIP = 0.06
/** How long a lever seems from the camera, so that a finger joint is as easy to swing as a thigh. */
const LEVER_RADIANS = 0.07

/** `pressed` is the ray of the press, and `point` the place on the handle that it took. */
export function dragHandle(grabs: Grabs, handle: Handle, pressed: Ray, point: Vec3, viewDirection: Vec3): Drag | null {
  const { ref, ring, kind } = handle
  const isDial = ring !== null && kind === 'angle'
  const isSwung = kind === 'joint' || kind === 'head'
  const steering = grabs.steer(ref, [isDial ? 'value' : isSwung ? 'rotation' : 'position'])
  if (!steering) return null
  if (isDial) return dial(steering, ring, pressed, point)
  if (isSwung) return swing(steering, [...handle.lever], pressed, point, viewDirection)
  // Two locked axes make a plane, in which the handle can stay under the mouse.
  const { axes } = steering.aids
  const normal = [X_AXIS, Y_AXIS, Z_AXIS].find((_, axis) => axes.length === 2 && !axes.includes(axis))
  if (normal && Math.abs(vec3.dot(pressed.direction, normal)) > 2 * LEAST_DIP)
    return slide(steering, pressed, point, normal, false)
  const isOnFloor = kind === 'root' && Math.abs(pressed.direction[1]) > 2 * LEAST_DIP
  return slide(steering, pressed, point, isOnFloor ? Y_AXIS : viewDirection, kind === 'root')
}

function slide(steering: Steering, pressed: Ray, point: Vec3, normal: Readonly<Vec3>, staysLevel: boolean): Drag {
  const from = meetPlane([...point], pressed, point, normal)
  const to: Vec3 = [...from]
  const { asked } = steering
  const { start } = steering.grab
  return {
    steering,
    moveTo(ray) {
      if (Math.abs(vec3.dot(ray.direction, normal)) > LEAST_DIP) meetPlane(to, ray, point, normal)
      vec3.add(asked.position, start.position, vec3.subtract(asked.position, to, from))
      if (staysLevel) asked.position[1] = start.position[1]
    },
  }
}

/** The lever's tip goes as the mouse does, so nothing jumps at the press, and it ends up pointing at the mouse. */
function swing(steering: Steering, lever: Vec3, pressed: Ray, point: Vec3, normal: Vec3): Drag {
  const from = meetPlane([...point], pressed, point, normal)
  const to: Vec3 = [...from]
  const metres = LEVER_RADIANS * vec3.distance(pressed.origin, point)
  const [aimed, turn] = [newVec3(), newQuat()]
  return {
    steering,
    moveTo(ray) {
      vec3.scaleAndAdd(aimed, vec3.subtract(aimed, meetPlane(to, ray, point, normal), from), lever, metres)
      shortestTurn(turn, lever, vec3.normalize(aimed, aimed) as Vec3)
      quat.multiply(steering.asked.rotation, turn, steering.grab.start.rotation)
    },
  }
}

function dial(steering: Steering, ring: Ring, pressed: Ray, point: Vec3): Drag {
  const normal = dialPlaneNormal(ring, pressed)
  const at = meetPlane([...point], pressed, point, normal)
  const ringDial = new RingDial(ring, steering.grab.start.value[0], at)
  return {
    steering,
    moveTo(ray) {
      steering.asked.value[0] = ringDial.moveTo(meetPlane(at, ray, point, normal))
    },
  }
}
