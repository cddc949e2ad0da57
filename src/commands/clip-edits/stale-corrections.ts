// What a trim or a reverse made up for, once the motion under it has changed.
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import type { KeyLayer, Layer } from '../../document/layer.ts'
import { actorOf, currentClipOf, isHeard } from '../../document/queries.ts'
import { currentPartOf, defineCommand, editPart, withPartFields } from '../context.ts'
import { isSameChannel } from '../key-destination.ts'
import { layerIndexOf, layerRefFields } from '../layers.ts'
import { sceneOf, secondsOf, storedValueOf } from './channels.ts'
import { withClipRetimed } from './retime-clip.ts'

const MOST_PROBES = 8
/** In metres, parts of a quaternion or the unit of a value. Less is what a change of clean-up may do. */
const NOTICEABLE = 0.002

const isMatch = (layer: Layer): layer is KeyLayer => layer.role === 'trim' || layer.role === 'reverse'

export const isStale = (part: Part, layer: Layer): boolean =>
  layer.kind === 'keys' && layer.tracks.some(({ control, wasOver }) => wasOver && isHeard(part, layer, control))

/** Marks the corrections under which the motion has changed, and unmarks those under which it is back as it was. */
export function withStaleMarked(before: ProjectDocument, after: ProjectDocument, assets: Assets): ProjectDocument {
  let document = after
  if (before.currentClip !== after.currentClip) return after
  for (const part of currentClipOf(after).parts) {
    const oldLayers = currentClipOf(before).parts.find(({ actor }) => actor === part.actor)?.layers ?? []
    for (const [index, layer] of part.layers.entries()) {
      if (!isMatch(layer)) continue
      const oldIndex = oldLayers.findIndex((old) => isMatch(old) && old.tracks === layer.tracks)
      if (
        oldIndex < 0 ||
        (oldIndex === index && part.layers.slice(0, index).every((under, i) => under === oldLayers[i]))
      )
        continue
      const actor = actorOf(after, part.actor)
      const was = motionOf(withOnlyUnder(before, actor, oldIndex), actor, assets)
      const is = motionOf(withOnlyUnder(after, actor, index), actor, assets)
      const tracks = layer.tracks.map(({ wasOver: marked, ...track }) => {
        const wasOver = marked ?? probeTimesOf(track).map((time) => ({ time, value: was(track, time) }))
        const isSame = wasOver.every(({ time, value }) =>
          is(track, time).every((each, i) => Math.abs(each - value[i]) < NOTICEABLE),
        )
        return isSame ? track : { ...track, wasOver }
      })
      document = editPart(document, actor, ({ layers }) => void Object.assign(layers[index], { tracks }))
    }
  }
  return document
}

/** A reverse is worked out again. What a trim cut off is gone, so its stale offsets can only be dropped. */
export const remakeLayer = defineCommand(z.strictObject(layerRefFields), (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  const part = currentPartOf(document, actor)
  const index = layerIndexOf(part, command.layer)
  const layer = part.layers[index]
  if (!isMatch(layer)) throw new Error(`"${layer.name}" was not made by a trim or a reverse.`)
  const fresh = layer.role === 'reverse' ? reversingTracks(document, actor, index, assets) : []
  const tracks = layer.tracks.flatMap((track) =>
    track.wasOver ? fresh.filter((each) => isSameChannel(each, track)) : track,
  )
  const layers = part.layers.toSpliced(index, 1, ...(tracks.length > 0 ? [{ ...layer, tracks }] : []))
  return withPartFields(document, actor, { layers })
})

function reversingTracks(document: ProjectDocument, actor: Actor, index: number, assets: Assets): KeyTrack[] {
  const seconds = secondsOf(document, assets)
  const reversal = { from: seconds, to: 0, seconds }
  const forwards = withClipRetimed(withOnlyUnder(document, actor, index), reversal, null, assets)
  const { layers } = currentPartOf(withClipRetimed(forwards, reversal, 'reverse', assets), actor)
  const made = layers[currentPartOf(forwards, actor).layers.length]
  return made && isMatch(made) ? made.tracks : []
}

/** Solo is only a way of looking, and makes nothing stale. */
function withOnlyUnder(document: ProjectDocument, actor: Actor, index: number): ProjectDocument {
  const under = currentPartOf(document, actor).layers.slice(0, index)
  const layers = under.flatMap((layer) => (layer.role === 'loop' ? [] : { ...layer, isSolo: false }))
  return withPartFields(document, actor, { layers })
}

/** Those of some of the keys at which a track has any effect. */
function probeTimesOf(track: KeyTrack): number[] {
  const keys = track.keys.filter(({ value }) => Math.hypot(...value.slice(0, 3)) > NOTICEABLE)
  return keys.filter((_, i) => i % Math.ceil(keys.length / MOST_PROBES) === 0).map(({ time }) => time)
}

function motionOf(
  document: ProjectDocument,
  actor: Actor,
  assets: Assets,
): (track: KeyTrack, time: number) => number[] {
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  return (track, time) => {
    evaluator.control(track.control)
    scene.evaluateWithControls(time)
    return storedValueOf(evaluator, track)
  }
}
