// Where each foot should be pinned. Lengths are in leg lengths.

import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import { median } from '../../math/lists.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import type { Measured } from '../../math/work.ts'
import { between } from '../../math/work.ts'
import { findFooting, touchesOf } from '../../review/contacts.ts'
import { FootTrace } from '../../review/foot-trace.ts'
import { framesIn, framesOf, type Run, runsWhere } from '../../review/frames.ts'
import { controlName } from '../../rig/controls.ts'
import { sceneOf } from '../clip-edits/channels.ts'
import type { Stand } from './stands.ts'

/**
 * A foot that has turned farther than `turn` is rolling or pivoting, and is left to. The hips may have to sink by
 * `sinking`, and a foot that hovers is brought down by up to `lowering`. An imported clip is changed as little as can be.
 */
const MOST_IMPORTED = { turn: 6 * RADIANS_PER_DEGREE, sinking: 0.015, lowering: 0 }
const MOST_MADE_HERE = { turn: 15 * RADIANS_PER_DEGREE, sinking: 0.2, lowering: Infinity }
/** How far a foot is drawn from where it was. */
const MOST_SHIFT = 0.3
/** A foot that is deeper than this is not standing on that ground. */
const MOST_DEPTH = 0.15
const LEAST_FRAMES = 4
/** Between two pins of one contact, in which the foot goes from one to the other. */
const FRAMES_BETWEEN = 12
/** Only to round the corner. The foot is brought to its pin by offsets, which do not hold back its swing. */
const EASE_SECONDS = 0.02

/** What is to be held. */
export interface Locking {
  locks: Pin[]
  stands: Stand[]
  /** For a walk on the spot, the velocity of the ground that it is meant to be played over. */
  belt: Vec3 | null
  /** For each foot and frame, how far the sole was over the ground. */
  clearances: number[][]
}

interface Foot {
  trace: FootTrace
  /** Of its target, on each frame. */
  places: Vec3[]
  turns: Quat[]
}

/**
 * A loop, which goes `travel` in each lap, is followed for three laps so that a contact across its seam is one.
 * The pins are those that begin in the middle lap, and they may then end after the clip does.
 */
export function* findingLocks(
  document: ProjectDocument,
  actor: Actor,
  seconds: number,
  travel: Vec3 | null,
  assets: Assets,
): Measured<Locking> {
  const { count, secondsEach } = framesOf(seconds)
  const lap = count - 1
  const [start, frames] = travel ? [lap, 3 * lap + 1] : [0, count]
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const feet = FootTrace.allOf(evaluator).map((trace): Foot => ({ trace, places: [], turns: [] }))
  for (let frame = 0; frame < frames; frame++) {
    const laps = travel ? Math.floor(frame / lap) : 0
    const ahead = vec3.scale(newVec3(), travel ?? newVec3(), laps - 1) as Vec3
    scene.evaluateWithControls((frame - laps * lap) * secondsEach)
    for (const { trace, places, turns } of feet) {
      const { chain, aim } = trace.leg
      const { position, rotation } = evaluator.control(controlName('target', chain))
      trace.noteAsAimed(ahead)
      places.push(vec3.add(newVec3(), position.value, [ahead[0], -aim.metresReachedDown, ahead[2]]) as Vec3)
      turns.push([...rotation.value])
    }
    yield frame / frames
  }
  const traces = feet.map(({ trace }) => trace)
  const footing = yield* between(1, 1, findFooting(traces, { count: frames, secondsEach }))
  const { contacts, belt } = footing
  const drift = vec3.scale(newVec3(), belt ?? newVec3(), secondsEach) as Vec3
  const isAlways = (run: Run): boolean => run.first <= start && run.last >= start + lap
  const beginsInLap = ({ first }: Run): boolean => first >= start && first < start + lap
  const clearances = traces.map((trace) => trace.clearances.slice(start, start + count))
  const locking: Locking = { locks: [], stands: [], belt, clearances }
  for (const [i, foot] of feet.entries()) {
    const standOf = ({ first, last }: Run): Stand => ({
      control: controlName('target', foot.trace.leg.chain),
      from: (first - start) * secondsEach,
      to: last === start + lap ? seconds : (last - start) * secondsEach,
    })
    locking.stands.push(...touchesOf(foot.trace, i, footing).filter(beginsInLap).map(standOf))
    for (const contact of contacts[i]) {
      const locks =
        travel && isAlways(contact)
          ? locksIn({ first: start, last: start + lap }, foot, drift).filter(isAlways)
          : locksIn(contact, foot, drift)
      if (beginsInLap(contact)) locking.stands.push(standOf(contact))
      for (const lock of locks.filter(beginsInLap))
        locking.locks.push({
          ...standOf(lock),
          object: null,
          position: lock.position,
          rotation: lock.rotation,
          easeIn: EASE_SECONDS,
          easeOut: EASE_SECONDS,
          isLock: true,
          ...(belt && { velocity: belt }),
        })
      yield 1
    }
  }
  return locking
}

