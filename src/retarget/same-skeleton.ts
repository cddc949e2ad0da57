// A motion that was made for this very skeleton needs no fitting, whatever kind of body it is.

import type { Actor } from '../document/document.ts'
import { LOCAL_SIZE } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { matrixOfLocal } from '../math/matrix.ts'
import type { Vec3 } from '../math/types.ts'
import { offset } from '../math/vectors.ts'
import type { Measured } from '../math/work.ts'
import type { Model } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { isWithin, type Skeleton } from '../rig/skeleton.ts'
import type { Performance } from './performance.ts'
import { type RecordedTrack, TrackRecorder } from './track-recorder.ts'
import { travelOf } from './travel.ts'

const ALIKE = 1e-4

const localOf = (locals: Float64Array, node: number): Float64Array =>
  locals.subarray(node * LOCAL_SIZE, (node + 1) * LOCAL_SIZE)

/** For each node that moves the motion's joints, the character's that has its name, its parent and its rest. */
export function sameNodesOf({ skeleton: theirs, fileNodes }: Model, ours: Skeleton): Map<number, number> | null {
  const byName = new Map(ours.names.map((name, node) => [name, node]))
  const movers = new Set<number>()
  for (const joint of theirs.joints)
    for (let node = joint; node >= 0 && !movers.has(node); node = theirs.parents[node]) movers.add(node)
  const same = new Map<number, number>()
  for (const node of [...movers].sort((a, b) => a - b)) {
    const twin = byName.get(theirs.names[node])
    if (twin === undefined && fileNodes[node] < 0) continue
    if (twin === undefined || ours.parents[twin] !== (same.get(theirs.parents[node]) ?? -1)) return null
    const [a, b] = [matrixOfLocal(localOf(theirs.restLocals, node)), matrixOfLocal(localOf(ours.restLocals, twin))]
    if (a.some((value, i) => Math.abs(value - b[i]) > ALIKE * (1 + Math.abs(value)))) return null
    same.set(node, twin)
  }
  return same.size > 0 ? same : null
}

export function* copying(
  performance: Performance,
  same: ReadonlyMap<number, number>,
  { rig, fileToScene }: Actor,
  { skeleton }: Model,
  isInPlace: boolean,
): Measured<RecordedTrack[]> {
  const pose = new PoseBuffer(skeleton, fileToScene)
  const copy = (played: PoseBuffer): void => {
    pose.reset()
    for (const [node, twin] of same) pose.locals.set(localOf(played.locals, node), twin * LOCAL_SIZE)
  }
  const hips = rig.hips ?? skeleton.joints[0]
  const path: Vec3[] = []
  if (isInPlace) {
    yield* performance.play(0, 0.4, (played) => {
      copy(played)
      path.push(pose.positionOf(hips, newVec3()))
    })
  }
  const travel = isInPlace ? travelOf(path, performance.times) : null
  const travellers = [
    hips,
    ...rig.chains.flatMap(({ carried }) => carried).filter((node) => !isWithin(skeleton, node, hips)),
  ]
  const recorder = new TrackRecorder(skeleton, performance.times.length)
  yield* performance.play(isInPlace ? 0.4 : 0, 1, (played, frame) => {
    copy(played)
    if (travel)
      for (const node of travellers) pose.moveTo(node, offset(travel[frame], pose.positionOf(node, newVec3())))
    recorder.note(pose, frame)
  })
  return recorder.tracks
}
