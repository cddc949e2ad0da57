// One body does what another of its kind does: its joints turn alike, and then its feet are planted.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { offset, scaled, sum, turned } from '../math/vectors.ts'
import type { Measured } from '../math/work.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { endOf } from '../rig/rig.ts'
import { type Footfalls, footfallsOf } from './footfalls.ts'
import { LimbFollower } from './limb-follower.ts'
import { applyPairs, type Bodies } from './pairs.ts'
import type { Performance } from './performance.ts'
import { type FreeLeg, planting } from './plant.ts'
import { type RecordedTrack, TrackRecorder } from './track-recorder.ts'
import { travelOf } from './travel.ts'
import { depthOf, leastDepthOf, treadOf } from './tread.ts'
import { TrunkOutline, trunkPairsOf } from './trunk.ts'

/** In leg lengths. A motion that starts farther than this from where it rests is brought to the character. */
const NEAR_HOME = 0.5
/** In leg lengths. A capture's knee may be far under its floor, and the hips are then lifted for it. */
const KNEE_RADIUS = 0.05
/** The shares of the work that are done after each of its passes. */
const DONE = { traced: 0.1, turned: 0.5 }

export function* followingBody(
  performance: Performance,
  bodies: Bodies,
  isInPlace: boolean,
): Measured<RecordedTrack[]> {
  const [source, target] = bodies
  const { times } = performance
  const footfalls = yield* footfallsOf(performance, source, DONE.traced)
  const centres = centresOf(footfalls, bodies)
  const trunk = trunkPairsOf(bodies)
  const legs = target.legs.map((leg, i) => new LimbFollower(bodies, [source.legs[i], leg]))
  const arms = target.actor.rig.chains.flatMap((arm) => {
    const theirs = source.chainNamed(arm.name)
    return arm.type === 'arm' && theirs?.type === 'arm' ? new LimbFollower(bodies, [theirs, arm]) : []
  })
  const pose = new PoseBuffer(target.model.skeleton, target.actor.fileToScene)
  const hips = target.actor.rig.hips ?? target.pelvis
  const follow = (played: PoseBuffer, centre: Vec3): void => {
    pose.reset()
    applyPairs(trunk, bodies, played, pose)
    pose.moveTo(hips, sum(pose.positionOf(hips, newVec3()), offset(target.centreIn(pose), centre)))
    for (const leg of legs) leg.follow(played, pose)
  }

  const outline = new TrunkOutline(target)
  const trunkHeights: number[] = []
  const free = target.legs.map(
    (leg, i): FreeLeg => ({
      path: footfalls.feet[i],
      reach: target.reachOf(leg),
      tread: treadOf(target, leg),
      tops: [],
      ankles: [],
      toBalls: [],
      depths: [],
      leastDepths: [],
    }),
  )
  yield* performance.play(2 * DONE.traced, DONE.turned, (played, frame) => {
    follow(played, centres[frame])
    const knees = target.isBiped ? legs.map(({ chain }) => pose.positionOf(chain.joints[1], newVec3())[1]) : []
    trunkHeights.push(Math.min(outline.lowestIn(pose), Math.min(...knees) - KNEE_RADIUS * target.legMetres))
    for (const [i, { tread, tops, ankles, toBalls, depths, leastDepths }] of free.entries()) {
      const turn = target.turnOf(endOf(legs[i].chain), pose)
      tops.push(pose.positionOf(legs[i].chain.joints[0], newVec3()))
      ankles.push(legs[i].freeEnd(played, pose))
      toBalls.push(turned(tread.ball, turn))
      depths.push(depthOf(tread, turn))
      leastDepths.push(leastDepthOf(tread, turn))
    }
  })

  const { legMetres } = target
  const stride = { times, legs: free, trunkHeights, legMetres, scale: legMetres / source.legMetres }
  const { rises, goals } = yield* planting(stride, DONE.turned)
  const travel = isInPlace ? travelOf(centres, times) : null
  const recorder = new TrackRecorder(target.model.skeleton, times.length)
  yield* performance.play(DONE.turned, 1, (played, frame) => {
    const back = scaled(travel?.[frame] ?? newVec3(), -1)
    follow(played, sum(centres[frame], [back[0], rises[frame], back[2]]))
    for (const [i, leg] of legs.entries()) leg.finish(played, pose, sum(goals[i][frame], back))
    for (const arm of arms) {
      arm.follow(played, pose)
      arm.finish(played, pose)
    }
    recorder.note(pose, frame)
  })
  return recorder.tracks
}

/** The path of the motion's hips, at the character's size and in its place. */
function centresOf({ centres, feet, floorMetres }: Footfalls, bodies: Bodies): Vec3[] {
  const [source, target] = bodies
  const [theirs, ours] = bodies.map((body) => body.centreIn(body.rest.pose))
  const [start] = centres
  const isNearHome = Math.hypot(start[0] - theirs[0], start[2] - theirs[2]) < NEAR_HOME * source.legMetres
  const from: Vec3 = isNearHome ? [...theirs] : [start[0], theirs[1], start[2]]
  // People may rest with their knees bent, so their hips are measured from their ankles.
  if (target.isBiped) {
    from[1] = floorMetres + feet[0].tread.ankleMetres
    ours[1] = treadOf(target, target.legs[0]).ankleMetres
  }
  const scale = target.legMetres / source.legMetres
  return centres.map((centre) => vec3.scaleAndAdd(newVec3(), ours, offset(from, centre), scale) as Vec3)
}