type Lock = Run & { position: Vec3; rotation: Quat }

/** The longest stretch of a contact over which the foot can be held in one place, and then those beside that. */
function locksIn(contact: Run, foot: Foot, drift: Vec3): Lock[] {
  if (contact.last - contact.first < LEAST_FRAMES) return []
  const { trace, places, turns } = foot
  const { legMetres, clearances, hips } = trace
  const most = trace.isImported ? MOST_IMPORTED : MOST_MADE_HERE
  const frames = framesIn(contact)
  // The target's place with the sole on the ground, as it would have been at frame zero of a walk on the spot.
  const placeOn = (frame: number): Vec3 =>
    vec3.scaleAndAdd(
      newVec3(),
      places[frame].with(1, places[frame][1] - Math.min(clearances[frame], most.lowering)),
      drift,
      -frame,
    ) as Vec3
  const alike = turns[frames[frames.length >> 1]]
  const usualTurn = newQuat().map((_, i) =>
    median(frames.map((frame) => turns[frame][i] * Math.sign(quat.dot(turns[frame], alike)))),
  )
  const usual = frames.reduce((best, frame) =>
    Math.abs(quat.dot(turns[frame], usualTurn)) > Math.abs(quat.dot(turns[best], usualTurn)) ? frame : best,
  )
  const rotation = quat.normalize(newQuat(), turns[usual]) as Quat
  const isFlat = (frame: number): boolean => Math.abs(quat.dot(turns[frame], rotation)) > Math.cos(most.turn / 2)
  const flat = frames.filter(isFlat).map(placeOn)
  const place: Vec3 = [median(flat.map(([x]) => x)), placeOn(usual)[1], median(flat.map(([, , z]) => z))]
  const placeAt = (frame: number): Vec3 => vec3.scaleAndAdd(newVec3(), place, drift, frame) as Vec3
  const canHold = (frame: number): boolean => {
    const [x, y, z] = vec3.subtract(newVec3(), hips[frame], placeAt(frame)) as Vec3
    const isInReach = Math.hypot(x, Math.max(y - most.sinking * legMetres, 0), z) < legMetres
    const isNear =
      vec3.distance(placeOn(frame), place) < MOST_SHIFT * legMetres && clearances[frame] > -MOST_DEPTH * legMetres
    return isFlat(frame) && isNear && isInReach
  }
  const [held] = runsWhere(contact, canHold, 2).sort((a, b) => b.last - b.first - (a.last - a.first))
  if (!held || held.last - held.first < LEAST_FRAMES) return []
  return [
    ...locksIn({ first: contact.first, last: held.first - FRAMES_BETWEEN }, foot, drift),
    { ...held, position: placeAt(held.first), rotation },
    ...locksIn({ first: held.last + FRAMES_BETWEEN, last: contact.last }, foot, drift),
  ]
}
