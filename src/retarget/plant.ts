// Where the hips and the feet must go, for a body of other proportions to tread as the motion does.

import { vec3 } from 'gl-matrix'
import { smoothstep } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import type { Measured } from '../math/work.ts'
import { withCycleClosed } from './cycle.ts'
import { eased, envelopeOf, type Wish } from './ease.ts'
import type { FootPath } from './footfalls.ts'
import type { Tread } from './tread.ts'

/** How long a correction takes to come and go. */
const EASE_SECONDS = 0.08
/** In leg lengths: a foot's height is taken from the ground below the one, and from the hips above the other. */
const NEAR_GROUND = [0.02, 0.3] as const
const PRICE_OF_HEIGHT = 200
/** The ankle comes first, and the ball has its way once the heel lifts. */
const FIRMNESS = { ankle: 1e8, ball: 1e4 }
/** A leg that is quite straight snaps as it starts to bend. */
const MOST_STRETCH = 0.997
/** In leg lengths. The hips can always come back down, so a planted foot matters more than a large head. */
const MOST_LIFT = 0.25
const MOST_CROUCH = 0.5
/** What it costs for an ankle to be so low that no turn of the foot would keep it out of the floor. */
const PRICE_OF_SINKING = 5000

/** One of the character's legs on each frame, as the turns alone leave it. */
export interface FreeLeg {
  /** The motion's foot. */
  path: FootPath
  reach: number
  tread: Tread
  tops: Vec3[]
  ankles: Vec3[]
  /** From the ankle: to the ball, and down to the lowest point of the tread. */
  toBalls: Vec3[]
  depths: number[]
  leastDepths: number[]
}

export interface Stride {
  times: Float32Array
  legs: readonly FreeLeg[]
  /** Of the lowest point of the trunk, the head and the knees. */
  trunkHeights: readonly number[]
  legMetres: number
  /** The character's size over the motion's. */
  scale: number
}

/** For each frame, how far to raise the hips, and for each leg, where its ankle goes. */
export interface Planted {
  rises: number[]
  goals: Vec3[][]
}

export function* planting(stride: Stride, done: number): Measured<Planted> {
  const { times, legs, trunkHeights } = stride
  // The hips go with the feet that bear them, so that knees stay bent as they were.
  const borne = eased(times, EASE_SECONDS, (frame) => {
    const weights = legs.map((leg) => nearnessOf(leg, frame, stride) ** 4)
    const weight = weights.reduce((sum, each) => sum + each)
    const total = legs.reduce((sum, leg, i) => sum + weights[i] * groundedRise(leg, frame, stride), 0)
    return { value: weight > 0 ? total / weight : 0, price: 10 * weight }
  })
  const sunk = trunkHeights.map((height, frame) => Math.min(-height - borne[frame], MOST_LIFT * stride.legMetres))
  const rises = envelopeOf(sunk, times, EASE_SECONDS).map((lift, frame) => lift + borne[frame])
  const goals: Vec3[][] = []
  for (const leg of legs) {
    yield done
    goals.push(goalsOf(leg, rises, stride))
  }
  yield done
  const needs = rises.map((rise, frame) =>
    Math.max(...legs.map((leg, i) => crouchToReach(leg, goals[i][frame], rise, frame, stride))),
  )
  const planted = { goals, rises: envelopeOf(needs, times, EASE_SECONDS).map((crouch, frame) => rises[frame] - crouch) }
  return withCycleClosed(planted, stride)
}

const nearnessOf = ({ path }: FreeLeg, frame: number, { scale, legMetres }: Stride): number =>
  1 - smoothstep(...NEAR_GROUND, (scale * path.clearances[frame]) / legMetres)

/** What takes the sole to the height that the motion's has. */
const groundedRise = ({ path, depths, ankles }: FreeLeg, frame: number, { scale }: Stride): number =>
  scale * Math.max(path.clearances[frame], 0) + depths[frame] - ankles[frame][1]

/** While the motion's ankle or ball is still, the character's moves just as little. In between, the leg swings free. */
function goalsOf(leg: FreeLeg, rises: readonly number[], stride: Stride): Vec3[] {
  const { path, ankles, toBalls, leastDepths } = leg
  const { times, scale } = stride
  const along = (axis: number, pullAt: (frame: number) => Pick<Wish, 'value' | 'price'>): Float64Array =>
    eased(times, EASE_SECONDS, (frame) => {
      const next = Math.min(frame + 1, times.length - 1)
      const moveOf = (points: readonly Vec3[]): number => points[next][axis] - points[frame][axis]
      const free = moveOf(ankles) + (axis === 1 ? rises[next] - rises[frame] : 0)
      const byAnkle = EASE_SECONDS ** 2 * (FIRMNESS.ankle ** path.ankleStillness[frame] - 1)
      const byBall = EASE_SECONDS ** 2 * (FIRMNESS.ball ** path.ballStillness[frame] - 1)
      const changePrice = byAnkle + byBall
      const moves = byAnkle * scale * moveOf(path.ankles) + byBall * (scale * moveOf(path.balls) - moveOf(toBalls))
      const { value, price } = pullAt(frame)
      return { value, price, change: changePrice > 0 ? moves / changePrice - free : 0, changePrice }
    })
  const grounded = (frame: number) => ({
    value: groundedRise(leg, frame, stride) - rises[frame],
    price: PRICE_OF_HEIGHT * nearnessOf(leg, frame, stride) ** 4,
  })
  // A planted ankle has one height, so where it is too low on some frames, it is raised on them all.
  const first = along(1, grounded)
  const ys = along(1, (frame) => {
    const least = leastDepths[frame] - ankles[frame][1] - rises[frame]
    return first[frame] < least ? { value: least, price: PRICE_OF_SINKING } : grounded(frame)
  })
  const [xs, zs] = [0, 2].map((axis) => along(axis, () => ({ value: 0, price: 0 })))
  return ankles.map(([x, y, z], frame) => [x + xs[frame], Math.max(y + rises[frame] + ys[frame], 0), z + zs[frame]])
}

/** How far the hips must come down for a foot that is planted, or near the ground, to reach its goal. */
function crouchToReach(leg: FreeLeg, goal: Vec3, rise: number, frame: number, stride: Stride): number {
  const { path, tops, ankles, reach } = leg
  const top = tops[frame]
  const longest = Math.max(MOST_STRETCH * reach, Math.min(vec3.distance(top, ankles[frame]), reach))
  const squaredHeight = longest ** 2 - (top[0] - goal[0]) ** 2 - (top[2] - goal[2]) ** 2
  const crouch = top[1] + rise - goal[1] - Math.sqrt(Math.max(squaredHeight, 0))
  const say = Math.max(nearnessOf(leg, frame, stride) ** 4, path.ankleStillness[frame])
  return Math.min(crouch, MOST_CROUCH * stride.legMetres) * say
}
