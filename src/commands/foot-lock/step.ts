// One step of a locked foot, and the swings that lead to it and from it.
import { vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { smoothstep } from '../../math/scalar.ts'
import { FootTrace } from '../../review/foot-trace.ts'
import { framesIn, framesOf, type Run } from '../../review/frames.ts'
import { sceneOf, secondsOf } from '../clip-edits/channels.ts'

/** How far a swing is followed where no other lock ends it. */
const LONGEST_SWING_SECONDS = 1.5
/** In leg lengths. A foot that goes less far between two locks has taken no step. */
const LEAST_STEP = 0.1
const SAME_STEP_SECONDS = 0.5
/** In metres a frame, so that a foot that takes no step glides to its new place. */
const LEAST_PROGRESS = 1e-4

/** A foot that shifts its weight has several locks in one step. */
export function stepOf(lock: Pin, own: readonly Pin[], legMetres: number): Pin[] {
  const areOfOneStep = (a: Pin | undefined, b: Pin | undefined): boolean =>
    !!a?.isLock &&
    !!b?.isLock &&
    b.from - a.to < SAME_STEP_SECONDS &&
    vec3.distance(a.position, b.position) < LEAST_STEP * legMetres
  let [first, last] = [own.indexOf(lock), own.indexOf(lock)]
  while (areOfOneStep(own[first - 1], own[first])) first--
  while (areOfOneStep(own[last], own[last + 1])) last++
  return own.slice(first, last + 1)
}

/** How much of the move each frame takes. It grows as the foot travels, so the steps to either side do not slide. */
export function sharesOf(
  document: ProjectDocument,
  actor: Actor,
  step: readonly Pin[],
  own: readonly Pin[],
  assets: Assets,
): { run: Run; shares: number[] } {
  const seconds = secondsOf(document, assets)
  const { secondsEach } = framesOf(seconds)
  const [arrival, departure] = [step[0], step[step.length - 1]]
  const [earlier, later] = [own[own.indexOf(arrival) - 1], own[own.indexOf(departure) + 1]]
  const [first, lands, leaves, last] = [
    Math.max(earlier?.to ?? 0, arrival.from - LONGEST_SWING_SECONDS),
    arrival.from,
    departure.to,
    Math.min(later?.from ?? seconds, departure.to + LONGEST_SWING_SECONDS),
  ].map((time) => Math.round(Math.min(time, seconds) / secondsEach))
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const swing = (run: Run, isOpenEnded: boolean): number[] | null => {
    const [foot] = FootTrace.allOf(evaluator).filter(
      ({ leg }) => leg === evaluator.chainOf(evaluator.control(arrival.control)),
    )
    let metres = 0
    const travelled = framesIn(run).map((frame, i) => {
      scene.evaluateWithControls(frame * secondsEach)
      foot.note()
      if (i > 0) metres += LEAST_PROGRESS + vec3.length(foot.slipBetween(i - 1, i))
      return metres
    })
    // A clip that begins or ends on this step has no swing there.
    if (metres === 0 || (isOpenEnded && metres < LEAST_STEP * foot.legMetres)) return null
    return travelled.map((each) => smoothstep(0, metres, each))
  }
  const coming = swing({ first, last: lands }, first === 0 && !earlier)
  const going = swing({ first: leaves, last }, !later && last * secondsEach > seconds - secondsEach / 2)
  const shares = framesIn({ first, last }).map((frame) =>
    frame < lands ? (coming?.[frame - first] ?? 1) : frame > leaves ? 1 - (going?.[frame - leaves] ?? 0) : 1,
  )
  return { run: { first, last }, shares }
}
