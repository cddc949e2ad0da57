// The offsets that follow the ground are right only for the path and the ground that they were made for.
import type { Assets } from '../../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../../document/document.ts'
import type { KeyLayer, Layer } from '../../document/layer.ts'
import { actorOf, currentClipOf, durationOf } from '../../document/queries.ts'
import { sceneOf } from '../clip-edits/channels.ts'
import { currentPartOf, editPart } from '../context.ts'
import { withoutLocks } from '../foot-lock/locks.ts'
import { causesIn } from '../foot-lock/stale-locks.ts'

const PROBES = 24
const NOTICEABLE_METRES = 0.015

const isGroundLayer = (layer: Layer): layer is KeyLayer => layer.role === 'ground'

export const groundLayerOf = ({ layers }: Part): KeyLayer | undefined => layers.findLast(isGroundLayer)

/**
 * Marks a layer under whose feet the ground has changed, and unmarks one under which it is back as it was. A layer with
 * new tracks was made for this ground, or retimed with its path, unless the edit `isMirror`.
 */
export function withStaleGroundMarked(
  before: ProjectDocument,
  after: ProjectDocument,
  assets: Assets,
  { time, isMirror = false }: { time?: number; isMirror?: boolean },
): ProjectDocument {
  if (before.currentClip !== after.currentClip) return after
  return currentClipOf(after).parts.reduce((document, part) => {
    const layer = groundLayerOf(part)
    if (!layer?.tracks[0]) return document
    const actor = actorOf(after, part.actor)
    if (!isMirror && groundLayerOf(currentPartOf(before, actor))?.tracks !== layer.tracks) return document
    const [oldCauses, causes] = [before, after].map((each) => causesOf(each, actor, assets))
    if (causes.length === oldCauses.length && causes.every((cause, i) => cause === oldCauses[i])) return document
    const seconds = durationOf(currentClipOf(before), before, assets)
    const even = Array.from({ length: PROBES }, (_, probe) => (seconds * probe) / (PROBES - 1))
    const { wasOver: marked, ...track } = layer.tracks[0]
    const times = marked?.map((sample) => sample.time) ?? (time === undefined ? even : [...even, time])
    const wasOver = marked ?? groundUnder(before, actor, times, assets)
    const isSame = groundUnder(after, actor, times, assets).every(({ value }, i) =>
      value.every((metres, leg) => Math.abs(metres - wasOver[i].value[leg]) < NOTICEABLE_METRES),
    )
    if (isSame === !marked) return document
    const tracks = layer.tracks.with(0, isSame ? track : { ...track, wasOver })
    return editPart(document, actor, ({ layers }) => void Object.assign(layers[part.layers.indexOf(layer)], { tracks }))
  }, after)
}

function causesOf(document: ProjectDocument, actor: Actor, assets: Assets): unknown[] {
  const pieces = document.actors.filter(({ isGround }) => isGround)
  const moves = currentClipOf(document).parts.filter((part) => pieces.some(({ name }) => name === part.actor))
  const part = currentPartOf(document, actor)
  const layers = part.layers.filter(({ role }) => role !== 'lock' && role !== 'ground')
  return [...pieces, ...moves, part.baseEdits, ...causesIn({ ...part, layers }, actor, assets)]
}

/** The ground's height over the root's, under each foot, from the lowest up. */
function groundUnder(
  document: ProjectDocument,
  actor: Actor,
  times: readonly number[],
  assets: Assets,
): { time: number; value: number[] }[] {
  const scene = sceneOf(withoutLocks(document, actor), assets)
  const evaluator = scene.actorNamed(actor.name)
  const legs = evaluator.chains.filter(({ chain }) => chain.type === 'leg')
  return times.map((time) => {
    scene.evaluateWithControls(time)
    const [, rootHeight] = evaluator.control('root').position.value
    const heights = legs.map(({ aim }) => evaluator.ground().surfaceAt(aim.target) - rootHeight)
    return { time, value: heights.map((metres) => Number(metres.toFixed(4)) + 0).sort((a, b) => a - b) }
  })
}
