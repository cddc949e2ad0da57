import type { Actor, Part, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { type KeyLayer, newRoleLayer, topPlaceIn } from '../../document/layer.ts'
import { actorOf, currentClipOf } from '../../document/queries.ts'
import { currentPartOf, edit, withPartFields } from '../context.ts'

export const loopLayerOf = ({ layers }: Part): KeyLayer | undefined =>
  layers.find((layer): layer is KeyLayer => layer.role === 'loop')

/** The loop's layer plays in full over all the animator's own. With no tracks, there is none. */
export function withLoopTracks(document: ProjectDocument, actor: Actor, tracks: KeyTrack[]): ProjectDocument {
  const part = currentPartOf(document, actor)
  const old = loopLayerOf(part)
  if (!old && tracks.length === 0) return document
  const layers = part.layers.filter(({ role }) => role !== 'loop')
  const made = { ...newRoleLayer(layers, 'loop', tracks), ...(old && { name: old.name }) }
  if (tracks.length > 0) layers.splice(topPlaceIn(layers), 0, made)
  return withPartFields(document, actor, { layers })
}

export function withoutLoopLayers(given: ProjectDocument): ProjectDocument {
  return currentClipOf(given).parts.reduce(
    (document, { actor }) => withLoopTracks(document, actorOf(given, actor), []),
    given,
  )
}

export function withLoopOpened(document: ProjectDocument): ProjectDocument {
  return edit(withoutLoopLayers(document), (draft) => void delete currentClipOf(draft).loopBlendSeconds)
}
