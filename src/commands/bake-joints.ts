// Writing down, as FK, what solvers did.

import { quat } from 'gl-matrix'
import { SAME_TIME } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { freeName } from '../document/names.ts'
import { currentClipOf } from '../document/queries.ts'
import { CUT_ENDS } from '../document/span.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import { type ChannelName, jointControl } from '../rig/controls.ts'
import { takesOf } from './chosen-spans.ts'
import { withPartFields } from './context.ts'
import type { ChannelRef } from './key-destination.ts'
import { record } from './takes.ts'

const SAMPLES_PER_SECOND = 60
const LONGEST_BAKE_SECONDS = 3600

/** One channel, and how to read what should be stored for it from an evaluated actor. */
export interface Reading extends ChannelRef {
  read(evaluator: ActorEvaluator, time: number): number[]
}

/** What an FK key stores for a joint to be as it was last evaluated. */
export function localTurnFromRest(node: number, { rest, pose }: ActorEvaluator): Quat {
  const [atRest, now] = [newQuat(), newQuat()]
  rest.pose.readLocal(node, 'rotation', atRest)
  pose.readLocal(node, 'rotation', now)
  return quat.multiply(now, quat.conjugate(atRest, atRest), now) as Quat
}

export function jointRotationReading(node: number, { pose }: ActorEvaluator): Reading {
  return {
    control: jointControl('joint', node, pose.skeleton).name,
    channel: 'rotation',
    read: (evaluator) => localTurnFromRest(node, evaluator),
  }
}

export function jointPositionReading(node: number, { pose }: ActorEvaluator): Reading {
  return {
    control: jointControl('joint', node, pose.skeleton).name,
    channel: 'position',
    read(evaluator) {
      const translation = newVec3()
      evaluator.pose.readLocal(node, 'translation', translation)
      return translation
    },
  }
}

/** What is written down must not include motion layers, which will be added to it again. */
export function withoutLinks(document: ProjectDocument, actor: Actor): ProjectDocument {
  return withPartFields(document, actor, { links: [] })
}

/** Samples `source` over a range, and adds what was read to `document` as a take that is in force only there. */
export function withReadingsRecorded(
  document: ProjectDocument,
  source: ProjectDocument,
  actor: Actor,
  readings: readonly Reading[],
  { name, from, to }: { name: string; from: number; to: number },
  assets: Assets,
): ProjectDocument {
  if (to - from > LONGEST_BAKE_SECONDS)
    throw new Error(`At most ${LONGEST_BAKE_SECONDS} seconds can be converted at once.`)
  const steps = Math.max(Math.ceil((to - from) * SAMPLES_PER_SECOND), 1)
  // A switch takes effect a hair before its time, and the take must begin and end just as switches there would.
  const times = Array.from({ length: steps + 1 }, (_, step) =>
    Math.max(from + ((to - from) * step) / steps - SAME_TIME, 0),
  )
  const scene = new SceneEvaluator(source, currentClipOf(source), assets)
  const columns = readings.map((): number[] => [])
  for (const time of times) {
    // The very end belongs to whatever comes next.
    const within = Math.max(Math.min(time, to - 1e-5), from)
    scene.evaluateWithControls(within)
    for (const [i, { read }] of readings.entries()) columns[i].push(...read(scene.actorNamed(actor.name), within))
  }
  const take = freeName(takesOf(currentClipOf(document)), name)
  return readings.reduce((earlier, { control, channel }, i) => {
    const samples: Partial<Record<ChannelName, number[]>> = { [channel]: columns[i] }
    const fields = { times, samples, gaps: [], isCut: true, isStored: true, ...CUT_ENDS }
    return record.apply(earlier, { actor: actor.name, control, take, ...fields }, assets)
  }, document)
}
