// How a motion's feet meet the ground. Nothing is a yes or a no here, so no threshold can put a pop into the result.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { sum, turned } from '../math/vectors.ts'
import type { Measured } from '../math/work.ts'
import { endOf } from '../rig/rig.ts'
import type { Body } from './body.ts'
import { eased, lowsOf } from './ease.ts'
import { flattenFoot } from './neutral.ts'
import type { Performance } from './performance.ts'
import { bareTreadOf, depthOf, type Tread, treadOf } from './tread.ts'

/** In leg lengths a second: a point is planted below the one, and swinging above the other. */
const STILL = [0.08, 0.45] as const
/** In leg lengths: a capture's foot that stops this near its floor is on it. A stair is higher. */
const ON_THE_FLOOR = [0.1, 0.16] as const
/** In leg lengths: a motion that never comes this near the floor of its own rest pose is meant to be in the air. */
const AIRBORNE = 0.3
/** The share of the frames in which a foot may be under the floor. */
const SUNK_SHARE = 0.1
/** A hop that stays as near the floor as that is over in less time. */
const FLIGHT_SECONDS = 0.4
/** In leg lengths. */
const AS_LOW = 0.015
const FLOOR_SECONDS = 0.5
const PRICE_OF_HOVERING = 400

/** One foot on each frame. */
export interface FootPath {
  tread: Tread
  ankles: Vec3[]
  balls: Vec3[]
  /** From 0 to 1, between each frame and the next. */
  ankleStillness: number[]
  ballStillness: number[]
  /** Of the tread over the ground, in metres. */
  clearances: number[]
}

export interface Footfalls {
  feet: FootPath[]
  centres: Vec3[]
  floorMetres: number
}

export function* footfallsOf(performance: Performance, body: Body, share: number): Measured<Footfalls> {
  const { times } = performance
  const centres: Vec3[] = []
  const traces = body.legs.map((leg) => {
    const nodes = [body.extremityOf(leg), ...body.rest.soleOf(leg).toeNodes.slice(0, 1)]
    return { leg, nodes, ankles: [] as Vec3[], knees: [] as Vec3[] }
  })
  yield* performance.play(0, share, (pose) => {
    centres.push(body.centreIn(pose))
    for (const { leg, ankles, knees } of traces) {
      ankles.push(pose.positionOf(endOf(leg), newVec3()))
      knees.push(pose.positionOf(leg.joints[1], newVec3()))
    }
  })
  const stillnessOf = (points: readonly Vec3[]): number[] =>
    points.map((_, frame) => 1 - smoothstep(...STILL, speedAt(points, performance, frame) / body.legMetres))
  const stillness = traces.map(({ ankles }) => stillnessOf(ankles))
  if (body.isCapture && body.isBiped)
    for (const [i, trace] of traces.entries()) flattenFoot(performance, body, { ...trace, stillness: stillness[i] })

  const turns = traces.map((): Quat[] => [])
  yield* performance.play(share, 2 * share, (pose) => {
    for (const [i, { nodes }] of traces.entries()) turns[i].push(body.turnOf(nodes[0], pose))
  })
  const feet = traces.map(({ leg, ankles }, i): FootPath => {
    const tread = body.isCapture ? bareTreadOf(body, leg) : treadOf(body, leg)
    const balls = ankles.map((ankle, frame) => sum(ankle, turned(tread.ball, turns[i][frame])))
    const clearances = ankles.map((ankle, frame) => ankle[1] - depthOf(tread, turns[i][frame]))
    return { tread, ankles, balls, clearances, ankleStillness: stillness[i], ballStillness: stillnessOf(balls) }
  })
  const lowest = centres.map((_, frame) => Math.min(...feet.map(({ clearances }) => clearances[frame])))
  const floorMetres = body.isCapture ? floorOf(lowest, body) : body.actor.home[1]
  const lows = lowsOf(lowest, times, FLIGHT_SECONDS / 2)
  for (const foot of feet)
    foot.clearances = body.isCapture
      ? overOwnFloor(foot, lows, floorMetres, times, body)
      : foot.clearances.map((clearance) => clearance - floorMetres)
  return { feet, centres, floorMetres }
}

/** The least of the speeds over one frame and over three, so that neither jitter nor a near step hides a stop. */
function speedAt(points: readonly Vec3[], { times, firstFrame }: Performance, wanted: number): number {
  // A foot is not planted just because the frames for calibration hold it.
  const frame = Math.max(wanted, firstFrame)
  const speeds = [0, 1].map((reach) => {
    const [from, to] = [Math.max(frame - reach, firstFrame), Math.min(frame + 1 + reach, points.length - 1)]
    return to > from ? vec3.distance(points[from], points[to]) / (times[to] - times[from]) : 0
  })
  return Math.min(...speeds)
}

function floorOf(lowest: readonly number[], { actor, legMetres }: Body): number {
  const floor = Float64Array.from(lowest).sort()[Math.floor(SUNK_SHARE * lowest.length)]
  const restsOnItsZero = actor.fileToScene.position[1] === 0
  return restsOnItsZero && floor > AIRBORNE * legMetres ? 0 : floor
}

/** A capture's floor is seldom level, and its two feet seldom agree on it. Each step says where it is just there. */
function overOwnFloor(
  foot: FootPath,
  lows: readonly number[],
  floorMetres: number,
  times: Float32Array,
  { legMetres }: Body,
): number[] {
  const heights = foot.clearances.map((clearance) => clearance - floorMetres)
  const floors = eased(times, FLOOR_SECONDS, (frame) => {
    // A foot that pivots or glides is never still, but no foot comes lower around then.
    const lowness = 1 - smoothstep(0, AS_LOW, (foot.clearances[frame] - lows[frame]) / legMetres)
    const contact = Math.max(foot.ankleStillness[frame], foot.ballStillness[frame], lowness)
    const nearness = 1 - smoothstep(...ON_THE_FLOOR, heights[frame] / legMetres)
    return { value: heights[frame], price: PRICE_OF_HOVERING * contact * nearness }
  })
  return heights.map((height, frame) => height - floors[frame])
}
