import { quat } from 'gl-matrix'
import type { LocalPart } from '../../math/affine.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Curve } from './curve.ts'
import { geometryOf } from './geometry.ts'
import { morphsOf } from './morphs.ts'
import type { SceneNode } from './nodes.ts'
import type { Animated, Take } from './take.ts'
import type { Transform } from './transform.ts'

/** One of a node's glTF properties, and the curves that it depends on. */
export interface Track {
  path: LocalPart | 'weights'
  curves: Curve[]
  valuesAt(time: number): number[]
  /** Asked of each stretch in which some curve moves, as even straight ones may add up to a bend. */
  bendsBetween(from: number, to: number, isCurved: boolean): boolean
}

/** Each property that a take can move, whether or not this one does. */
export function tracksOf(node: SceneNode, take: Take): Track[] {
  const { model, transform, parent } = node
  const moves = take.animated(model, 'Lcl Translation', transform.translation)
  const turns = take.animated(model, 'Lcl Rotation', transform.degrees)
  const sizes = take.animated(model, 'Lcl Scaling', transform.scaling)
  const undone = transform.ignoresParentScale ? parent : undefined
  const parentSizes = undone && take.animated(undone.model, 'Lcl Scaling', undone.transform.scaling)
  for (const curve of turns.curves) curve.takeShortTurns()
  const at = (animated: Animated, time: number): Vec3 => animated.valuesAt(time) as Vec3
  const flips = (from: number, to: number): boolean => isGimbalFlip(transform, at(turns, from), at(turns, to))
  return [
    {
      path: 'translation',
      curves: [...moves.curves, ...(transform.isOffCentre ? [...turns.curves, ...sizes.curves] : [])],
      valuesAt: (time) => transform.translationOf(at(moves, time), at(turns, time), at(sizes, time)),
      bendsBetween: (from, to, isCurved) => (transform.isOffCentre ? !flips(from, to) : isCurved),
    },
    {
      path: 'rotation',
      curves: turns.curves,
      valuesAt: (time) => transform.rotationOf(at(turns, time)),
      bendsBetween: (from, to) => !flips(from, to),
    },
    {
      path: 'scale',
      curves: [...sizes.curves, ...(parentSizes?.curves ?? [])],
      valuesAt: (time) => transform.scaleOf(at(sizes, time), at(turns, time), parentSizes && at(parentSizes, time)),
      bendsBetween: (_from, _to, isCurved) => isCurved || parentSizes !== undefined,
    },
    weightTrackOf(node, take),
  ]
}

function weightTrackOf({ model, json }: SceneNode, take: Take): Track {
  const geometry = json.mesh === undefined ? undefined : geometryOf(model)
  const morphs = geometry ? morphsOf(geometry) : []
  const percents = morphs.map(({ channel, percent }) => take.animated(channel, 'DeformPercent', [percent]))
  return {
    path: 'weights',
    curves: percents.flatMap(({ curves }) => curves),
    valuesAt: (time) => percents.map(({ valuesAt }, morph) => valuesAt(time)[0] / morphs[morph].fullPercent),
    bendsBetween: (_from, _to, isCurved) => isCurved,
  }
}

/** Where the middle angle passes near 90°, the outer two swing far, though the joint hardly moves. */
function isGimbalFlip(transform: Transform, from: Vec3, to: Vec3): boolean {
  const [first, middle, last] = transform.axisOrder
  const isNearLock = Math.min(Math.abs(from[middle]), Math.abs(to[middle])) > 60
  const isSwung = [first, last].every((axis) => Math.abs(to[axis] - from[axis]) > 90)
  const cosineOfHalfTurn = Math.abs(quat.dot(transform.rotationOf(from), transform.rotationOf(to)))
  return isNearLock && isSwung && cosineOfHalfTurn > Math.cos(30 * RADIANS_PER_DEGREE)
}
