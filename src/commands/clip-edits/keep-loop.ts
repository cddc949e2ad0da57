// A closed loop stays closed, whatever is changed in it.
import { SEAM_STEP_SECONDS } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { currentClipOf, durationOf, partOf } from '../../document/queries.ts'
import { withoutLocks } from '../foot-lock/locks.ts'
import { isSameChannel } from '../key-destination.ts'
import { closingTracks } from './closing-tracks.ts'
import { loopLayerOf, withLoopTracks, withoutLoopLayers } from './loop-layer.ts'
import { type Seam, seamsOf, travelOf } from './seams.ts'

/** `time` is the moment that was edited, if the change had one. */
export function withLoopKept(
  before: ProjectDocument,
  after: ProjectDocument,
  assets: Assets,
  time?: number,
): ProjectDocument {
  const [was, is] = [before, after].map(currentClipOf)
  const { loopBlendSeconds } = is
  if (!loopBlendSeconds || !was.loopBlendSeconds || was.parts === is.parts || was.name !== is.name) return after
  const [wasSeconds, seconds] = [durationOf(was, before, assets), durationOf(is, after, assets)]
  if (seconds < 2 * SEAM_STEP_SECONDS) return withoutLoopLayers(after)
  const blendSeconds = Math.min(loopBlendSeconds, seconds / 2)
  return after.actors.reduce((document, actor) => {
    const [oldPart, part] = [was, is].map((clip) => partOf(clip, actor))
    const tracks = loopLayerOf(part)?.tracks
    // An edit of the whole clip, such as a mirror, has carried the offsets along with all else.
    const isCarried = tracks !== loopLayerOf(oldPart)?.tracks
    if (isCarried || part.layers.length === 0 || (part === oldPart && seconds === wasSeconds)) return document
    const closing = { actor, seconds, blendSeconds, assets }
    const oldActor = before.actors.find(({ name }) => name === actor.name)
    let oldSeams: Seam[] = []
    if (oldActor && seconds === wasSeconds) {
      const [oldOpen, oldClosing] = [opened(before, oldActor), { ...closing, actor: oldActor }]
      oldSeams = seamsOf(oldOpen, oldClosing, travelOf(oldOpen, oldClosing)).flat()
    }
    const isUnchanged = (seam: Seam): boolean => oldSeams.some((old) => isSameSeam(old, seam))
    const open = opened(document, actor)
    const earlier = { tracks: tracks ?? [], isUnchanged, time }
    return withLoopTracks(document, actor, closingTracks(open, closing, travelOf(open, closing), earlier))
  }, after)
}

/** Locks are laid over a loop that is already closed. */
const opened = (document: ProjectDocument, actor: Actor): ProjectDocument =>
  withLoopTracks(withoutLocks(document, actor), actor, [])

const isSameSeam = (a: Seam, b: Seam): boolean =>
  isSameChannel(a, b) && String([a.ends, a.freeShares]) === String([b.ends, b.freeShares])
