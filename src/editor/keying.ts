// What putting a control somewhere at the playhead writes into the clip.

import type { Command } from '../commands/run.ts'
import { itemAt, type Tween } from '../curves/keys.ts'
import { editableTracksOf } from '../document/queries.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Editor } from './editor.ts'
import type { ControlRef } from './session.ts'

/** A control, and the channels that it is given, in scene space. */
export type ControlPlacement = ControlRef & { position?: Vec3; rotation?: Quat; value?: number }

export function commandsToPlace(editor: Editor, placements: readonly ControlPlacement[]): Command[] {
  const { time } = editor.transport
  const { isAutokeyOn, tween } = editor.state
  if (!isAutokeyOn) return placements.map((fields) => ({ do: 'move', ...fields, time }))
  const keys = placements.map(
    (fields): Command => ({ do: 'key', ...fields, time, tween: tweenAtPlayhead(editor, fields) ?? tween }),
  )
  // A key is measured against the keys that it rides on, so moves from before autokey was on are keyed first.
  return [{ do: 'keyMoves', time, tween }, ...keys]
}

/** The tween of a control's key at the playhead, if it has one there. */
export function tweenAtPlayhead(editor: Editor, { actor, control }: ControlRef): Tween | undefined {
  const tracks = editableTracksOf(editor.evaluatorOf(actor).part).filter((track) => track.control === control)
  return tracks.map(({ keys }) => itemAt(keys, editor.transport.time)).findLast(Boolean)?.tween
}
