// What moving the mouse does to a held handle. Rays are in scene space, which on the desktop is the room.
import { quat, vec3 } from 'gl-matrix'
import type { Grab } from '../../editor/grab.ts'
import type { Grabs } from '../../editor/grabs.ts'
import type { Handle, Ring } from '../../interaction/handle.ts'
import type { Ray } from '../../interaction/picking.ts'
import { dialPlaneNormal, meetPlane, RingDial } from '../../interaction/ring-dial.ts'
import { newQuat, newVec3, shortestTurn, Y_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'

export interface Drag {
  grab: Grab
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
  const grab = grabs.begin(ref, [isDial ? 'value' : isSwung ? 'rotation' : 'position'])
  if (!grab) return null
  if (isDial) return dial(grab, ring, pressed, point)
  if (isSwung) return swing(grab, [...handle.lever], pressed, point, viewDirection)
  const isOnFloor = kind === 'root' && Math.abs(pressed.direction[1]) > 2 * LEAST_DIP
  return slide(grab, pressed, point, isOnFloor ? Y_AXIS : viewDirection, kind === 'root')
}

function slide(grab: Grab, pressed: Ray, point: Vec3, normal: Readonly<Vec3>, staysLevel: boolean): Drag {
  const from = meetPlane([...point], pressed, point, normal)
  const to: Vec3 = [...from]
  const { start, shown } = grab
  return {
    grab,
    moveTo(ray) {
      if (Math.abs(vec3.dot(ray.direction, normal)) > LEAST_DIP) meetPlane(to, ray, point, normal)
      vec3.add(shown.position, start.position, vec3.subtract(shown.position, to, from))
      if (staysLevel) shown.position[1] = start.position[1]
    },
  }
}

/** The lever's tip goes as the mouse does, so nothing jumps at the press, and it ends up pointing at the mouse. */
function swing(grab: Grab, lever: Vec3, pressed: Ray, point: Vec3, normal: Vec3): Drag {
  const from = meetPlane([...point], pressed, point, normal)
  const to: Vec3 = [...from]
  const metres = LEVER_RADIANS * vec3.distance(pressed.origin, point)
  const [aimed, turn] = [newVec3(), newQuat()]
  return {
    grab,
    moveTo(ray) {
      vec3.scaleAndAdd(aimed, vec3.subtract(aimed, meetPlane(to, ray, point, normal), from), lever, metres)
      shortestTurn(turn, lever, vec3.normalize(aimed, aimed) as Vec3)
      quat.multiply(grab.shown.rotation, turn, grab.start.rotation)
    },
  }
}

function dial(grab: Grab, ring: Ring, pressed: Ray, point: Vec3): Drag {
  const normal = dialPlaneNormal(ring, pressed)
  const at = meetPlane([...point], pressed, point, normal)
  const ringDial = new RingDial(ring, grab.start.value[0], at)
  return {
    grab,
    moveTo(ray) {
      grab.shown.value[0] = ringDial.moveTo(meetPlane(at, ray, point, normal))
    },
  }
}
