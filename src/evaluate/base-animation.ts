// The imported animation under a part, as it plays once it has been trimmed, retimed, mirrored or closed.

import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import { type BaseEdit, editedSeconds } from '../document/base-edit.ts'
import type { Actor, Part } from '../document/document.ts'
import { uneditedBaseOf } from '../document/stored-animation.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { mirroredName } from '../rig/mirror.ts'
import type { ImportedAnimation, Model, MorphTrack, NodeTrack } from '../rig/model.ts'
import { isWithin } from '../rig/skeleton.ts'
import { closedTrack, retimedTrack, valueAt } from './edited-track.ts'
import { ControlMirror } from './mirror-controls.ts'
import { restOf } from './rest.ts'

const knownAnimations = new WeakMap<readonly BaseEdit[], WeakMap<Actor, ImportedAnimation>>()
const knownMorphTracks = new WeakMap<readonly BaseEdit[], WeakMap<Model, readonly MorphTrack[]>>()

export function baseAnimationOf(part: Part, actor: Actor, assets: Assets): ImportedAnimation | null {
  const { baseEdits } = part
  const unedited = uneditedBaseOf(part, actor, assets)
  if (!unedited || !baseEdits) return unedited
  const model = assets.modelOf(actor)
  return remembered(
    remembered(knownAnimations, baseEdits, () => new WeakMap()),
    actor,
    () => ({
      ...unedited,
      duration: editedSeconds(unedited.duration, baseEdits),
      tracks: baseEdits.reduce((tracks, edit) => editedTracks(tracks, edit, actor, model), unedited.tracks),
      morphTracks: baseMorphTracksOf(part, model),
    }),
  )
}

export const isMirrored = ({ baseEdits = [] }: Part): boolean =>
  baseEdits.filter(({ kind }) => kind === 'mirror').length % 2 === 1

/** What is laid down under the layers. With no animation, that is the rest pose, which a mirror may have changed. */
export function baseTracksOf(part: Part, actor: Actor, assets: Assets): readonly NodeTrack[] {
  return (
    baseAnimationOf(part, actor, assets)?.tracks ??
    (isMirrored(part) ? mirroredTracks([], actor, assets.modelOf(actor)) : [])
  )
}

export function baseMorphTracksOf({ baseAnimation, baseEdits = [] }: Part, model: Model): readonly MorphTrack[] {
  if (typeof baseAnimation !== 'number') return []
  const edited = (track: MorphTrack, edit: BaseEdit): MorphTrack => {
    if (edit.kind === 'time') return retimedTrack(track, edit)
    if (edit.kind === 'loop') return closedTrack(track, edit)
    const names = model.patches.find(({ node }) => node === track.node)?.morphs.map(({ name }) => name) ?? []
    const twin = names.indexOf(mirroredName(names[track.target] ?? ''))
    return twin < 0 ? track : { ...track, target: twin }
  }
  const inFile = model.animations[baseAnimation].morphTracks
  return remembered(
    remembered(knownMorphTracks, baseEdits, () => new WeakMap()),
    model,
    () => inFile.map((track) => baseEdits.reduce(edited, track)),
  )
}

function editedTracks(tracks: readonly NodeTrack[], edit: BaseEdit, actor: Actor, model: Model): readonly NodeTrack[] {
  if (edit.kind === 'time') return tracks.map((track) => retimedTrack(track, edit))
  if (edit.kind === 'mirror') return mirroredTracks(tracks, actor, model)
  const travellers: number[] = []
  return tracks
    .toSorted((a, b) => a.node - b.node)
    .map((track) => {
      const isCarried = travellers.some((node) => isWithin(model.skeleton, track.node, node))
      if (track.part !== 'translation' || isCarried) return closedTrack(track, edit)
      const moved = vec3.subtract(newVec3(), valueAt(track, edit.seconds), valueAt(track, 0)) as Vec3
      const travel = travelOfNode(track.node, moved, edit.travel, actor, model)
      if (travel) travellers.push(track.node)
      return closedTrack(track, edit, travel)
    })
}

/** The actor's travel in the space of a node's parent, if that is more nearly what the node does than staying. */
export function travelOfNode(node: number, moved: Vec3, travel: Vec3, actor: Actor, model: Model): Vec3 | undefined {
  const [from, to] = [newVec3(), [...travel] as Vec3]
  for (const point of [from, to]) restOf(actor, model).pose.pointToParent(node, point)
  vec3.subtract(to, to, from)
  return vec3.distance(moved, to) < vec3.length(moved) ? to : undefined
}

/** A joint that has no track gets one, where the mirror shows it away from its own rest. */
function mirroredTracks(tracks: readonly NodeTrack[], actor: Actor, model: Model): NodeTrack[] {
  const mirrored = tracks.map((track) => mirroredTrack(track, actor, model))
  const poses = [restOf(actor, model).pose, ControlMirror.of(actor, model).restImage]
  for (const node of model.skeleton.joints) {
    for (const part of ['translation', 'rotation'] as const) {
      const [rest, image] = poses.map((pose) => {
        const local = part === 'rotation' ? newQuat() : newVec3()
        pose.readLocal(node, part, local)
        return local
      })
      if (image.every((value, i) => value === rest[i])) continue
      if (mirrored.some((track) => track.node === node && track.part === part)) continue
      const [times, values] = [Float32Array.of(0), Float32Array.from(image)]
      mirrored.push({ node, part, width: image.length, interpolation: 'linear', times, values })
    }
  }
  return mirrored
}

function mirroredTrack(track: NodeTrack, actor: Actor, model: Model): NodeTrack {
  const { node, part, width, interpolation } = track
  const mirror = ControlMirror.of(actor, model)
  const twin = mirror.twinOfNode(node)
  const [rest, twinRest] = [node, twin].map((each) => {
    const local = Array<number>(width).fill(0)
    restOf(actor, model).pose.readLocal(each, part, local)
    return local
  })
  const values = track.values.slice()
  for (let at = 0; at < values.length; at += width) {
    const value = Array.from(values.subarray(at, at + width))
    const isTangent = interpolation === 'cubic' && (at / width) % 3 !== 1
    if (part === 'translation') values.set(mirror.mirroredTranslation(node, value, isTangent), at)
    else if (part === 'scale') for (let i = 0; i < width; i++) values[at + i] *= rest[i] ? twinRest[i] / rest[i] : 1
    else {
      const turn = quat.multiply(value, quat.conjugate(newQuat(), rest), value) as Quat
      values.set(quat.multiply(turn, twinRest, mirror.mirroredLocalTurn(node, turn)), at)
    }
  }
  return { ...track, node: twin, values }
}
