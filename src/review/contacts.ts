// When each foot bears on the ground. Lengths are in leg lengths, and speeds in leg lengths a second.

import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { median } from '../math/lists.ts'
import type { Vec3 } from '../math/types.ts'
import type { FootTrace } from './foot-trace.ts'
import { type Frames, framesIn, type Run, runsWhere } from './frames.ts'

/** A captured floor is seldom level, and a hand seldom puts a foot right down. */
const NEAR_GROUND = 0.07
const ON_GROUND = 0.02
const SLOW = 0.35
const SLOW_RISE = 0.2
/** Speeds are measured across this many frames to each side, so that jitter is not taken for motion. */
const SPEED_FRAMES = 2
const BRIDGED_FRAMES = 3
const LEAST_CONTACT_SECONDS = 0.08
/** A swing that grazes the ground is over sooner than this. */
const LEAST_SKID_SECONDS = 0.15
const TOUCH_SPEED = 0.8
const LEAST_TOUCH_FRAMES = 3
const LEAST_BELT_SPEED = 0.2
/** Of the belt's speed: the most that a body on the spot goes, and how far off it a planted foot may be. */
const MOST_TRAVEL = 0.25
const BELT_SLACK = 0.6
/** Of the belt's speed: how fast a foot that was keyed by eye rises or falls as it stands. */
const BELT_RISE = 0.3
/** In finding the belt, a change of height counts for what it would come to in this time, and depth for this share. */
const STEADY_SECONDS = 0.05
const SUNK_SHARE = 0.2
const LEAST_LIFT = 0.01
/** Above where a foot stands: the least that a step rises to, and where it has left the ground. */
const STEP_HEIGHT = 0.025
const LIFT_OFF = 0.003

export interface Footing {
  /** For each foot, in order of time. */
  contacts: Run[][]
  /** For each foot and frame, the velocity of the stillest point of its sole. */
  slips: Vec3[][]
  /** For a walk on the spot, the velocity of the ground that it is meant to be played over. */
  belt: Vec3 | null
}

export function* findFooting(feet: readonly FootTrace[], frames: Frames): Generator<void, Footing> {
  const whole = { first: 0, last: frames.count - 1 }
  const overFloor = yield* slipsOf(feet, frames, [0, 0, 0])
  const belt = beltOf(feet, overFloor, frames)
  yield
  const slips = belt ? yield* slipsOf(feet, frames, belt) : overFloor
  const beltSpeed = belt ? vec3.length(belt) : 0
  const isLevel = (i: number, frame: number, height: number): boolean =>
    feet[i].clearances[frame] < height * feet[i].legMetres &&
    Math.abs(slips[i][frame][1]) < Math.max(SLOW_RISE * feet[i].legMetres, BELT_RISE * beltSpeed)
  const isStill = (i: number, frame: number): boolean =>
    isLevel(i, frame, NEAR_GROUND) &&
    vec3.distance(slips[i][frame], belt ?? [0, 0, 0]) < Math.max(SLOW * feet[i].legMetres, BELT_SLACK * beltSpeed)
  const lasting = (seconds: number) => (run: Run) => (run.last - run.first) * frames.secondsEach >= seconds
  const contacts: Run[][] = []
  for (const [i, foot] of feet.entries()) {
    yield
    // A foot that is fast, yet lowest while no other stands, carries the body and so is skidding.
    const carries = (frame: number): boolean =>
      isLevel(i, frame, ON_GROUND) &&
      feet.every(
        (other, j) =>
          j === i ||
          (!isStill(j, frame) && other.clearances[frame] > foot.clearances[frame] - LEAST_LIFT * foot.legMetres),
      )
    const skids = belt ? [] : runsWhere(whole, carries).filter(lasting(LEAST_SKID_SECONDS))
    const skidding = new Set(skids.flatMap(framesIn))
    const isDown = (frame: number): boolean => isStill(i, frame) || skidding.has(frame)
    const runs = runsWhere(whole, isDown, BRIDGED_FRAMES).flatMap((run) => withoutSlowSteps(run, foot))
    contacts.push(runs.filter(lasting(LEAST_CONTACT_SECONDS)))
  }
  return { contacts, slips, belt }
}

