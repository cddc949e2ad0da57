// Edits of a whole pose, or of part of one, at one time.
import { z } from 'zod'
import { TWEENS } from '../../curves/keys.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { choiceField, flagField, secondsField, textField } from '../../document/fields.ts'
import { actorOf, modeAt, pinAt } from '../../document/queries.ts'
import { type SavedPose, savedPoseField } from '../../document/saved-pose.ts'
import { withChannelPlaced } from '../anchors.ts'
import { currentPartOf, defineCommand, editPart } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { isSameChannel } from '../key-destination.ts'
import { capture, poseAt } from './capture.ts'
import { changesFor } from './changes.ts'
import { inPlace } from './in-place.ts'
import { bodyOf } from './measures.ts'
import { retargeted } from './retarget.ts'
import { type Scope, scopeFields, scopeOf } from './scope.ts'
import { Stand } from './stand.ts'

export const poseFields = z.strictObject({
  ...actorFields,
  ...scopeFields,
  time: secondsField,
  /** Otherwise the controls are only moved, as with autokey off. */
  isKeyed: flagField.default(true),
  tween: choiceField(TWEENS).optional(),
})
export type PoseRequest = z.output<typeof poseFields>

export const resetPose = defineCommand(poseFields, (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  const pose = capture(Stand.atRest(document, actor, assets))
  return withPose(document, actor, pose, scopeOf(actor, command, assets), command, assets, { staysInPlace: false })
})

/** Puts on a pose from the library, which may be any character's. */
export const pastePose = defineCommand(poseFields.extend({ pose: savedPoseField }), (document, command, assets) => {
  const actor = actorOf(document, command.actor)
  return withPose(document, actor, command.pose, scopeOf(actor, command, assets), command, assets)
})

/** Puts on the pose that this actor, or another, has at the time `from`. */
export const copyPose = defineCommand(
  poseFields.extend({ from: secondsField, fromActor: textField.optional() }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const pose = poseAt(document, actorOf(document, command.fromActor ?? actor.name), command.from, assets)
    return withPose(document, actor, pose, scopeOf(actor, command, assets), command, assets)
  },
)

export function withPose(
  document: ProjectDocument,
  actor: Actor,
  given: SavedPose,
  scope: Scope,
  { time, isKeyed, tween }: PoseRequest,
  assets: Assets,
  { staysInPlace = true } = {},
): ProjectDocument {
  const part = currentPartOf(document, actor)
  const inFk = part.modes.filter(({ kind, switches }) => kind === 'solve' && modeAt(kind, switches, time) === 'fk')
  const stand = new Stand(document, { ...part, modes: part.modes.filter((each) => !inFk.includes(each)) }, time, assets)
  const atRest = (): Stand => Stand.atRest(document, actor, assets)
  const own = given.body === bodyOf(stand) ? given : retargeted(given, atRest())
  const pose = staysInPlace ? inPlace(own, stand) : own
  const changes = changesFor(
    pose,
    scope,
    stand,
    atRest(),
    inFk.map(({ chain }) => chain),
  )
  const moves = changes.map(({ control, channel, stored }) => ({ control: control.name, channel, stored }))
  const otherMoves = part.unkeyed.filter((moved) => !moves.some((move) => isSameChannel(move, moved)))
  if (moves.length === 0) return document
  const moved = editPart(document, actor, (draft) => {
    draft.unkeyed = isKeyed ? otherMoves : [...otherMoves, ...moves]
  })
  if (!isKeyed) return moved
  return moves.reduce((earlier, { stored, ...ref }) => {
    // A pin is moved in place of a key, and is told its place in the scene.
    const isStored = !pinAt(part, ref.control, time)
    const value = isStored ? stored : [...stand.posed.control(ref.control)[ref.channel].value]
    return withChannelPlaced(earlier, actor, ref, { time, value, tween, isStored }, assets)
  }, moved)
}
