import type { Assets } from '../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { areWithin } from '../document/fields.ts'
import { LARGEST_STORED } from '../document/integrity.ts'
import { newKeyLayer } from '../document/layer.ts'
import { LIMITS } from '../document/limits.ts'
import { freeName } from '../document/names.ts'
import { emptyPart } from '../document/queries.ts'
import { storeAnimation } from '../document/stored-animation.ts'
import { onFloor } from '../evaluate/home.ts'
import type { Measured } from '../math/work.ts'
import type { Model } from '../rig/model.ts'
import type { Rig } from '../rig/rig.ts'
import { Body } from './body.ts'
import { faceTracksOf } from './faces.ts'
import { followingBody } from './follow-body.ts'
import type { Performance } from './performance.ts'
import { copying, sameNodesOf } from './same-skeleton.ts'
import type { RecordedTrack } from './track-recorder.ts'

const LEGS = {
  biped: ['leftLeg', 'rightLeg'],
  quadruped: ['leftFrontLeg', 'rightFrontLeg', 'leftHindLeg', 'rightHindLeg'],
  other: [],
}
const KINDS = { biped: 'a body on two legs', quadruped: 'a body on four legs', other: 'a body with no limbs found' }

export interface NewClip {
  name: string
  part: Part
  /** What of the motion was left out. */
  warnings: string[]
}

/** What an actor must do to perform a motion. Its samples are put into `assets` at the very end. */
export function* retargeting(
  performance: Performance,
  actor: Actor,
  assets: Assets,
  isInPlace: boolean,
): Measured<Omit<NewClip, 'name'>> {
  for (const { name, prop } of [performance.actor, actor])
    if (prop) throw new Error(`${name} is a ${prop.shape}, and only a character's motion can be retargeted.`)
  const model = assets.modelOf(actor)
  const body = yield* movesOf(performance, onFloor(actor), model, isInPlace)
  const faces = yield* faceTracksOf(performance, actor, assets)
  const moves = [...body.filter(({ node }) => !faces.eyes.some((eye) => eye.node === node)), ...faces.eyes]
  if (moves.length === 0 && faces.tracks.length === 0 && faces.lacking.length > 0)
    throw new Error(`The motion moves only a face, and ${actor.name} has none of its expressions.`)
  if (!moves.every(({ values }) => areWithin(values, LARGEST_STORED)))
    throw new Error(`The motion does not fit ${actor.name}: one of them has a limb of no length, or of no size.`)
  const part = emptyPart(actor.name, storeAnimation(performance.times, moves, assets))
  if (faces.tracks.length > 0) part.layers.push(newKeyLayer([], 'replace', faces.tracks, 'Face'))
  const limbs = performance.actor.rig.chains.filter(({ type }) => type === 'arm').map(({ name }) => name)
  const lacking = [...limbs.filter((name) => !actor.rig.chains.some((chain) => chain.name === name)), ...faces.lacking]
  const listed = `${lacking.slice(0, 5).join(', ')}${lacking.length > 5 ? '…' : '.'}`
  const warnings = [
    ...(performance.firstFrame > 0 ? ['A T-pose on the first frame was left out.'] : []),
    ...(lacking.length > 0 ? [`Left out, as ${actor.name} has none: ${listed}`] : []),
  ]
  return { part, warnings }
}

/** The first of them becomes the current clip. */
export function withNewClips(document: ProjectDocument, added: readonly NewClip[]): ProjectDocument {
  const clips = [...document.clips]
  for (const { name, part } of added)
    clips.push({ name: freeName(clips, name.slice(0, LIMITS.nameLength).trim() || 'Motion'), parts: [part] })
  return { ...document, clips, currentClip: clips[document.clips.length].name }
}

function* movesOf(performance: Performance, actor: Actor, model: Model, isInPlace: boolean): Measured<RecordedTrack[]> {
  const same = sameNodesOf(performance.model, model.skeleton)
  if (same) return yield* copying(performance, same, actor, model, isInPlace)
  const { rig } = performance.actor
  const isOnlyFace = rig.chains.length === 0 && performance.model.expressions.length > 0
  if (isOnlyFace) return []
  checkBodiesMatch(rig, actor)
  const legs = LEGS[rig.body]
  const source = new Body(performance.actor, performance.model, legs)
  return yield* followingBody(performance, [source, new Body(actor, model, legs)], isInPlace)
}

function checkBodiesMatch(theirs: Rig, { name, rig: ours }: Actor): void {
  if (theirs.body === 'other' && ours.body === 'other')
    throw new Error(`No limbs were found in the motion or in ${name}, and their skeletons are not the same.`)
  if (theirs.body !== ours.body)
    throw new Error(`The motion is of ${KINDS[theirs.body]}, and ${name} is ${KINDS[ours.body]}.`)
  if (ours.isFlat) throw new Error(`${name} is a flat puppet, which takes only motions of its own skeleton.`)
  for (const [owner, { chains, hips }] of [
    ['The motion', theirs],
    [name, ours],
  ] as const) {
    const missing = LEGS[ours.body].find((leg) => !chains.some((chain) => chain.name === leg && chain.type === 'leg'))
    if (missing) throw new Error(`${owner} has no leg named ${missing}, which retargeting needs.`)
    if (hips === null) throw new Error(`${owner} has no hips: no one joint carries its trunk and its legs.`)
  }
}