/** A running foot comes down and goes up again with no pause. These are its moments on the ground outside any contact. */
export function touchesOf(
  { clearances, legMetres }: FootTrace,
  foot: number,
  { contacts, slips, belt }: Footing,
): Run[] {
  const [beltX, , beltZ] = belt ?? [0, 0, 0]
  const slack = Math.max(TOUCH_SPEED * legMetres, BELT_SLACK * Math.hypot(beltX, beltZ))
  const isDown = (frame: number): boolean =>
    clearances[frame] < NEAR_GROUND * legMetres &&
    Math.hypot(slips[foot][frame][0] - beltX, slips[foot][frame][2] - beltZ) < slack
  const inContact = new Set(contacts[foot].flatMap(framesIn))
  return runsWhere({ first: 0, last: clearances.length - 1 }, isDown).filter(
    (run) =>
      run.last - run.first >= LEAST_TOUCH_FRAMES &&
      framesIn(run).every((frame) => !inContact.has(frame)) &&
      framesIn(run).some((frame) => clearances[frame] < ON_GROUND * legMetres),
  )
}

function* slipsOf(feet: readonly FootTrace[], { count, secondsEach }: Frames, ground: Vec3): Generator<void, Vec3[][]> {
  const slips: Vec3[][] = feet.map(() => [])
  for (let frame = 0; frame < count; frame++) {
    const [from, to] = [Math.max(frame - SPEED_FRAMES, 0), Math.min(frame + SPEED_FRAMES, count - 1)]
    const seconds = Math.max(to - from, 1) * secondsEach
    for (const [i, foot] of feet.entries()) {
      const slip = foot.slipBetween(from, to, vec3.scale(newVec3(), ground, seconds) as Vec3)
      slips[i].push(vec3.scale(slip, slip, 1 / seconds) as Vec3)
    }
    yield
  }
  return slips
}

/** A slow step is low and slow as well, but higher than the foot stands. */
function withoutSlowSteps(run: Run, { clearances, legMetres, isImported }: FootTrace): Run[] {
  const level = Math.max(median(clearances.slice(run.first, run.last + 1)), 0)
  const isLow = (margin: number) => (frame: number) => clearances[frame] < level + margin * legMetres
  return runsWhere(run, isLow(STEP_HEIGHT)).flatMap((between) =>
    runsWhere(between, isLow(isImported ? STEP_HEIGHT : LIFT_OFF), Infinity),
  )
}

/** On the spot, the body goes nowhere, while each foot goes one way when it is low and comes back at another height. */
function beltOf(feet: readonly FootTrace[], slips: readonly Vec3[][], { count, secondsEach }: Frames): Vec3 | null {
  if (feet.length === 0 || count < 2) return null
  const low = feet.flatMap(({ clearances, legMetres }, i) => {
    // The lowest frames may be those of a toe that swings through the floor. A foot that stands also keeps its height.
    const unrest = clearances.map((height, frame) => {
      const rise = clearances[Math.min(frame + 1, count - 1)] - clearances[Math.max(frame - 1, 0)]
      return Math.max(height, -SUNK_SHARE * height) + (Math.abs(rise) * STEADY_SECONDS) / (2 * secondsEach)
    })
    const least = Float64Array.from(unrest).sort()[count >> 2] + 1e-3 * legMetres
    return slips[i].filter((_, frame) => unrest[frame] <= least && clearances[frame] <= NEAR_GROUND * legMetres)
  })
  const belt: Vec3 = [median(low.map(([x]) => x)), 0, median(low.map(([, , z]) => z))]
  const [speed, { hips, legMetres }] = [vec3.length(belt), feet[0]]
  const travel = vec3.subtract(newVec3(), hips[count - 1], hips[0])
  const travelSpeed = Math.hypot(travel[0], travel[2]) / ((count - 1) * secondsEach)
  if (speed < LEAST_BELT_SPEED * legMetres || travelSpeed > MOST_TRAVEL * speed) return null
  const comesBackLifted = ({ clearances }: FootTrace, i: number): boolean => {
    const heightsGoing = (sense: number): number[] =>
      clearances.filter((_, frame) => sense * vec3.dot(slips[i][frame], belt) > (speed * speed) / 2)
    const back = heightsGoing(-1)
    const standing = median(heightsGoing(1).filter((height) => height <= NEAR_GROUND * legMetres))
    return median(back.map((height) => Math.abs(height - standing))) > LEAST_LIFT * legMetres
  }
  return feet.filter(comesBackLifted).length >= Math.max(feet.length / 2, 2) ? belt : null
}
