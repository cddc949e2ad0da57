// A file's own animations, carried onto joints that were moved or given another parent.
import { mat3, quat, vec3 } from 'gl-matrix'
import { LOCAL_PARTS, localPartAt } from '../math/affine.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import { areAlike, inverseOf, type Matrix, product } from '../math/matrix.ts'
import type { Quat } from '../math/types.ts'
import type { ImportedAnimation, NodeTrack } from '../rig/model.ts'
import type { Skeleton } from '../rig/skeleton.ts'
import type { Rebuilding } from './build.ts'

/** A track whose node is gone is dropped. One that needs no change keeps its very values. */
export function builtAnimations(rebuilding: Rebuilding): ImportedAnimation[] {
  const renumbered = <Track extends { node: number }>(tracks: readonly Track[]): Track[] =>
    tracks.flatMap((track) => {
      const node = rebuilding.indexOf.get(track.node)
      return node === undefined ? [] : { ...track, node }
    })
  return rebuilding.file.animations.map((animation) => ({
    ...animation,
    morphTracks: renumbered(animation.morphTracks).filter(({ node }) => rebuilding.nodes[node].shape === 'own'),
    tracks: renumbered(animation.tracks).map((track) => {
      const { file, skeleton, nodes, restBefore, restAfter } = rebuilding
      const { id } = nodes[track.node]
      const betweenParents = product(
        inverseOf(restAfter(skeleton.parents[track.node])),
        restBefore(file.skeleton.parents[id]),
      )
      return { ...track, values: carriedValues(track, id, { before: file.skeleton, after: skeleton }, betweenParents) }
    }),
  }))
}

/** The same motion away from rest, from the new rest. The track already has its new node. */
export function carriedValues(
  track: NodeTrack,
  nodeBefore: number,
  { before, after }: Record<'before' | 'after', Skeleton>,
  betweenParents: Matrix,
): Float32Array {
  const { node, part, width, interpolation } = track
  const restIn = ({ restLocals }: Skeleton, index: number): number[] => {
    const at = localPartAt(index, part)
    return Array.from(restLocals.subarray(at, at + LOCAL_PARTS[part].width))
  }
  const [oldRest, newRest] = [restIn(before, nodeBefore), restIn(after, node)]
  const axes = mat3.fromMat4(new Float64Array(9), betweenParents)
  if (areAlike(oldRest, newRest) && (part !== 'translation' || areAlike(axes, mat3.create()))) return track.values

  const turn = part === 'rotation' ? turnBetween(newQuat(), oldRest as Quat, newRest as Quat) : newQuat()
  const values = track.values.slice()
  for (let at = 0; at < values.length; at += width) {
    const value = values.subarray(at, at + width)
    const isTangent = interpolation === 'cubic' && (at / width) % 3 !== 1
    if (part === 'rotation') quat.multiply(value, turn, value)
    else if (part === 'scale') for (let i = 0; i < width; i++) value[i] *= oldRest[i] ? newRest[i] / oldRest[i] : 1
    else if (isTangent) vec3.transformMat3(value, value, axes)
    else vec3.add(value, vec3.transformMat3(value, vec3.subtract(value, value, oldRest), axes), newRest)
  }
  return values
}
