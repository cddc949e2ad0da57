import type { LocalPart } from '../../math/affine.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Curve } from './curve.ts'
import { geometryOf } from './geometry.ts'
import { morphsOf } from './morphs.ts'
import type { SceneNode } from './nodes.ts'
import type { Animated, Take } from './take.ts'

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
  return [
    {
      path: 'translation',
      curves: [...moves.curves, ...(transform.isOffCentre ? [...turns.curves, ...sizes.curves] : [])],
      valuesAt: (time) => transform.translationOf(at(moves, time), at(turns, time), at(sizes, time)),
      bendsBetween: (_from, _to, isCurved) => isCurved || transform.isOffCentre,
    },
    {
      path: 'rotation',
      curves: turns.curves,
      valuesAt: (time) => transform.rotationOf(at(turns, time)),
      bendsBetween: (from, to) => !isGimbalFlip(at(turns, from), at(turns, to), transform.axisOrder),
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

/** As the middle angle passes 90°, the outer two jump by half a turn each, though the joint hardly moves. */
function isGimbalFlip(from: Vec3, to: Vec3, [first, middle, last]: Vec3): boolean {
  const jumps = (axis: number): boolean => Math.abs(Math.abs(to[axis] - from[axis]) - 180) < 90
  return jumps(first) && jumps(last) && Math.min(Math.abs(from[middle]), Math.abs(to[middle])) > 45
}
