// What the clip edits need to know of a scene's channels.

import { SEAM_STEP_SECONDS } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Part, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { type LayerRole, newRoleLayer } from '../../document/layer.ts'
import { currentClipOf, durationOf, keyTracksOf, spansOf } from '../../document/queries.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import { SceneEvaluator } from '../../evaluate/scene-evaluator.ts'
import { framesOf } from '../../review/frames.ts'
import type { ChannelName, Control } from '../../rig/controls.ts'
import { editPart } from '../context.ts'
import type { ChannelRef } from '../key-destination.ts'

export const sceneOf = (document: ProjectDocument, assets: Assets): SceneEvaluator =>
  new SceneEvaluator(document, currentClipOf(document), assets)

/** Of the current clip, which must have some length. */
export function secondsOf(document: ProjectDocument, assets: Assets): number {
  const seconds = durationOf(currentClipOf(document), document, assets)
  if (seconds < 2 * SEAM_STEP_SECONDS) throw new Error('This clip has no motion yet. Record a take, or set some keys.')
  return seconds
}

export function frameTimesOf(seconds: number): number[] {
  const { count, secondsEach } = framesOf(seconds)
  return Array.from({ length: count }, (_, frame) => frame * secondsEach)
}

/** As the channel's layers would store it, as of the last evaluation. */
export function storedValueOf(evaluator: ActorEvaluator, { control, channel }: ChannelRef): number[] {
  const { value, space } = evaluator.control(control)[channel]
  const stored = [...value]
  space.fromScene(channel, stored)
  return stored
}

/** How much of what the layers do shows through the channel's pins. */
export function freeShareOf(evaluator: ActorEvaluator, { control, channel }: ChannelRef, time: number): number {
  return evaluator.control(control)[channel].fastenings.reduce((share, each) => share * (1 - each.weightAt(time)), 1)
}

/** The channels that something drives, in groups. Changing one group changes only what later ones start from. */
export function drivenChannelsOf(evaluator: ActorEvaluator): ChannelRef[][] {
  const { part } = evaluator
  const groups: ChannelRef[][] = []
  for (const name of new Set([...keyTracksOf(part), ...spansOf(part), ...part.pins].map(({ control }) => control))) {
    const control = evaluator.control(name)
    for (const channel of control.channels.filter((each) => control[each].isDriven)) {
      const place = placeInOrder(control, channel)
      groups[place] = [...(groups[place] ?? []), { control: name, channel }]
    }
  }
  return groups.filter(Boolean)
}

function placeInOrder({ role }: Control, channel: ChannelName): number {
  if (role === 'root' || role === 'joint' || channel === 'value') return 0
  const trunk = ['hips', 'chest', 'head'].indexOf(role)
  return 1 + 2 * (trunk < 0 ? 3 : trunk) + (channel === 'position' && role !== 'goal' ? 0 : 1)
}

/** Adds tracks to the additive layer of this role at the top of an actor's part, which is made if it is not there. */
export function withOffsets(
  document: ProjectDocument,
  actor: Actor,
  role: LayerRole,
  tracks: KeyTrack[],
  isNew: boolean,
): ProjectDocument {
  if (tracks.length === 0) return document
  return editPart(document, actor, (part: Part) => {
    const top = part.layers.at(-1)
    if (!isNew && top?.kind === 'keys') top.tracks.push(...tracks)
    else part.layers.push(newRoleLayer(part.layers, role, tracks))
  })
}
